"""Held-out score against the number of features kept."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.options import DEFAULT_SEED, check_confidence, check_whole
from dscore.core.pool import run_chunks
from dscore.core.results import result_class
from dscore.learn.selection import scoring
from dscore.learn.selection.association import excess_information
from dscore.learn.selection.binning import bin_target
from dscore.learn.selection.candidates import Candidates, read_candidates
from dscore.learn.selection.forests import forest_predictions, tuned_leaf
from dscore.learn.selection.ranking import measure_columns
from dscore.learn.splits import Fold, fold_rows
from dscore.learn.target import Target, Task
from dscore.learn.trees.encoding import Encoded, encode
from dscore.learn.trees.ensemble import Growth

_SMALL_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32)


@result_class
class SelectionCurve:
    """`table` has a row per number of `features` kept: `score`, `low`, `high`."""

    target: str
    table: pd.DataFrame
    metric: scoring.Metric
    chance: float
    beats_chance: bool
    enough: int  # the first row of `table` that scores within one standard error of the best
    chosen: tuple[str, ...]  # that many, ranked on all rows; none unless chance is beaten
    folds_chosen: tuple[int, ...]  # for each of `chosen`, the folds that picked it too
    left_out: tuple[str, ...]
    folds: int
    sampled: bool
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def selection_curve(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    task: Task = "auto",
    drop_leaks: bool = False,
    folds: int = 5,
    trees: int = 30,
    max_rows: int = 20_000,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> SelectionCurve:
    """How well does a forest predict from the best 1, 2, 3 and more features?

    Features are ranked as in `rank_features`, afresh within each fold's training rows, so the rows
    scored had no say in the choice. The score is AUC for two classes, accuracy for more, and
    R-squared for a number. Rows are assumed independent. Rows with a blank target are left out,
    and a larger table is sampled down to `max_rows`.
    """
    check_whole("trees", trees, 1)
    check_confidence(confidence)
    candidates = read_candidates(data, target, features, task, drop_leaks, max_rows, seed)
    response, names, growth = candidates.target, candidates.names, Growth(trees, seed=seed)
    parts = fold_rows(candidates.data, response, folds=folds, seed=seed)
    orders, sizes = _rank_in_folds(candidates, parts), _sizes(len(names))
    fits = [
        (fold, sorted(order[:size].tolist()))
        for size in sizes
        for fold, order in zip(parts, orders, strict=True)
    ]
    predicted = run_chunks(_predict, (encode(candidates.data, names), response, growth), fits)
    row_order = np.argsort(np.concatenate([fold.held_out for fold in parts]))
    scores = [
        scoring.score(response, np.vstack([next(predicted) for _ in parts])[row_order], confidence)
        for _ in sizes
    ]
    metric, chance = scoring.metric_of(response)
    enough = scoring.one_standard_error_rule(scores)
    beats = scoring.beats_chance(scores, chance, confidence)
    chosen = candidates.recommend(candidates.ranked[: sizes[enough]]) if beats else ()
    picks = pd.Series(np.bincount(orders[:, : sizes[enough]].ravel(), minlength=len(names)), names)
    return SelectionCurve(
        target=target,
        table=pd.DataFrame({"features": sizes}).join(scoring.score_table(scores)),
        metric=metric,
        chance=chance,
        beats_chance=beats,
        enough=enough,
        chosen=chosen,
        folds_chosen=tuple(picks.loc[list(chosen)].tolist()),
        left_out=candidates.left_out,
        folds=folds,
        sampled=candidates.sampled,
        confidence=confidence,
        n_used=len(response.rows),
        n_excluded=len(data) - len(response.rows),
        cautions=candidates.cautions,
    )


def _sizes(count: int) -> list[int]:
    sizes = [*_SMALL_SIZES, *(4**power for power in range(3, 8))]
    return [*(size for size in sizes if size < count), count]


def _rank_in_folds(candidates: Candidates, folds: list[Fold]) -> Integers:
    """For each fold, the features' positions, best first. The held-out targets are blanked."""
    target, outcomes = candidates.target, []
    for fold in folds:
        values = target.values.copy()
        values[fold.held_out] = np.nan if target.is_numeric else -1
        outcomes.append(bin_target(replace(target, values=values, rows=fold.train), None))
    measures = measure_columns(candidates.data, candidates.names, outcomes, None)
    return np.array([np.argsort(-excess_information(each), kind="stable") for each in measures])


def _predict(shared: tuple[Encoded, Target, Growth], fit: tuple[Fold, list[int]]) -> Floats:
    (encoded, target, growth), (fold, columns) = shared, fit
    tuned = tuned_leaf(encoded, target, growth, fold.train, columns)
    return forest_predictions(encoded, target, tuned, fold.train, fold.held_out, columns)
