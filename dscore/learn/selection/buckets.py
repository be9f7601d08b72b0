"""How many hash buckets a linear model needs, and whether interactions help it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_choice, check_confidence
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.learn.dependence import find_dependence
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.features import choose_features
from dscore.learn.selection import scoring
from dscore.learn.selection.hashing import bucket_of, check_buckets, count_matrix
from dscore.learn.selection.terms import Interactions, Terms, Tokenization, find_terms, read_cells
from dscore.learn.splits import Fold, fold_rows
from dscore.learn.target import Target, Task, read_target
from dscore.stats.unweighted import unweighted

BUCKET_COUNTS = tuple(4**power for power in range(2, 10))

_MOST_COUNTS = 25


@result_class
class BucketCurve:
    """The held-out score against the number of hash buckets.

    Attributes
    ----------
    target : str
        The column predicted.
    columns : tuple of str
        The columns that the terms come from.
    table : DataFrame
        A row for each model: `interactions`, `buckets`, `score`, `low`, `high`.
    metric : {"auc", "accuracy", "r_squared"}
        What `score` measures.
    chance : float
        The score of a model that knows nothing.
    beats_chance : bool
        Whether any score is clearly above `chance`, allowing for the number tried.
    enough : int
        The position in `table` of the first score within one standard error of the best.
    folds : int
        The number of cross-validation folds.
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
    columns: tuple[str, ...]
    table: pd.DataFrame
    metric: scoring.Metric
    chance: float
    beats_chance: bool
    enough: int
    folds: int
    sampled: bool
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
@with_shared_entries
def bucket_curve(
    data: pd.DataFrame,
    *,
    target: str,
    columns: Sequence[str],
    task: Task = "auto",
    bucket_counts: Sequence[int] | None = None,
    interactions: Interactions = "adjacent",
    cut: Tokenization = "auto",
    folds: int = 3,
    max_rows: int = 20_000,
    independent: bool = False,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> BucketCurve:
    """How well does a linear model on hashed terms predict, at each of `bucket_counts`?

    The model is ridge regression on which buckets a row fills, with and without `interactions`.
    Every row is scored by a model that did not see it: AUC for two classes, accuracy for more,
    R-squared for a number. Rows with a blank target are left out, and a larger table is sampled
    down to `max_rows`. The counts default to 16, 64, 256 and so on to 262,144.

    Parameters
    ----------
    data : DataFrame
        The table, with a row for each case. It is left unchanged.
    target : str
        The column to predict.
    columns : list of str
        The columns of text or categories to take terms from.
    task : {"auto", "classes", "numeric"}, default "auto"
        Whether the target holds classes or numbers. "auto" decides from its values.
    bucket_counts : list of int, optional
        The numbers of buckets to try, at most 25 of them.
    interactions : {"none", "adjacent", "columns", "all"}, default "adjacent"
        Which pairs of terms to add: none, neighbouring words, terms from two different columns, or
        all pairs in a row.
    cut : {"auto", "words", "values"}, default "auto"
        Whether a cell is cut into words or is one term. "auto" decides for each column.
    folds : int, default 3
        The number of cross-validation folds.
    max_rows : int, default 20000
        The most rows to use, at least 100. A longer table is sampled at random.
    {independent}
    confidence : float, default 0.95
        The level of the intervals. The significance level is `1 - confidence`.
    seed : int, default 0
        Fixes the sample of rows, its splits and the models.

    Returns
    -------
    BucketCurve
        The held-out score against the number of hash buckets.

    Examples
    --------
    >>> import dscore
    >>> messages = dscore.load_sample("messages")
    >>> result = dscore.bucket_curve(
    ...     messages, target="mood", columns=["text"], bucket_counts=[16, 1024]
    ... )
    >>> print(*result.table["score"].round(2))
    0.66 0.75 0.67 0.99
    """
    check_choice("interactions", interactions, Interactions)
    check_confidence(confidence)
    counts = _checked(bucket_counts)
    whole = read_target(data, target, task)
    response = scoring.limit_rows(whole, max_rows, seed)
    cells = read_cells(data, choose_features(data, target, columns), cut)
    kinds: list[Interactions] = ["none"] if interactions == "none" else ["none", interactions]
    terms = {kind: find_terms(cells, kind, response.rows) for kind in kinds}
    if not len(terms["none"].keys):
        raise InputError("The chosen columns hold no terms. Choose others.")
    dependence = find_dependence(data, target, task, columns, independent)
    parts = fold_rows(response, dependence, folds, seed)
    fits = [(kind, count) for kind in kinds for count in counts]
    scores = [
        scoring.score(response, parts, predictions, confidence, dependence)
        for predictions in run_on_threads(_predict, (terms, response, parts), fits)
    ]
    tried = pd.DataFrame(fits, columns=["interactions", "buckets"])
    metric, chance = scoring.metric_of(response)
    return BucketCurve(
        target=target,
        columns=tuple(cells.columns),
        table=tried.join(scoring.score_table(scores)),
        metric=metric,
        chance=chance,
        beats_chance=scoring.beats_chance(scores, chance, confidence),
        enough=scoring.one_standard_error_rule(scores),
        folds=folds,
        sampled=len(response.rows) < len(whole.rows),
        confidence=confidence,
        n_used=len(response.rows),
        n_excluded=len(data) - len(response.rows),
        cautions=dependence.cautions,
    )


def _checked(buckets: Sequence[int] | None) -> list[int]:
    if buckets is None:
        return list(BUCKET_COUNTS)
    if not isinstance(buckets, Sequence) or not 0 < len(buckets) <= _MOST_COUNTS:
        raise InputError(f"bucket_counts must list 1 to {_MOST_COUNTS} counts, not {buckets!r}.")
    for count in buckets:
        check_buckets(count)
    return sorted(set(buckets))


def _predict(
    shared: tuple[dict[Interactions, Terms], Target, list[Fold]], fit: tuple[Interactions, int]
) -> list[Floats]:
    terms, target, folds = shared
    matrix = _unit_rows(terms[fit[0]], fit[1])
    outcomes = scoring.outcomes(target, target.rows)
    if len(target.classes) == 2:
        outcomes = outcomes[:, 1:]
    predictions = []
    for fold in folds:
        train, held_out = (target.rows.searchsorted(rows) for rows in (fold.train, fold.held_out))
        fitted = _ridge(matrix[train], outcomes[train], matrix[held_out])
        predictions.append(np.hstack([1 - fitted, fitted]) if len(target.classes) == 2 else fitted)
    return predictions


def _unit_rows(terms: Terms, buckets: int) -> Any:
    """Presence in each occupied bucket, scaled so that a long text weighs as much as a short."""
    codes, occupied = pd.factorize(bucket_of(terms.keys, buckets))
    matrix = count_matrix(codes, terms.row_starts, len(occupied))
    filled = np.diff(matrix.indptr)
    matrix.data = 1 / np.sqrt(np.repeat(filled, filled))
    return matrix


def _ridge(train: Any, outcomes: Floats, held_out: Any) -> Floats:
    from sklearn.linear_model import Ridge

    centre = outcomes.mean(axis=0)
    scale = np.abs(outcomes - centre).max() or 1.0
    model = Ridge(solver="sparse_cg", tol=1e-3).fit(train, (outcomes - centre) / scale)
    predictions: Floats = centre + scale * model.predict(held_out).reshape(held_out.shape[0], -1)
    return predictions
