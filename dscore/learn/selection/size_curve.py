"""Held-out score against the number of features kept."""

from collections.abc import Sequence
from dataclasses import field, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.options import DEFAULT_SEED, check_confidence, check_whole
from dscore.core.pool import run_chunks
from dscore.core.results import result_class
from dscore.learn.dependence import Dependence
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.selection import scoring
from dscore.learn.selection.association import excess_information
from dscore.learn.selection.binning import bin_target
from dscore.learn.selection.candidates import Candidates, read_candidates
from dscore.learn.selection.forests import forest_predictions, tuned_leaf
from dscore.learn.selection.ranking import measure_columns
from dscore.learn.splits import Fold, fold_rows
from dscore.learn.target import Target, Task
from dscore.learn.trees.encoding import EncodedFeatures, encode
from dscore.learn.trees.ensemble import Hyperparameters
from dscore.stats.unweighted import unweighted

_SMALL_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32)


@result_class
class SelectionCurve:
    """The held-out score against the number of features kept.

    Attributes
    ----------
    target : str
        The column predicted.
    table : DataFrame
        A row for each number of `features` kept: `score`, `low`, `high`.
    metric : {"auc", "accuracy", "r_squared"}
        What `score` measures.
    chance : float
        The score of a model that knows nothing.
    beats_chance : bool
        Whether any score is clearly above `chance`, allowing for the number tried.
    enough : int
        The position in `table` of the first score within one standard error of the best.
    chosen : tuple of str
        As many features as are enough, ranked on all rows. Empty unless chance is beaten.
    folds_chosen : tuple of int
        For each of `chosen`, the number of folds that picked it too.
    left_out : tuple of str
        Columns left out by default: IDs, free text and constants.
    folds : int
        The number of cross-validation folds.
    n_reserved : int
        Of the rows excluded, those kept as a model's test rows by `leave_out`.
    sampled : bool
        Whether the table was sampled down to `max_rows`.
    confidence : float
        The level of the intervals.
    n_used : int
        The number of rows that the result is computed on.
    n_excluded : int
        The number of rows left out for a blank target, or by sampling.
    cautions : tuple of str
        Reasons to doubt the result, in words.
    """

    target: str
    table: pd.DataFrame
    metric: scoring.Metric
    chance: float
    beats_chance: bool
    enough: int
    chosen: tuple[str, ...]
    folds_chosen: tuple[int, ...] = field(repr=False)
    left_out: tuple[str, ...]
    folds: int
    sampled: bool
    n_reserved: int
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
@with_shared_entries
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
    independent: bool = False,
    leave_out: dict[str, Any] | None = None,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> SelectionCurve:
    """How well does a forest predict from the best 1, 2, 3 and more features?

    Features are ranked as in `rank_features`, afresh within each fold's training rows, so the rows
    scored had no say in the choice. The score is AUC for two classes, accuracy for more, and
    R-squared for a number. Rows with a blank target are left out,
    and a larger table is sampled down to `max_rows`.

    Parameters
    ----------
    data : DataFrame
        The table, with a row for each case. It is left unchanged.
    target : str
        The column to predict.
    features : list of str, optional
        The columns to judge. By default, all but IDs, free text and constants.
    task : {"auto", "classes", "numeric"}, default "auto"
        Whether the target holds classes or numbers. "auto" decides from its values.
    drop_leaks : bool, default False
        Whether to leave out features that alone predict the target almost perfectly.
    folds : int, default 5
        The number of cross-validation folds.
    trees : int, default 30
        The number of trees in each forest.
    max_rows : int, default 20000
        The most rows to use, at least 100. A longer table is sampled at random.
    {independent}
    {leave_out}
    confidence : float, default 0.95
        The level of the intervals. The significance level is `1 - confidence`.
    seed : int, default 0
        Fixes the sample of rows, its splits and the models.

    Returns
    -------
    SelectionCurve
        The held-out score against the number of features kept.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.load_sample("churn")
    >>> features = ["contract", "support_calls", "region"]
    >>> result = dscore.selection_curve(churn, target="churned", features=features)
    >>> print(result.metric, round(result.table["score"].max(), 1), result.chosen[0])
    auc 0.7 contract
    """
    check_whole("trees", trees, 1)
    check_confidence(confidence)
    candidates = read_candidates(
        data, target, features, task, drop_leaks, max_rows, independent, leave_out, seed
    )
    response, names, params = candidates.target, candidates.names, Hyperparameters(trees, seed=seed)
    dependence = candidates.dependence
    parts = fold_rows(response, dependence, folds, seed)
    orders, sizes = _rank_in_folds(candidates, parts), _sizes(len(names))
    fits = [
        (fold, sorted(order[:size].tolist()))
        for size in sizes
        for fold, order in zip(parts, orders, strict=True)
    ]
    encoded = encode(candidates.data, names)
    predicted = run_chunks(_predict, (encoded, response, params, dependence), fits)
    scores = [
        scoring.score(response, parts, islice(predicted, len(parts)), confidence, dependence)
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
        n_reserved=candidates.n_reserved,
        confidence=confidence,
        n_used=len(response.rows),
        n_excluded=len(data) - len(response.rows),
        cautions=candidates.cautions,
    )


def _sizes(count: int) -> list[int]:
    sizes = [*_SMALL_SIZES, *(4**power for power in range(3, 8))]
    return [*(size for size in sizes if size < count), count]


def _rank_in_folds(candidates: Candidates, folds: list[Fold]) -> Integers:
    """For each fold, the features' positions, best first. Only training targets are seen."""
    target, outcomes = candidates.target, []
    for fold in folds:
        values = np.full_like(target.values, np.nan if target.is_numeric else -1)
        values[fold.train] = target.values[fold.train]
        outcomes.append(bin_target(replace(target, values=values, rows=fold.train), None))
    measures = measure_columns(candidates.data, candidates.names, outcomes, None)
    return np.array([np.argsort(-excess_information(each), kind="stable") for each in measures])


def _predict(
    shared: tuple[EncodedFeatures, Target, Hyperparameters, Dependence], fit: tuple[Fold, list[int]]
) -> Floats:
    (encoded, target, params, dependence), (fold, columns) = shared, fit
    tuned = tuned_leaf(encoded, target, params, fold.train, columns, dependence)
    return forest_predictions(encoded, target, tuned, fold.train, fold.held_out, columns)
