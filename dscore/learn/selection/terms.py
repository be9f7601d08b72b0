"""Columns as terms: words, whole values and pairs of them, each with a stable 64-bit key."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api import types

from dscore.core.arrays import Integers
from dscore.core.errors import InputError
from dscore.core.limits import limit
from dscore.core.options import check_choice
from dscore.table.columns import column, levels

Interactions = Literal["none", "adjacent", "columns", "all"]
Tokenization = Literal["auto", "words", "values"]

_CELLS_PER_TERM = 4  # a term and its working copies take the memory of this many numbers
_LONG_VALUE = 40
_LAST_LETTER = 0x20000  # only ideographs lie beyond
_UNSPACED_SCRIPTS = ((0x3040, 0x30FF), (0x3400, 0x9FFF), (0xF900, 0xFAFF))


@dataclass(frozen=True)
class TextCells:
    """The columns' text, end to end in one buffer."""

    columns: list[str]
    text: NDArray[np.uint8]
    spans: Integers  # rows x columns x (first byte, last byte + 1)
    whole: Integers  # 1 for a column whose values are not cut into words
    column_ends: Integers


@dataclass(frozen=True)
class Terms:
    """Every occurrence of a term, row after row."""

    keys: NDArray[np.uint64]
    row_starts: Integers
    cells: TextCells
    parts: Integers  # the one or two words of each term; -1 for no second word
    word_spans: Integers
    joiner: str

    def names(self, positions: Integers) -> list[str]:
        return [
            self.joiner.join(self._word(word) for word in words if word >= 0)
            for words in self.parts[positions].tolist()
        ]

    def _word(self, word: int) -> str:
        first, last = self.word_spans[word].tolist()
        text = self.cells.text[first:last].tobytes().decode()
        place = int(self.cells.column_ends.searchsorted(last))
        text = text if self.cells.whole[place] else text.lower()
        return f"{self.cells.columns[place]}: {text}" if len(self.cells.columns) > 1 else text


def read_cells(data: pd.DataFrame, columns: Sequence[str], cut: Tokenization) -> TextCells:
    check_choice("cut", cut, Tokenization)
    if isinstance(columns, str):
        raise InputError(f"columns must be a list of columns, not the text {columns!r}.")
    names = list(dict.fromkeys(columns))
    if not names:
        raise InputError("Choose at least one column of text or categories.")
    texts, whole, ends = [], [], [0]
    spans = np.empty((len(column(data, names[0])), len(names), 2), dtype=np.int64)
    for place, name in enumerate(names):
        text, spans[:, place] = _column_text(data, name)
        is_text = _holds_sentences(column(data, name), text, spans[:, place])
        whole.append(cut == "values" or (cut == "auto" and not is_text))
        spans[:, place] += ends[-1]
        texts.append(text)
        ends.append(ends[-1] + len(text))
    flags = np.array(whole, dtype=np.int64)
    return TextCells(names, np.concatenate(texts), spans, flags, np.array(ends[1:]))


def find_terms(cells: TextCells, interactions: Interactions, rows: slice | Integers) -> Terms:
    from dscore.learn.selection.word_kernels import find_words, pair_words

    check_choice("interactions", interactions, Interactions)
    spans = np.ascontiguousarray(cells.spans[rows])
    lengths = spans[..., 1] - spans[..., 0]
    # An upper bound on the words, for the kernel to allocate: each takes at least one byte.
    capacity = int(np.where(cells.whole, 1, lengths).sum())
    keys, word_spans, starts = find_words(cells.text, spans, _letters(), cells.whole, capacity)
    per_row = _terms_per_row(np.diff(starts).reshape(lengths.shape), interactions)
    count = int(per_row.sum())
    # Judged by these rows' average, so that a table far too large is refused on its first chunk.
    check_term_count(
        count * (len(cells.spans) / max(1, len(spans)) if isinstance(rows, slice) else 1)
    )
    reach = {"adjacent": 1, "all": len(keys) + 2}.get(interactions, 0)
    across = interactions in ("columns", "all")
    terms, parts = pair_words(keys, starts, len(cells.columns), reach, across, count)
    joiner = " " if interactions == "adjacent" and len(cells.columns) == 1 else " + "
    return Terms(terms, np.append(0, np.cumsum(per_row)), cells, parts, word_spans, joiner)


def first_positions(codes: Integers, distinct: int) -> Integers:
    """Where each code first occurs."""
    positions = np.empty(distinct, dtype=np.int64)
    positions[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)
    return positions


def _terms_per_row(words: Integers, interactions: Interactions) -> Integers:
    """`words` counts the words of each cell."""
    singles: Integers = words.sum(axis=1)
    if interactions == "adjacent":
        return np.asarray(2 * singles - np.count_nonzero(words, axis=1))
    if interactions == "columns":
        return np.asarray(singles + (singles**2 - (words**2).sum(axis=1)) // 2)
    return singles * (singles + 1) // 2 if interactions == "all" else singles


def check_term_count(terms: float) -> None:
    most = limit("cells") // _CELLS_PER_TERM
    if terms > most:
        raise InputError(
            f"That makes about {terms:,.0f} terms, and the limit is {most:,} (a quarter of "
            "DSCORE_MAX_CELLS). Use fewer rows, fewer columns or fewer interactions."
        )


def _column_text(data: pd.DataFrame, name: str) -> tuple[NDArray[np.uint8], Integers]:
    """UTF-8 bytes, and each row's span within them. A blank's span is empty."""
    values, codes = column(data, name), None
    if not isinstance(values.dtype, pd.StringDtype):
        found = levels(data, name)
        labels = [str(label).encode(errors="replace") for label in found.labels]
        strings, codes = pa.array([*labels, b""], pa.large_string()), found.codes
    else:
        strings = pa.chunked_array(pa.array(values, pa.large_string())).combine_chunks()
        strings = strings.fill_null("")
    _, offsets, text = strings.buffers()
    ends = np.frombuffer(offsets, np.int64, len(strings) + 1, 8 * strings.offset)
    spans = np.column_stack([ends[:-1], ends[1:]]) - ends[0]
    used = np.frombuffer(text or b"", np.uint8)[ends[0] : ends[-1]]
    return used, spans if codes is None else spans[codes]


def _holds_sentences(values: "pd.Series[Any]", text: NDArray[np.uint8], spans: Integers) -> bool:
    """Whether to cut into words: strings with spaces, or a category with long labels."""
    if types.is_numeric_dtype(values) or types.is_datetime64_any_dtype(values) or not len(text):
        return False
    if np.mean(spans[:, 1] - spans[:, 0]) > _LONG_VALUE:
        return True
    spaces = np.count_nonzero(text == ord(" "))
    if isinstance(values.dtype, pd.CategoricalDtype):
        return bool(spaces >= 2 * values.nunique())
    return bool(spaces)


@cache
def _letters() -> Integers:
    """For each code point: its lower case if it is a letter or digit, or else its role.

    Currency signs, emoji and ideographs are words by themselves.
    """
    from dscore.learn.selection.word_kernels import ALONE, INSIDE, SEPARATOR

    letters = np.full(_LAST_LETTER, SEPARATOR, dtype=np.int32)
    for code in range(_LAST_LETTER):
        category = unicodedata.category(chr(code))
        if category[0] in "LMN":
            letters[code] = ord(chr(code).lower()[0])
        elif category in ("Sc", "So"):
            letters[code] = ALONE
    for first, last in _UNSPACED_SCRIPTS:
        letters[first : last + 1] = ALONE
    letters[[ord("'"), ord("’"), 0xFE0F]] = INSIDE  # U+FE0F only styles the emoji before it
    return letters
