"""How a model's score moves with its depth and with its number of trees."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, cast

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_choice
from dscore.core.results import result_class
from dscore.learn.scoring import point_score
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import Setup, setup_of
from dscore.learn.trees.holdout import study_model
from dscore.learn.trees.models import out_of_bag_score
from dscore.learn.trees.settings import Settings
from dscore.learn.trees.tuning import scores_by_depth, thinned, trial_trees

Grown = Literal["tree", "forest"]

_DEEPEST = 25
_CHECKPOINTS = 40


@result_class
class DepthCurve:
    table: pd.DataFrame  # by depth: the accuracy or R-squared on `training` and `validation` rows
    best_depth: int  # the least with the highest validation score
    min_leaf: int
    setup: Setup
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@result_class
class OutOfBagCurve:
    table: pd.DataFrame  # by number of trees: `error` (1 - accuracy or 1 - R-squared) and `rows`
    error: float  # with every tree
    settled: int  # from this many trees on, the error stays close to that
    setup: Setup
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def depth_curve(
    data: pd.DataFrame,
    *,
    target: str,
    model: Grown = "tree",
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> DepthCurve:
    """From what depth does a model learn its training rows and not the pattern?

    Leaves may hold one row unless `settings` says otherwise. The test rows are not used. Under
    k-fold, the rows are those of the first fold's tuning.
    """
    check_choice("model", model, Grown)
    study = study_model(
        data, target=target, model=model, features=features, settings=settings, seed=seed
    )
    found, trial = study.target, study.trials[0]
    train = np.setdiff1d(trial.train, trial.validation, assume_unique=True)
    deepest = max(_DEEPEST, study.plan.max_depth or 0)
    growth = replace(trial.growth, max_depth=deepest, min_leaf=study.plan.min_leaf or 1)
    trees, depths = trial_trees(study.encoded, found, growth, train), range(1, deepest + 1)
    table = pd.DataFrame(index=pd.Index(depths, name="depth"))
    changing = 1
    for name, part in (("training", train), ("validation", trial.validation)):
        rows = thinned(part, found)
        scores = scores_by_depth(trees, study.encoded.values, rows, depths).swapaxes(0, 1)
        table[name] = [point_score(found, rows, each) for each in scores]
        changing = max(changing, 1 + sum((each != scores[-1]).any() for each in scores))
    if table.isna().any(axis=None):
        raise InputError(f"'{target}' does not vary in the rows to score. More rows are needed.")
    return DepthCurve(
        table=table.head(changing),
        best_depth=depths[int(table["validation"].argmax())],
        min_leaf=growth.min_leaf,
        setup=setup_of(study),
        n_used=study.n_used,
        n_excluded=study.n_excluded,
        cautions=study.cautions,
    )


def out_of_bag_curve(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> OutOfBagCurve:
    """Has the forest enough trees? Each training row is scored by the trees that did not see it.

    Rows that no tree has left out yet are not counted. It assumes that rows are independent.
    """
    study = study_model(
        data, target=target, model="forest", features=features, settings=settings, seed=seed
    )
    found, forest = study.target, cast(Trees, study.model.predictor)
    rows = thinned(study.train, found)
    counts = np.unique(np.rint(np.geomspace(1, len(forest), _CHECKPOINTS)).astype(int)).tolist()
    votes, points = np.zeros((len(rows), forest.outputs + 1)), {}
    for start, stop in pairwise([0, *counts]):
        votes += forest.part(start, stop).votes(study.encoded.values, rows, out_of_bag=True)
        if (score := out_of_bag_score(found, rows, votes)) is not None:
            points[stop] = {"error": 1 - score, "rows": np.count_nonzero(votes[:, -1])}
    if not points:
        raise InputError("Too few rows were left out of the trees' bags. Use more rows or trees.")
    table = pd.DataFrame.from_dict(points, orient="index").rename_axis("trees")
    errors = table["error"].to_numpy()
    close = np.abs(errors - errors[-1]) <= max(0.03 * errors[-1], 0.002, 1.5 / len(rows))
    return OutOfBagCurve(
        table=table,
        error=float(errors[-1]),
        settled=int(table.index[np.flatnonzero(~close).max(initial=-1) + 1]),
        setup=setup_of(study),
        n_used=study.n_used,
        n_excluded=study.n_excluded,
        cautions=study.cautions,
    )
