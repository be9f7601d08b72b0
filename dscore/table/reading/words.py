"""A column that stays text: as yes/no, as a category, or as plain strings."""

import re
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.table.columns import YES_NO_WORDS
from dscore.table.kinds import kind_of_strings
from dscore.table.reading.cells import TRUTH_WORDS, Cells, blank_out, is_marker

# What programs write for a missing value, in columns of words as well as of numbers.
_PROGRAM_MARKERS = {"na", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "?", "."}
_MOST_SPELLINGS = 12


def read_words(cells: Cells, file_markers: set[str]) -> Any:
    """`file_markers` are those that stand for missing values in the file's number columns."""
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = pc.replace_substring(pc.utf8_normalize(cells, "NFC"), "\u00a0", " ")
    early = pc.unique(cells[:1000]).drop_null().to_pylist()
    if len(early) <= _MOST_SPELLINGS and (answers := _as_yes_no(cells)) is not None:
        return answers
    markers = _missing_here(early, file_markers)
    if markers:
        cells = blank_out(cells, pc.is_in(cells, pa.array(markers, cells.type)))
    if cells.null_count == len(cells):
        return pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False).copy()
    strings = as_strings(cells)
    return as_category(cells) if kind_of_strings(pd.Series(strings)) == "category" else strings


def as_strings(cells: Cells) -> Any:
    joined = pa.chunked_array(pc.cast(cells, pa.large_string())).combine_chunks()
    return pd.array(joined, dtype="str")


def as_category(cells: Cells) -> pd.Categorical:
    levels = pc.unique(cells).drop_null().sort()
    codes = pc.fill_null(pc.index_in(cells, levels), -1).to_numpy()
    return pd.Categorical.from_codes(codes, pd.Index(as_strings(levels)), validate=False)


def _as_yes_no(cells: Cells) -> Any:
    """TRUE and FALSE become booleans. Yes and no keep their words, each in its usual spelling."""
    counts = pc.value_counts(cells.drop_null())
    if len(counts) > _MOST_SPELLINGS:
        return None
    by_use = sorted(counts.to_pylist(), key=lambda entry: -entry["counts"])
    spellings = [entry["values"] for entry in by_use]
    # "None" and "Unknown" are answers of their own beside yes and no.
    words = [
        s
        for s in spellings
        if not is_marker(s) or s.lower() in ("none", "unknown", "x", "not applicable")
    ]
    lowered = {word.lower() for word in words}
    places = pc.index_in(cells, pa.array(words, cells.type))
    if lowered and lowered <= set(TRUTH_WORDS):
        truths = pa.array([TRUTH_WORDS[word.lower()] for word in words]).take(places)
        return pd.array(truths.to_pandas(), dtype="boolean" if truths.null_count else "bool")
    if (
        lowered
        and lowered <= set(YES_NO_WORDS)
        and lowered not in ({"n"}, {"y"})
        and set(words) != {"NO"}
    ):
        usual = {YES_NO_WORDS[word.lower()]: word for word in reversed(words)}
        unified = pa.array([usual[YES_NO_WORDS[word.lower()]] for word in words])
        return as_category(unified.take(places))
    return None


def _missing_here(early: list[str], file_markers: set[str]) -> list[str]:
    """NA is missing where the file's numbers use it so, unless it is one short code among others."""
    if all(cell in file_markers for cell in early):
        return sorted(file_markers)
    others = [cell for cell in early if cell not in file_markers]
    among_codes = sum(bool(re.fullmatch("[A-Z]{2,5}", cell)) for cell in others) > len(others) / 2
    markers = [marker for marker in sorted(file_markers) if marker.lower() in _PROGRAM_MARKERS]
    return [marker for marker in markers if not (among_codes and marker == "NA")]
