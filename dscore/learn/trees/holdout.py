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
from dscore.learn.features import choose_features
from dscore.learn.leaks import Leak, leak_cautions, likely_leaks
from dscore.learn.splits import fold_rows, split_rows
from dscore.learn.target import Target, Task, read_target
from dscore.learn.trees.encoding import Encoded, encode
from dscore.learn.trees.ensemble import Growth, Trees, grow_trees
from dscore.learn.trees.linear import Linear, fit_linear
from dscore.learn.trees.models import Model, as_model
from dscore.learn.trees.models import ModelKind as ModelKind
from dscore.learn.trees.settings import Plan, Settings, read_settings, weigh_classes
from dscore.learn.trees.tuning import UNLIMITED, tune
from dscore.stats.repeated_ids import repeated_id
from dscore.table.columns import levels, listed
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
class Trial:
    """One fit: the only one, or one fold's."""

    predictor: Trees | Linear
    growth: Growth  # as tuned
    train: Integers
    validation: Integers  # under k-fold a part of `train`, which was left out only while tuning
    test: Integers


@dataclass(frozen=True)
class Study:
    target: Target
    features: list[str]
    plan: Plan
    encoded: Encoded
    trials: list[Trial]
    model: Model  # the one that was scored; under k-fold, refitted on all the rows
    growth: Growth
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


def study_model(
    data: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "tree",
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> Study:
    """Within the app, equal options give the very same study, whichever page asks."""
    check_choice("model", model, ModelKind)
    check_seed(seed)
    plan = read_settings(settings)
    reuse(read_target, data, target, plan.task)
    plan = with_split_settled(data, plan, target, features)
    chosen = choose_features(data, target, features, [plan.group])
    return reuse(_study, data, target, model, chosen, asdict(plan), seed)


def with_split_settled(
    data: pd.DataFrame, plan: Plan, target: str, features: Sequence[str] | None
) -> Plan:
    """An automatic split is by group if a column of subjects repeats, and otherwise at random."""
    if plan.split is not None:
        return plan
    subjects = reuse(_repeated_subjects, data, target, features)
    return replace(plan, split="group" if subjects else "random", split_by=subjects)


def _study(
    data: pd.DataFrame,
    name: str,
    kind: ModelKind,
    features: list[str],
    settings: Settings,
    seed: int,
) -> Study:
    plan = read_settings(settings)
    target = reuse(read_target, data, name, plan.task)
    parts = _parts(data, target, plan, seed)
    encoded = reuse(encode, data, features, exact=kind == "tree" and len(data) <= _MOST_EXACT_ROWS)
    trials = [_run_trial(kind, encoded, target, plan, seed, *rows) for rows in parts]

    first, validation = trials[0], None
    predictor, growth, train = first.predictor, first.growth, first.train
    if plan.split == "k_fold":
        depth = median_low(trial.growth.max_depth or UNLIMITED for trial in trials)
        growth, train = (
            replace(
                growth,
                max_depth=None if depth == UNLIMITED else depth,
                min_leaf=median_low(trial.growth.min_leaf for trial in trials),
            ),
            target.rows,
        )
        predictor = _fit(kind, encoded, target, growth, train)
    else:
        scores = predictor.scores(encoded.values, first.validation)
        validation = Predictions(first.validation, target.values[first.validation], scores)
    rows = np.concatenate([trial.test for trial in trials])
    scores = np.concatenate([each.predictor.scores(encoded.values, each.test) for each in trials])
    order = np.argsort(rows, kind="stable")
    test = Predictions(rows[order], target.values[rows[order]], scores[order])

    leaks = reuse(_leaks, data, name, plan.task, features)
    kinds = {name: column.kind for name, column in reuse(profile, data).items()}
    unfit = {name: kind for name, kind in kinds.items() if kind in ("id", "text")}
    used = len(test.rows) + (len(train) + len(validation.rows) if validation else 0)
    return Study(
        target=target,
        features=features,
        plan=plan,
        encoded=encoded,
        trials=trials,
        model=as_model(kind, encoded, target, predictor, len(train)),
        growth=growth,
        train=train,
        validation=validation,
        test=test,
        groups=None if plan.group is None else levels(data, plan.group).codes + 1,
        leaks=leaks,
        left_out={
            name: kind for name, kind in unfit.items() if name not in (*features, plan.group)
        },
        n_used=used,
        n_excluded=len(data) - used,
        cautions=(
            *leak_cautions(leaks, target),
            *_id_cautions([name for name in features if unfit.get(name) == "id"]),
            *_subject_cautions(data, name, plan),
        ),
    )


def _parts(
    data: pd.DataFrame, target: Target, plan: Plan, seed: int
) -> list[tuple[Integers, Integers, Integers]]:
    """The training, validation and test rows of each trial."""
    if plan.split != "k_fold":
        split = split_rows(
            data, target, split=plan.split or "random", split_by=plan.split_by, seed=seed
        )
        return [(split.train, split.validation, split.test)]
    parts = []
    for fold in fold_rows(data, target, folds=plan.folds, group=plan.group, seed=seed):
        inner = fold_rows(
            data, target, folds=_INNER_FOLDS, group=plan.group, seed=seed, rows=fold.train
        )
        parts.append((fold.train, inner[-1].held_out, fold.held_out))
    return parts


def _run_trial(
    kind: ModelKind,
    encoded: Encoded,
    target: Target,
    plan: Plan,
    seed: int,
    train: Integers,
    validation: Integers,
    test: Integers,
) -> Trial:
    growth = Growth(
        trees=plan.trees if kind == "forest" else None,
        max_depth=plan.max_depth,
        criterion=plan.criterion,
        voting=plan.voting if kind == "forest" else "soft",
        class_weights=weigh_classes(target, train, plan.class_weights),
        seed=seed,
    )
    if kind != "linear":
        apart = train[~np.isin(train, validation, kind="table")]
        growth = tune(encoded, target, growth, apart, validation, plan.min_leaf)
    return Trial(_fit(kind, encoded, target, growth, train), growth, train, validation, test)


def _fit(
    kind: ModelKind, encoded: Encoded, target: Target, growth: Growth, rows: Integers
) -> Trees | Linear:
    if kind == "linear":
        return fit_linear(encoded, target, rows, growth.class_weights)
    return grow_trees(encoded, target, growth, rows=rows)


def _leaks(data: pd.DataFrame, target: str, task: Task, features: list[str]) -> list[Leak]:
    return likely_leaks(data, reuse(read_target, data, target, task), features)


def _id_cautions(identifiers: list[str]) -> tuple[str, ...]:
    if not identifiers:
        return ()
    return (
        f"The features include what looks like an ID: {listed(identifiers)}. An ID says nothing "
        "about new rows, so leave it out.",
    )


def _repeated_subjects(
    data: pd.DataFrame, target: str, features: Sequence[str] | None
) -> str | None:
    """A column that names people or animals with several rows each, unless it is a feature."""
    found = repeated_id(data, [target])
    if found is None or found[0] in (features or ()):
        return None
    return found[0] if profile_column(data, found[0]).distinct >= _FEWEST_SUBJECTS else None


def _subject_cautions(data: pd.DataFrame, target: str, plan: Plan) -> tuple[str, ...]:
    subjects = None if plan.split_by else reuse(_repeated_subjects, data, target, None)
    if subjects is None:
        return ()
    return (
        f"Values of '{subjects}' repeat, so the model is tested on some that it has met in "
        "training. Split by that column to learn how it does on new ones.",
    )
