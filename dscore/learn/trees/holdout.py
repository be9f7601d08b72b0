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
from dscore.core.reuse import reuse
from dscore.learn.features import choose_features, id_cautions
from dscore.learn.leaks import Leak, leak_cautions, likely_leaks
from dscore.learn.splits import fold_rows, split_rows
from dscore.learn.target import Target, Task, read_target
from dscore.learn.trees.encoding import EncodedFeatures, encode
from dscore.learn.trees.ensemble import Hyperparameters, Trees, grow_trees
from dscore.learn.trees.linear import LinearModel, fit_linear
from dscore.learn.trees.models import Model, ModelKind, as_model
from dscore.learn.trees.settings import ModelSettings, Settings, read_settings, weigh_classes
from dscore.learn.trees.tuning import UNLIMITED, tune
from dscore.stats.repeated_ids import repeated_id
from dscore.table.columns import levels
from dscore.table.kinds import profile, profile_column

# In a longer table a tree picks each feature on 255 bins, as a forest does, which is several times
# faster. Its thresholds are still exact midpoints.
_MOST_EXACT_ROWS = 100_000
_INNER_FOLDS = 4
_FEWEST_SUBJECTS = 10


@dataclass(frozen=True)
class Predictions:
    rows: Integers  # positions in the table
    actual: NDArray[Any]  # numbers, or indexes into the classes
    scores: Floats  # a column per class, or one of predicted numbers


@dataclass(frozen=True)
class SplitFit:
    """The fit on one split of the rows. Under k-fold there is one for each fold."""

    predictor: Trees | LinearModel
    params: Hyperparameters  # as tuned
    train: Integers
    validation: Integers  # under k-fold a part of `train`, which was left out only while tuning
    test: Integers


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
    groups: Integers | None  # for each row of the table, where the split keeps groups whole
    leaks: list[Leak]
    left_out: dict[str, str]  # the kind of each ID and text column that is not a feature
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]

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
    reuse(read_target, data, target, checked.task)
    checked = resolve_split(data, checked, target, features)
    chosen = choose_features(data, target, features, [checked.group])
    return reuse(_fit_holdout, data, target, model, chosen, asdict(checked), seed)


def resolve_split(
    data: pd.DataFrame, settings: ModelSettings, target: str, features: Sequence[str] | None
) -> ModelSettings:
    """An automatic split is by group if a column of subjects repeats, and otherwise at random."""
    if settings.split is not None:
        return settings
    subjects = reuse(_repeated_subjects, data, target, features)
    return replace(settings, split="group" if subjects else "random", split_by=subjects)


def _fit_holdout(
    data: pd.DataFrame, name: str, kind: ModelKind, features: list[str], given: Settings, seed: int
) -> HoldoutFit:
    settings = read_settings(given)
    target = reuse(read_target, data, name, settings.task)
    parts = _parts(data, target, settings, seed)
    encoded = reuse(encode, data, features, exact=kind == "tree" and len(data) <= _MOST_EXACT_ROWS)
    fits = [_tune_and_fit(kind, encoded, target, settings, seed, *rows) for rows in parts]

    first, validation = fits[0], None
    predictor, params, train = first.predictor, first.params, first.train
    if settings.split == "k_fold":
        depth = median_low(fit.params.max_depth or UNLIMITED for fit in fits)
        min_leaf = median_low(fit.params.min_leaf for fit in fits)
        params = replace(params, max_depth=None if depth == UNLIMITED else depth, min_leaf=min_leaf)
        train = target.rows
        predictor = _fit(kind, encoded, target, params, train)
    else:
        scores = predictor.scores(encoded.values, first.validation)
        validation = Predictions(first.validation, target.values[first.validation], scores)
    rows = np.concatenate([fit.test for fit in fits])
    scores = np.concatenate([each.predictor.scores(encoded.values, each.test) for each in fits])
    order = np.argsort(rows, kind="stable")
    test = Predictions(rows[order], target.values[rows[order]], scores[order])

    leaks = reuse(_leaks, data, name, settings.task, features)
    kinds = {name: column.kind for name, column in reuse(profile, data).items()}
    unfit = {name: kind for name, kind in kinds.items() if kind in ("id", "text")}
    used = len(test.rows) + (len(train) + len(validation.rows) if validation else 0)
    return HoldoutFit(
        target=target,
        features=features,
        settings=settings,
        encoded=encoded,
        fits=fits,
        model=as_model(kind, encoded, target, predictor, len(train)),
        params=params,
        train=train,
        validation=validation,
        test=test,
        groups=None if settings.group is None else levels(data, settings.group).codes + 1,
        leaks=leaks,
        left_out={
            name: kind for name, kind in unfit.items() if name not in (*features, settings.group)
        },
        n_used=used,
        n_excluded=len(data) - used,
        cautions=(
            *leak_cautions(leaks, target),
            *id_cautions([name for name in features if unfit.get(name) == "id"]),
            *_subject_cautions(data, name, settings),
        ),
    )


