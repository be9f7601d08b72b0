"""Held-out predictions as one familiar score with its interval.

Predictions have a column per class, or one column for a numeric target.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_seed, check_whole
from dscore.core.randomness import subsample
from dscore.learn.curves.clusters import auc_score
from dscore.learn.dependence import INDEPENDENT, Dependence
from dscore.learn.scoring import Score, held_out_score
from dscore.learn.splits import Fold
from dscore.learn.target import Target
from dscore.stats.groups import varies
from dscore.stats.intervals import critical_z

Metric = Literal["auc", "accuracy", "r_squared"]

FEWEST_ROWS = 10


def limit_rows(target: Target, max_rows: int, seed: int) -> Target:
    """The target on a random `max_rows` of its rows, if it has more."""
    check_whole("max_rows", max_rows, 100)
    check_seed(seed)
    rows = target.rows
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"Scoring on held-out rows needs at least {FEWEST_ROWS} rows with a value of "
            f"'{target.name}', and there are {len(rows)}."
        )
    rows = subsample(rows, max_rows, seed)
    values = target.values[rows]
    if not (varies(values) if target.is_numeric else np.sort(np.bincount(values))[:-1].sum() > 1):
        advice = "Raise max_rows." if len(rows) < len(target.rows) else "Pick another target."
        raise InputError(f"Hardly any row differs from the rest in '{target.name}'. {advice}")
    return replace(target, rows=rows)


def outcomes(target: Target, rows: Integers) -> Floats:
    """What a perfect model would predict."""
    values = target.values[rows]
    return values[:, None] if target.is_numeric else np.eye(len(target.classes))[values]


def metric_of(target: Target) -> tuple[Metric, float]:
    """The score that suits the target, and what a model that knows nothing would score."""
    if target.is_numeric:
        return "r_squared", 0.0
    if len(target.classes) == 2:
        return "auc", 0.5
    return "accuracy", float(np.bincount(target.values[target.rows]).max() / len(target.rows))


def score(
    target: Target,
    folds: Sequence[Fold],
    predictions: Iterable[Floats],
    confidence: float,
    dependence: Dependence = INDEPENDENT,
) -> Score:
    """The score of each fold's predictions for its held-out rows, all taken together."""
    rows = np.concatenate([fold.held_out for fold in folds])
    stacked, groups = np.vstack(list(predictions)), dependence.clusters(rows)
    if len(target.classes) == 2:
        return auc_score(target.values[rows] == 1, stacked[:, 1], confidence, groups)
    periods = np.repeat(np.arange(len(folds)), [len(fold.held_out) for fold in folds])
    return held_out_score(
        target, rows, stacked, confidence, groups, periods if dependence.serial else None
    )


def one_standard_error_rule(scores: Sequence[Score]) -> int:
    """The one-standard-error rule: the first score within one standard error of the best."""
    best = max(scores, key=lambda one: one.score)
    return next(i for i, one in enumerate(scores) if one.score >= best.score - best.standard_error)


def beats_chance(scores: Sequence[Score], chance: float, confidence: float) -> bool:
    """Whether any score is clearly above `chance`, with Bonferroni's correction.

    The variance is doubled, because each row both trains some folds and scores another: on pure
    noise, that makes cross-validated scores vary up to twice as much as their intervals assume.
    """
    z = 2**0.5 * critical_z(1 - (1 - confidence) / len(scores))
    return any(one.low > chance and one.score - z * one.standard_error > chance for one in scores)


def score_table(scores: Sequence[Score]) -> pd.DataFrame:
    return pd.DataFrame(list(scores))[["score", "low", "high"]]
