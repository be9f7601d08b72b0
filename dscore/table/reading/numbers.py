"""A column of text as numbers, with whatever marks, signs and units people write."""

import re
import string
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.arrays import Floats
from dscore.table.reading.cells import (
    CURRENCY_SIGNS,
    INFINITY,
    SPACES,
    Cells,
    blank_out,
    digits_pattern,
    first_match,
    flags,
    matches,
    number_pattern,
)

_PATTERNS = {mark: number_pattern(digits_pattern(mark)) for mark in ".,"}
_AROUND_DIGITS = f"{string.ascii_letters}{CURRENCY_SIGNS}{SPACES}()[]+-−–%‰*†‡°µμ²³/łč"
_NEGATIVE = r"^[^\d]*[-−–(]|\d-($|[^\d])"
_FULL_WIDTH = "[０-９]"
# One mark before exactly three digits: a thousand and more, or little more than one.
EITHER_WAY = r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}(?:[^\d.,eE][^\d]*)?$"
_ONLY_A_POINT = r"\.(?:\d{0,2}$|\d{4}|\d+[eE])|^[-+]?(?:0\d*|\d{4,})?\."


@dataclass(frozen=True)
class Numbers:
    values: np.ndarray  # NaN where there was no number
    decimal: str | None = None  # the mark that some cell proves
    undecided: str | None = None  # a cell such as "1,250", if no cell proves a mark


def read_numbers(cells: Cells, decimal: str | None) -> Numbers:
    """With no `decimal`, the column's own cells settle the mark if they can."""
    if decimal != "," and (plain := _cast(cells)) is not None:
        if plain.dtype != np.float64 or first_match(cells, _ONLY_A_POINT):
            return Numbers(plain, "." if plain.dtype == np.float64 else None)
        return Numbers(plain, undecided=None if decimal else first_match(cells, EITHER_WAY))
    if not pc.all(pc.string_is_ascii(cells)).as_py() and first_match(cells, _FULL_WIDTH):
        cells = pc.utf8_normalize(cells, "NFKC")
    if decimal:
        values = numbers_with_mark(cells, decimal)
        return Numbers(values, decimal if first_match(cells, "[.,]") else None)
    point, comma = matches(cells, _PATTERNS["."]), matches(cells, _PATTERNS[","])
    points, commas = np.count_nonzero(point & ~comma), np.count_nonzero(comma & ~point)
    mark, other = (",", ".") if commas > points else (".", ",")
    values = _convert(cells, comma if mark == "," else point, mark)
    if points and commas and not first_match(cells, EITHER_WAY):  # typed by hand, both ways
        values = np.where(np.isnan(values), numbers_with_mark(cells, other), values)
    if points or commas:
        return Numbers(values, mark)
    return Numbers(values, undecided=first_match(cells.filter(point), EITHER_WAY))


def numbers_with_mark(cells: Cells, decimal: str) -> Floats:
    return _convert(cells, matches(cells, _PATTERNS[decimal]), decimal)


def parse_number(text: str) -> float | None:
    """A finite number as a person types it, or None if it is none or could be two."""
    found = read_numbers(pa.array([text]), None)
    is_clear = np.isfinite(found.values[0]) and "," not in (found.undecided or "")
    return float(found.values[0]) if is_clear else None


def suffix_of(cell: str) -> str:
    """What follows the digits, such as a unit or a flag."""
    return re.sub(r"^.*\d[.)-]?", "", cell).strip() if re.search(r"\d", cell) else ""


def _cast(cells: Cells) -> np.ndarray | None:
    """Numbers as a program writes them, or None. A failing cast is slow, so try a few first."""
    try:
        pc.cast(cells[:200], pa.float64())
        values = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    whole = not cells.null_count and np.array_equal(values, np.clip(values, -1e15, 1e15).round())
    if whole and not first_match(cells, r"[^-+\d]"):
        return np.asarray(values.astype(np.int64))
    return np.array(values)


def _convert(cells: Cells, readable: np.ndarray, decimal: str) -> Floats:
    """Once a cell is known to be a number, trimming and dropping characters is enough."""
    digits = pc.utf8_trim(blank_out(cells, pa.array(~readable)), _AROUND_DIGITS)
    for group in f"{',' if decimal == '.' else '.'}{SPACES}'’":
        if _holds(digits, group):
            digits = pc.replace_substring(digits, group, "")
    if decimal == ",":
        digits = pc.replace_substring(digits, ",", ".")
    values = np.array(pc.cast(digits, pa.float64()).to_numpy(zero_copy_only=False))
    # An exponent's own minus follows a letter, so it is never taken for the number's.
    np.negative(values, out=values, where=matches(cells, _NEGATIVE) & (values != 0))
    rest = np.flatnonzero(~readable & flags(pc.is_valid(cells)))
    if len(rest):
        others = cells.filter(~readable).drop_null()
        signs = np.where(flags(pc.starts_with(others, "-")), -np.inf, np.inf)
        values[rest] = np.where(matches(others, INFINITY), signs, np.nan)
    return values


def _holds(cells: Cells, character: str) -> bool:
    """A search of the raw bytes, which is far quicker than one cell by cell."""
    chunks = cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]
    buffers = (chunk.buffers()[2] for chunk in chunks)
    return any(character.encode() in buffer.to_pybytes() for buffer in buffers if buffer)
