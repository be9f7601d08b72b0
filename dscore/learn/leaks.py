"""Finds features that alone nearly predict the target, which usually means that they record it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.randomness import random_state
from dscore.learn.dependence import INDEPENDENT, Dependence
from dscore.learn.scoring import point_score
from dscore.learn.splits import fold_rows
from dscore.learn.target import Target
from dscore.learn.trees.encoding import encode
from dscore.learn.trees.ensemble import Hyperparameters, grow_trees
from dscore.table.columns import listed

_FEWEST_ROWS, _MOST_ROWS = 20, 4_000
_FEWEST_IN_A_CLASS = 6
# The score from which a feature is flagged.
# Measurements that honestly tell several species apart reach 0.96, as Iris's petals do.
_LEAK_TWO_CLASSES, _LEAK_MANY_CLASSES, _LEAK_NUMERIC = 0.94, 0.98, 0.95


@dataclass(frozen=True)
class Leak:
    """A feature that alone nearly predicts the target.

    Attributes
    ----------
    feature : str
        The column.
    score : float
        Its held-out balanced accuracy, or R-squared.
    """

    feature: str
    score: float


def likely_leaks(
    data: pd.DataFrame,
    target: Target,
    features: Sequence[str],
    dependence: Dependence = INDEPENDENT,
) -> list[Leak]:
    """A small tree on each feature alone is scored out of fold, on a sample of the rows."""
    rows = _sample(target)
    # Blocks of time are dealt like groups: a true leak may not show in a forecast, if it trends.
    units = dependence.clusters(rows)
    if len(rows) < _FEWEST_ROWS or (units is not None and not np.ptp(units)):
        return []
    sample = data[list(features)].iloc[rows]
    target = replace(target, values=target.values[rows], rows=np.arange(len(rows)))
    encoded, folds = encode(sample, features), fold_rows(target, Dependence(units), folds=2)
    weights, flagged_from = None, _LEAK_NUMERIC
    if not target.is_numeric:
        counts = np.bincount(target.values, minlength=len(target.classes))
        if np.count_nonzero(counts) < 2:
            return []
        weights = list(1 / np.maximum(1, counts))
        flagged_from = _LEAK_TWO_CLASSES if len(counts) == 2 else _LEAK_MANY_CLASSES
    params = Hyperparameters(None, 8, 2 + len(rows) // 400, criterion="gini", class_weights=weights)

    leaks = []
    for index, name in enumerate(features):
        alone = encoded.only(index)
        scores: list[float] = []
        for fold in folds:
            if min(scores, default=1) >= 2 * flagged_from - 1:  # else the mean cannot reach it
                tree = grow_trees(alone, target, params, rows=fold.train)
                predicted = tree.scores(alone.values, fold.held_out)
                scores.append(_score(target, fold.held_out, predicted))
        if np.mean(scores) >= flagged_from:
            leaks.append(Leak(name, float(np.mean(scores))))
    return sorted(leaks, key=lambda leak: -leak.score)


def leak_cautions(leaks: Sequence[Leak], target: Target) -> tuple[str, ...]:
    if not leaks:
        return ()
    measure = "of the variance" if target.is_numeric else "right"
    verb = "alone predicts" if len(leaks) == 1 else "each alone predict"
    return (
        f"Likely leak: {listed([leak.feature for leak in leaks], 4)} {verb} '{target.name}' almost "
        f"perfectly ({leaks[-1].score:.0%} {measure}). Leave out any column that is only known "
        "after the outcome, or the scores will not hold for new rows.",
    )


def _sample(target: Target) -> Integers:
    """As many rows of each class as possible, so that a rare class is not lost."""
    shuffled = random_state(0).permutation(target.rows)
    if target.is_numeric:
        return shuffled[:_MOST_ROWS]
    codes, share = target.values[shuffled], _MOST_ROWS // len(target.classes)
    parts = [shuffled[codes == code][:share] for code in range(len(target.classes))]
    return np.concatenate([part if len(part) >= _FEWEST_IN_A_CLASS else part[:0] for part in parts])


def _score(target: Target, rows: Integers, predicted: Floats) -> float:
    actual = target.values[rows]
    if target.is_numeric:
        return point_score(target, rows, predicted) or 0.0
    counts, right = np.bincount(actual), np.bincount(actual, predicted.argmax(axis=1) == actual)
    return float(np.mean(right[counts > 0] / counts[counts > 0]))
