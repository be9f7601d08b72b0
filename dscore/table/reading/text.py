"""A column that stays text: as yes/no, as a category, or as plain strings."""

import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.table.columns import YES_NO_WORDS
from dscore.table.inference.kinds import kind_of_strings
from dscore.table.inference.vocabulary import (
    ALWAYS_MARKERS,
    ANSWER_MARKERS,
    PROGRAM_MARKERS,
    TRUTH_WORDS,
)
from dscore.table.reading.cells import Cells, is_marker, null_markers, offsets_and_bytes

_MOST_SPELLINGS = 12


def read_text_column(cells: Cells, file_markers: set[str]) -> Any:
    """`file_markers` are those that stand for missing values in the file's number columns."""
    if offsets_and_bytes(cells)[1].max(initial=0) > 127:
        cells = pc.replace_substring(pc.utf8_normalize(cells, "NFC"), "\u00a0", " ")
    early = [cell for cell in pc.unique(cells[:1000]).to_pylist() if cell]
    cells = null_markers(cells, ["", *_missing_markers(early, file_markers)])
    if cells.null_count == len(cells):
        return np.full(len(cells), np.nan)
    if len(early) > _MOST_SPELLINGS:
        strings = as_strings(cells)
        if kind_of_strings(pd.Series(strings)) != "category":
            return strings
    encoded = pc.dictionary_encode(cells)
    codes = pc.fill_null(encoded.indices, -1).to_numpy()
    if len(encoded.dictionary) <= _MOST_SPELLINGS:
        answers = _as_yes_no(encoded.dictionary.to_pylist(), codes)
        if answers is not None:
            return answers
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    levels = pd.Index(as_strings(encoded.dictionary.take(order)))
    # In the type that pandas would choose, which spares it a copy.
    places = np.append(order.argsort(), -1).astype(np.min_scalar_type(-len(order) - 2))
    return pd.Categorical.from_codes(places.take(codes), levels, validate=False)


def as_strings(cells: Cells) -> Any:
    return pd.array(pc.cast(cells, pa.large_string()), dtype="str")


def _as_yes_no(spellings: list[str], codes: np.ndarray) -> Any:
    """TRUE and FALSE become booleans. Yes and no keep their words, each in its usual spelling."""
    words = [word for word in spellings if not is_marker(word) or word.lower() in ANSWER_MARKERS]
    lowered = {word.lower() for word in words}
    if lowered and lowered <= set(TRUTH_WORDS):
        truths = pd.array([TRUTH_WORDS.get(word.lower()) for word in spellings], dtype="boolean")
        found = truths.take(codes, allow_fill=True)
        return found if found.isna().any() else found.to_numpy(dtype=bool)
    # On their own, N may be north and NO Norway.
    if not lowered or not lowered <= set(YES_NO_WORDS) or words in (["N"], ["NO"]):
        return None
    uses = dict(zip(spellings, np.bincount(codes + 1)[1:], strict=True))
    commonest_first = sorted(words, key=lambda word: -uses[word])
    usual = {YES_NO_WORDS[word.lower()]: word for word in reversed(commonest_first)}
    unified = [usual[YES_NO_WORDS[word.lower()]] if word in words else None for word in spellings]
    return pd.Categorical(unified).take(codes, allow_fill=True)


def _missing_markers(early: list[str], file_markers: set[str]) -> list[str]:
    """NA is missing where the file's numbers use it so, unless it is one code among others."""
    if all(cell in file_markers or cell.lower() in ALWAYS_MARKERS for cell in early):
        return sorted(file_markers.union(early))
    others = [cell for cell in early if cell not in file_markers]
    among_codes = sum(bool(re.fullmatch("[A-Z]{2,5}", cell)) for cell in others) > len(others) / 2
    markers = [marker for marker in sorted(file_markers) if marker.lower() in PROGRAM_MARKERS]
    return [marker for marker in markers if not (among_codes and marker == "NA")]