def _parts(
    data: pd.DataFrame, target: Target, settings: ModelSettings, seed: int
) -> list[tuple[Integers, Integers, Integers]]:
    """The training, validation and test rows of the single split, or of each fold."""
    if settings.split != "k_fold":
        split = split_rows(
            data, target, split=settings.split or "random", split_by=settings.split_by, seed=seed
        )
        return [(split.train, split.validation, split.test)]
    parts = []
    for fold in fold_rows(data, target, folds=settings.folds, group=settings.group, seed=seed):
        inner = fold_rows(
            data, target, folds=_INNER_FOLDS, group=settings.group, seed=seed, rows=fold.train
        )
        parts.append((fold.train, inner[-1].held_out, fold.held_out))
    return parts


def _tune_and_fit(
    kind: ModelKind,
    encoded: EncodedFeatures,
    target: Target,
    settings: ModelSettings,
    seed: int,
    train: Integers,
    validation: Integers,
    test: Integers,
) -> SplitFit:
    params = Hyperparameters(
        trees=settings.trees if kind == "forest" else None,
        max_depth=settings.max_depth,
        criterion=settings.criterion,
        voting=settings.voting if kind == "forest" else "soft",
        class_weights=weigh_classes(target, train, settings.class_weights),
        seed=seed,
    )
    if kind != "linear":
        apart = train[~np.isin(train, validation, kind="table")]
        params = tune(encoded, target, params, apart, validation, settings.min_leaf)
    return SplitFit(_fit(kind, encoded, target, params, train), params, train, validation, test)


def _fit(
    kind: ModelKind,
    encoded: EncodedFeatures,
    target: Target,
    params: Hyperparameters,
    rows: Integers,
) -> Trees | LinearModel:
    if kind == "linear":
        return fit_linear(encoded, target, rows, params.class_weights)
    return grow_trees(encoded, target, params, rows=rows)


def _leaks(data: pd.DataFrame, target: str, task: Task, features: list[str]) -> list[Leak]:
    return likely_leaks(data, reuse(read_target, data, target, task), features)


def _repeated_subjects(
    data: pd.DataFrame, target: str, features: Sequence[str] | None
) -> str | None:
    """A column that names people or animals with several rows each, unless it is a feature."""
    found = repeated_id(data, [target])
    if found is None or found[0] in (features or ()):
        return None
    return found[0] if profile_column(data, found[0]).distinct >= _FEWEST_SUBJECTS else None


def _subject_cautions(data: pd.DataFrame, target: str, settings: ModelSettings) -> tuple[str, ...]:
    subjects = None if settings.split_by else reuse(_repeated_subjects, data, target, None)
    if subjects is None:
        return ()
    return (
        f"Values of '{subjects}' repeat, so the model is tested on some that it has met in "
        "training. Split by that column to learn how it does on new ones.",
    )
