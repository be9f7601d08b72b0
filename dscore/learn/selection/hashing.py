"""Feature hashing: terms counted in a fixed number of buckets, with no vocabulary to keep.

Written here because scikit-learn's hashers split text in Python, and cannot name what collides.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from dscore.core.arrays import without_repeats
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.core.options import check_choice, check_whole
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.core.reuse import reuse
from dscore.learn.selection.terms import (
    Interactions,
    Terms,
    TextCells,
    Tokenization,
    find_terms,
    first_positions,
    read_cells,
)
from dscore.stats.summaries import spaced
from dscore.stats.unweighted import unweighted

DEFAULT_BUCKETS = 2**18

_ROWS_PER_CHUNK = 4_096
_EXAMPLE_TERMS = 200_000
_BUCKETS_SHOWN, _TERMS_SHOWN = 15, 6
_HIGHEST_LOAD = 20
_LONGEST_SENTENCE, _SENTENCE_TERMS = 500, 200


@result_class
class Hashed:
    """A matrix of hashed terms, and its collisions.

    Attributes
    ----------
    matrix : scipy.sparse.csr_matrix
        The counts, with a row for each row of the table and a column for each bucket.
    columns : tuple of str
        The columns that the terms come from.
    buckets : int
        The number of buckets.
    interactions : {"none", "adjacent", "columns", "all"}
        Which pairs of terms were added.
    terms : int
        The number of distinct terms.
    buckets_used : int
        The number of buckets that hold a term.
    colliding : int
        The number of terms that share their bucket with another.
    expected_colliding : float
        That number under an ideal hash.
    load : DataFrame
        How many `buckets` hold between `from` and `to` terms, and how many are `expected` to.
    collisions : DataFrame
        Each `bucket` in which common `terms` collide.
    sentence : DataFrame
        The first terms of the sentence given: `term`, `bucket`, `count`, whether it was `seen` in
        the table, and the terms that its bucket is `shared_with`.
    n_used : int
        The number of rows that the result is computed on.
    n_excluded : int
        Always 0, since a blank row is a row of zeros.
    cautions : tuple of str
        Reasons to doubt the result, in words.
    """

    matrix: Any = field(repr=False)
    columns: tuple[str, ...]
    buckets: int
    interactions: Interactions
    terms: int
    buckets_used: int
    colliding: int
    expected_colliding: float
    load: pd.DataFrame = field(repr=False)
    collisions: pd.DataFrame = field(repr=False)
    sentence: pd.DataFrame
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@dataclass(frozen=True)
class _HashedTable:
    matrix: Any
    keys: NDArray[np.uint64]  # of the distinct terms, sorted
    examples: Terms  # of rows spread through the table: only these terms can be named
    common: pd.DataFrame


@unweighted
def hash_features(
    data: pd.DataFrame,
    *,
    columns: Sequence[str],
    buckets: int = DEFAULT_BUCKETS,
    interactions: Interactions = "none",
    cut: Tokenization = "auto",
    sentence: str = "",
) -> Hashed:
    """Text and many-valued columns as a sparse matrix of counts, and how many terms collide.

    Text is cut into lower-case words, and any other value is one term; `cut` overrules the guess.
    `interactions` adds pairs: of `adjacent` words, of terms from two `columns`, or of `all` terms
    in a row. A term's bucket depends only on the term and its column's place in `columns`, so it
    is the same in every run and on every machine. A blank has no terms, and every row is kept.
    `sentence` is hashed as if it stood in the first column, and listed term by term.

    Parameters
    ----------
    data : DataFrame
        The table, with a row for each case. It is left unchanged.
    columns : list of str
        The columns of text or categories to take terms from.
    buckets : int, default 262144
        The number of columns of the matrix.
    interactions : {"none", "adjacent", "columns", "all"}, default "none"
        Which pairs of terms to add: none, neighbouring words, terms from two different columns, or
        all pairs in a row.
    cut : {"auto", "words", "values"}, default "auto"
        Whether a cell is cut into words or is one term. "auto" decides for each column.
    sentence : str, default ""
        A text of at most 500 characters whose terms and buckets are listed, as an illustration.

    Returns
    -------
    Hashed
        A matrix of hashed terms, and its collisions.

    Examples
    --------
    >>> import dscore
    >>> messages = dscore.load_sample("messages")
    >>> result = dscore.hash_features(messages, columns=["text"], buckets=64)
    >>> print(result.matrix.shape, result.terms, result.colliding)
    (1200, 64) 36 19
    """
    check_buckets(buckets)
    check_choice("interactions", interactions, Interactions)
    if not isinstance(sentence, str) or len(sentence) > _LONGEST_SENTENCE:
        raise InputError(f"sentence must be a text of at most {_LONGEST_SENTENCE} characters.")
    table = reuse(_hash_table, data, columns, buckets, interactions, cut)
    terms, held = len(table.keys), np.bincount(bucket_of(table.keys, buckets), minlength=1)
    return Hashed(
        matrix=table.matrix,
        columns=tuple(table.examples.cells.columns),
        buckets=buckets,
        interactions=interactions,
        terms=terms,
        buckets_used=int(np.count_nonzero(held)),
        colliding=terms - int(np.count_nonzero(held == 1)),
        expected_colliding=terms * (1 - (1 - 1 / buckets) ** max(terms - 1, 0)),
        load=_load(held, terms, buckets),
        collisions=_collisions(table),
        sentence=_try_sentence(sentence, table, buckets, interactions),
        n_used=len(data),
        n_excluded=0,
        cautions=() if terms else ("The chosen columns hold no terms. Choose others.",),
    )


def check_buckets(buckets: int) -> None:
    check_whole("buckets", buckets, 1)
    check_limit("buckets", buckets)


def bucket_of(keys: NDArray[np.uint64], buckets: int) -> NDArray[np.int32]:
    # NumPy divides by a constant several times faster than it takes a remainder.
    size = np.uint64(buckets)
    return (keys - keys // size * size).astype(np.int32)


def count_matrix(codes: NDArray[Any], row_starts: NDArray[Any], width: int) -> Any:
    """How often each code occurs in each row."""
    parts = (np.ones(len(codes)), codes.astype(np.int32), row_starts.astype(np.int32))
    matrix = scipy.sparse.csr_matrix(parts, shape=(len(row_starts) - 1, width))
    matrix.sum_duplicates()
    return matrix


def _hash_table(
    data: pd.DataFrame,
    columns: Sequence[str],
    buckets: int,
    interactions: Interactions,
    cut: Tokenization,
) -> _HashedTable:
    cells = read_cells(data, columns, cut)
    if not len(data):
        raise InputError("The table has no rows.")
    firsts = range(0, len(data), _ROWS_PER_CHUNK)
    chunks = [slice(first, first + _ROWS_PER_CHUNK) for first in firsts]
    outputs = run_on_threads(_hash_chunk, (cells, buckets, interactions), chunks)
    blocks, keys, counts = zip(*outputs, strict=True)
    sampled = max(1, _EXAMPLE_TERMS * len(data) // max(1, sum(counts)))
    examples = find_terms(cells, interactions, spaced(len(data), sampled))
    return _HashedTable(
        matrix=scipy.sparse.vstack(blocks, format="csr"),
        keys=without_repeats(np.sort(np.concatenate(keys))),
        examples=examples,
        common=_common_terms(examples, buckets),
    )


def _hash_chunk(
    shared: tuple[TextCells, int, Interactions], rows: slice
) -> tuple[Any, NDArray[np.uint64], int]:
    cells, buckets, interactions = shared
    terms = find_terms(cells, interactions, rows)
    matrix = count_matrix(bucket_of(terms.keys, buckets), terms.row_starts, buckets)
    return matrix, without_repeats(np.sort(terms.keys)), len(terms.keys)


def _load(held: NDArray[Any], terms: int, buckets: int) -> pd.DataFrame:
    """Occupied buckets by how many terms they hold, in at most twenty bands."""
    loads = held[held > 0]
    if not len(loads):
        return pd.DataFrame({"from": [], "to": [], "buckets": [], "expected": []})
    width = -(-(loads.max() - loads.min() + 1) // _HIGHEST_LOAD)
    counts = np.bincount((loads - loads.min()) // width)
    edges = loads.min() - 1 + width * np.arange(len(counts) + 1)
    below = scipy.special.bdtr(np.minimum(edges, terms), terms, 1 / buckets)
    bands = {"from": edges[:-1] + 1, "to": edges[1:], "buckets": counts}
    return pd.DataFrame({**bands, "expected": buckets * np.diff(below)})


def _common_terms(examples: Terms, buckets: int) -> pd.DataFrame:
    """The distinct terms of the example rows, the most frequent first."""
    codes, keys = pd.factorize(examples.keys)
    terms = {
        "key": keys,
        "bucket": bucket_of(np.asarray(keys), buckets),
        "count": np.bincount(codes, minlength=len(keys)),
        "position": first_positions(codes, len(keys)),
    }
    return pd.DataFrame(terms).sort_values("count", ascending=False, kind="stable")


def _collisions(table: _HashedTable) -> pd.DataFrame:
    """The buckets whose second commonest term is commonest: the collisions that cost the most."""
    examples, common = table.examples, table.common
    worst = common["bucket"][common["bucket"].duplicated()].unique()[:_BUCKETS_SHOWN]
    terms = [_named(examples, common[common["bucket"] == bucket]) for bucket in worst]
    return pd.DataFrame({"bucket": worst, "terms": terms})


def _try_sentence(
    sentence: str, table: _HashedTable, buckets: int, interactions: Interactions
) -> pd.DataFrame:
    examples, common, distinct = table.examples, table.common, table.keys
    typed = pd.DataFrame({"sentence": [sentence]}, dtype=object)
    cells = read_cells(typed, ["sentence"], "values" if examples.cells.whole[0] else "words")
    terms = find_terms(cells, interactions, np.array([0]))
    found = _common_terms(terms, buckets).sort_values("position")[:_SENTENCE_TERMS]
    keys = found["key"].to_numpy()
    nearby = common[common["bucket"].isin(found["bucket"])]
    groups = dict(iter(nearby.groupby("bucket").head(_TERMS_SHOWN + 1).groupby("bucket")))
    colliding = [groups.get(bucket, nearby[:0]) for bucket in found["bucket"]]
    listing = {
        "term": terms.names(found["position"].to_numpy()),
        "bucket": found["bucket"].to_numpy(),
        "count": found["count"].to_numpy(),
        "seen": distinct.searchsorted(keys, "right") > distinct.searchsorted(keys, "left"),
        "shared_with": [
            _named(examples, others[others["key"] != key])
            for key, others in zip(keys, colliding, strict=True)
        ],
    }
    return pd.DataFrame(listing)


def _named(examples: Terms, terms: pd.DataFrame) -> list[str]:
    return examples.names(terms["position"].to_numpy()[:_TERMS_SHOWN])
