"""Which single words or values go with the target."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Integers
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.core.options import check_choice, check_confidence, check_whole
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.learn.features import choose_features
from dscore.learn.selection.association import association_table, measure
from dscore.learn.selection.binning import BinnedColumn, bin_target, level_names
from dscore.learn.selection.hashing import count_matrix
from dscore.learn.selection.terms import (
    Interactions,
    TextCells,
    Tokenization,
    check_term_count,
    find_terms,
    first_positions,
    read_cells,
)
from dscore.learn.target import Task, read_target
from dscore.stats.adjustment import Adjustment
from dscore.stats.intervals import wilson_interval
from dscore.stats.unweighted import unweighted
from dscore.table.inference.profile import profile_column

_ROWS_PER_CHUNK, _TERMS_PER_CHUNK = 4_096, 5_000
_FEW_ROWS = 20  # among fewer, repeats cannot tell a category from a text


@result_class
class TermRanking:
    """Words or values ranked by what each says about the target.

    Attributes
    ----------
    target : str
        The column predicted.
    columns : tuple of str
        The columns that the terms come from.
    classes : tuple of str
        The names of the target's classes or bins.
    table : DataFrame
        A row for each term, best first, with the measures of `FeatureRanking.table`. It also has
        the `count` of rows that hold the term, the class that it `points_to`, that class's `rate`
        among those rows (from `rate_low` to `rate_high`) and its `usual_rate` among all.
    terms : int
        The number of distinct terms, tested or not.
    tested : int
        The number of terms in at least `min_rows` rows.
    significant : int
        The number of terms that are significant after adjustment.
    min_rows : int
        The fewest rows that a tested term is in.
    adjustment : {"holm", "benjamini_hochberg", "none"}
        How `p_adjusted` was found.
    confidence : float
        The level of the intervals.
    n_used : int
        The number of rows that the result is computed on.
    n_excluded : int
        The number of rows left out for a blank target.
    cautions : tuple of str
        Reasons to doubt the result, in words.
    """

    target: str
    columns: tuple[str, ...]
    classes: tuple[str, ...]
    table: pd.DataFrame
    terms: int
    tested: int
    significant: int
    min_rows: int
    adjustment: Adjustment
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@dataclass(frozen=True)
class _Vocabulary:
    """The distinct terms, in order of appearance."""

    keys: Integers
    first_rows: Integers
    rows_by_class: Any  # sparse, terms by classes: how many rows hold the term


@unweighted
def rank_terms(
    data: pd.DataFrame,
    *,
    target: str,
    columns: Sequence[str],
    task: Task = "auto",
    interactions: Interactions = "none",
    cut: Tokenization = "auto",
    min_rows: int = 5,
    top: int = 1_000,
    adjustment: Adjustment = "holm",
    confidence: float = 0.95,
) -> TermRanking:
    """Which words of a text, or values of a many-valued column, say most about the target?

    Each term in at least `min_rows` rows becomes a present-or-absent feature, and is measured as
    in `rank_features`. The `top` terms are listed; p-values are adjusted for all that were tested.
    Text is cut into words as in `hash_features`. Rows with a blank target are left out.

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
    interactions : {"none", "adjacent", "columns", "all"}, default "none"
        Which pairs of terms to add: none, neighbouring words, terms from two different columns, or
        all pairs in a row.
    cut : {"auto", "words", "values"}, default "auto"
        Whether a cell is cut into words or is one term. "auto" decides for each column.
    min_rows : int, default 5
        A term in fewer rows than this is not tested.
    top : int, default 1000
        How many terms to list.
    adjustment : {"holm", "benjamini_hochberg", "none"}, default "holm"
        How p-values are adjusted for the number of tests.
    confidence : float, default 0.95
        The level of the intervals. The significance level is `1 - confidence`.

    Returns
    -------
    TermRanking
        Words or values ranked by what each says about the target.

    Examples
    --------
    >>> import dscore
    >>> messages = dscore.load_sample("messages")
    >>> result = dscore.rank_terms(messages, target="mood", columns=["text"])
    >>> print(result.table.index[0], round(result.table["excess"].iloc[0], 2))
    good 0.03
    """
    check_whole("min_rows", min_rows, 1)
    check_whole("top", top, 1)
    check_choice("adjustment", adjustment, Adjustment)
    check_confidence(confidence)
    response = read_target(data, target, task)
    cells = read_cells(_with_categories(data, choose_features(data, target, columns)), columns, cut)
    outcome, rows = bin_target(response, None), len(response.rows)
    vocabulary = _vocabulary(cells, interactions, outcome, response.rows)
    common = np.flatnonzero(vocabulary.rows_by_class.sum(axis=1) >= min_rows)
    if not len(common):
        raise InputError(
            f"No term occurs in {min_rows} or more rows. Lower min_rows, or choose a column whose "
            "words or values repeat."
        )
    check_limit("cells", 2 * len(common) * outcome.count)
    present = vocabulary.rows_by_class[common].toarray().astype(np.int64)
    sizes = np.bincount(outcome.codes[response.rows], minlength=outcome.count)
    tables = np.stack([present, sizes - present], axis=1)
    chunks = np.array_split(tables, -(-len(tables) // _TERMS_PER_CHUNK))
    measures = np.hstack(list(run_on_threads(lambda _, chunk: measure(chunk), None, chunks)))

    classes = level_names(data, outcome)[:-1]
    rates = present / present.sum(axis=1, keepdims=True)
    usual = sizes / rows
    favoured = ((rates - usual) / np.sqrt(usual)).argmax(axis=1)
    tested = association_table(measures, rows, adjustment, confidence).assign(
        count=present.sum(axis=1),
        points_to=np.array(classes, dtype=object)[favoured],
        rate=rates[np.arange(len(common)), favoured],
        usual_rate=usual[favoured],
    )
    best = tested.drop(columns="levels").nlargest(top, "excess")
    ends = [
        wilson_interval(present[term, favoured[term]], present[term].sum(), confidence)
        for term in best.index
    ]
    best[["rate_low", "rate_high"]] = np.array(ends)
    names = _names(cells, interactions, vocabulary, common[best.index])
    return TermRanking(
        target=target,
        columns=tuple(cells.columns),
        classes=tuple(classes),
        table=best.set_axis(pd.Index(names, name="term")),
        terms=len(vocabulary.keys),
        tested=len(common),
        significant=int((tested["p_adjusted"] < 1 - confidence).sum()),
        min_rows=min_rows,
        adjustment=adjustment,
        confidence=confidence,
        n_used=rows,
        n_excluded=len(data) - rows,
        cautions=(),
    )


def _vocabulary(
    cells: TextCells, interactions: Interactions, outcome: BinnedColumn, rows: Integers
) -> _Vocabulary:
    def of_chunk(_: None, chunk: Integers) -> tuple[_Vocabulary, int]:
        terms = find_terms(cells, interactions, chunk)
        codes, keys = pd.factorize(terms.keys)
        holds = count_matrix(codes, terms.row_starts, len(keys)).sign()
        is_class = count_matrix(outcome.codes[chunk], np.arange(len(chunk) + 1), outcome.count)
        firsts = terms.row_starts.searchsorted(first_positions(codes, len(keys)), "right") - 1
        part = _Vocabulary(np.asarray(keys), chunk[firsts], (holds.T @ is_class).tocsr())
        return part, len(codes)

    parts, total = [], 0
    chunks = np.array_split(rows, 1 + len(rows) // _ROWS_PER_CHUNK)
    for part, count in run_on_threads(of_chunk, None, chunks):
        total += count
        check_term_count(total)
        parts.append(part)
    codes, keys = pd.factorize(np.concatenate([part.keys for part in parts]))
    first_rows = np.concatenate([part.first_rows for part in parts])
    merging = count_matrix(codes, np.arange(len(codes) + 1), len(keys)).T
    return _Vocabulary(
        np.asarray(keys),
        first_rows[first_positions(codes, len(keys))],
        scipy.sparse.csr_array(merging @ scipy.sparse.vstack([p.rows_by_class for p in parts])),
    )


def _names(
    cells: TextCells, interactions: Interactions, vocabulary: _Vocabulary, chosen: Integers
) -> list[str]:
    """Only keys are kept, so the few rows where the chosen terms first occur are read again."""
    terms = find_terms(cells, interactions, np.unique(vocabulary.first_rows[chosen]))
    codes, keys = pd.factorize(terms.keys)
    places = pd.Index(keys).get_indexer(pd.Index(vocabulary.keys[chosen]))
    return terms.names(first_positions(codes, len(keys))[places])


def _with_categories(data: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """Repeated strings as categories, so that "New York" is one term and not two."""
    repeated = [name for name in columns if profile_column(data, name).kind == "category"]
    return data[columns].astype({name: "category" for name in repeated if len(data) > _FEW_ROWS})
