"""A model tuned, fitted and scored on separate rows. Every analysis of a model starts here."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from statistics import median_low
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dscore.core.arrays import Floats, Integers
from dscore.core.options import DEFAULT_SEED, check_choice, check_seed
from dscore.core.reuse import reuse, reusing_meanwhile
from dscore.learn.dependence import Dependence, find_dependence
from dscore.learn.features import id_cautions, tree_features
from dscore.learn.leaks import Leak, leak_cautions, likely_leaks
from dscore.learn.target import Target, Task, read_target
from dscore.learn.trees.encoding import EncodedFeatures, encode
from dscore.learn.trees.ensemble import Hyperparameters
from dscore.learn.trees.fitting import Learner, SplitFit
from dscore.learn.trees.models import Model, ModelKind, as_model
from dscore.learn.trees.partitions import dependence_of, plan_parts, resolve_split, split_cautions
from dscore.learn.trees.settings import ModelSettings, Settings, read_settings
from dscore.learn.trees.tuning import UNLIMITED
from dscore.table.inference.profile import profile

# In a longer table a tree picks each feature on 255 bins, as a forest does, which is several times
# faster. Its thresholds are still exact midpoints.
_MOST_EXACT_ROWS = 100_000


@dataclass(frozen=True)
class Predictions:
    rows: Integers  # positions in the table
    actual: NDArray[Any]  # numbers, or indexes into the classes
    scores: Floats  # a column per class, or one of predicted numbers


@dataclass(frozen=True)
class HoldoutFit:
    target: Target
    features: list[str]
    settings: ModelSettings
    encoded: EncodedFeatures
    fits: list[SplitFit]
    model: Model  # the one that was scored; under k-fold, refitted on all the rows
    params: Hyperparameters
    train: Integers  # the rows that `model` was fitted on
    validation: Predictions | None  # None under k-fold
    test: Predictions  # under k-fold, every row out of fold
    dependence: Dependence
    units: Integers | None  # what a forest's bags draw whole
    periods: Integers | None  # for each test row, its fold, if the folds follow each other in time
    leaks: list[Leak]
    left_out: dict[str, str]  # the kind of each ID and text column that is not a feature
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]

    @property
    def groups(self) -> Integers | None:
        """For each test row, the cluster that its intervals count."""
        return self.dependence.clusters(self.test.rows)

    def model_of(self, row: int) -> Model:
        """The model that scored this row of the table: under k-fold, that of its fold."""
        own = (fit.final for fit in self.fits if row in fit.test)
        return replace(self.model, predictor=next(own, self.model.predictor))

    @property
    def held_out(self) -> str:
        return "test rows" if self.validation else "out-of-fold rows"


def fit_holdout(
    data: pd.DataFrame,
    target: str,
    model: ModelKind = "tree",
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> HoldoutFit:
    """Within the app, equal options reuse one fit, whichever page asks."""
    check_choice("model", model, ModelKind)
    check_seed(seed)
    checked = read_settings(settings)
    with reusing_meanwhile(data):
        reuse(read_target, data, target, checked.task)
        checked = resolve_split(data, checked, target, features)
        chosen = tree_features(data, target, features, [checked.group])
        return reuse(_fit_holdout, data, target, model, chosen, asdict(checked), seed)


def _fit_holdout(
    data: pd.DataFrame, name: str, kind: ModelKind, features: list[str], given: Settings, seed: int
) -> HoldoutFit:
    settings = read_settings(given)
    target = reuse(read_target, data, name, settings.task)
    dependence = dependence_of(data, name, features, settings)
    parts = plan_parts(data, target, features, settings, seed)
    encoded = reuse(encode, data, features, exact=kind == "tree" and len(data) <= _MOST_EXACT_ROWS)
    learner = Learner(kind, encoded, target, settings, dependence, seed)
    fits = [learner.tune_and_fit(part) for part in parts]

    first, validation = fits[0], None
    predictor, params, train = first.final, first.params, first.learned
    if settings.split == "k_fold":
        params, train = _median([fit.params for fit in fits]), dependence.placed(target.rows)
        predictor = learner.fit(params, train)
    else:
        scores = first.predictor.scores(encoded.values, first.validation)
        validation = Predictions(first.validation, target.values[first.validation], scores)
    rows = np.concatenate([fit.test for fit in fits])
    scores = np.concatenate([fit.final.scores(encoded.values, fit.test) for fit in fits])
    order = np.argsort(rows, kind="stable")
    test = Predictions(rows[order], target.values[rows[order]], scores[order])
    folds = np.repeat(np.arange(len(fits)), [len(fit.test) for fit in fits])[order]

    leaks = reuse(_leaks, data, name, settings.task, features, settings.independent)
    kinds = {name: column.kind for name, column in reuse(profile, data).items()}
    unfit = {name: kind for name, kind in kinds.items() if kind in ("id", "text")}
    used = len(dependence.placed(target.rows))
    return HoldoutFit(
        target=target,
        features=features,
        settings=settings,
        encoded=encoded,
        fits=fits,
        model=as_model(kind, encoded, target, predictor, train),
        params=params,
        train=train,
        validation=validation,
        test=test,
        dependence=dependence,
        units=learner.units,
        periods=None if dependence.moments is None else folds,
        leaks=leaks,
        left_out={
            name: kind for name, kind in unfit.items() if name not in (*features, settings.group)
        },
        n_used=used,
        n_excluded=len(data) - used,
        cautions=(
            *leak_cautions(leaks, target),
            *id_cautions([name for name in features if unfit.get(name) == "id"]),
            *split_cautions(data, name, features, settings),
        ),
    )


def _median(tuned: list[Hyperparameters]) -> Hyperparameters:
    depth = median_low(each.max_depth or UNLIMITED for each in tuned)
    return replace(
        tuned[0],
        trees=tuned[0].trees and median_low(each.trees or 1 for each in tuned),
        max_depth=None if depth == UNLIMITED else depth,
        min_leaf=median_low(each.min_leaf for each in tuned),
    )


def _leaks(
    data: pd.DataFrame, target: str, task: Task, features: list[str], independent: bool
) -> list[Leak]:
    dependence = find_dependence(data, target, task, features, independent)
    return likely_leaks(data, reuse(read_target, data, target, task), features, dependence)
