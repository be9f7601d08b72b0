"""A column of text as numbers, with whatever marks, signs and units people write."""

import re
import string
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.arrays import Floats
from dscore.table.inference.vocabulary import CURRENCY_SIGNS
from dscore.table.reading.cells import (
    ACCOUNTING_ZERO,
    INFINITY,
    SPACES,
    Cells,
    any_contains,
    contiguous,
    first_match,
    matches,
    null_where,
    number_pattern,
    offsets_and_bytes,
    to_flags,
)

_PATTERNS = {mark: number_pattern(mark) for mark in ".,"}
_AROUND_DIGITS = f"{string.ascii_letters}{CURRENCY_SIGNS}{SPACES}()[]+-−–%‰*†‡#°µμ²³/łč"
_NEGATIVE = r"^[^\d]*[-−–(]|\d-($|[^\d])"
_FULL_WIDTH = "０１２３４５６７８９"
# One mark before exactly three digits: "1,250" may be 1250 or 1.25.
AMBIGUOUS_NUMBER = r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}(?:[^\d.,eE][^\d]*)?$"
_ONLY_A_DECIMAL_MARK = r"[.,](?:\d{0,2}$|\d{4}|\d+[eE])|^[-+]?(?:0\d*|\d{4,})?[.,]"


@dataclass(frozen=True)
class Numbers:
    values: np.ndarray  # NaN where there was no number
    decimal: str | None = None  # the mark that some cell proves
    undecided: str | None = None  # a cell such as "1,250", if no cell proves a mark


def read_numbers(cells: Cells, decimal: str | None) -> Numbers:
    """With no `decimal`, the column's own cells settle the mark if they can."""
    marks = [mark for mark in ".," if any_contains(cells, mark)]
    if len(marks) < 2 and (plain := _read_plain(cells, "".join(marks), decimal)) is not None:
        return plain
    if offsets_and_bytes(cells)[1].max(initial=0) > 127 and any_contains(cells, _FULL_WIDTH):
        cells = pc.utf8_normalize(cells, "NFKC")
    if decimal or not marks:
        return Numbers(numbers_with_mark(cells, decimal or "."), decimal if marks else None)
    point, comma = matches(cells, _PATTERNS["."]), matches(cells, _PATTERNS[","])
    points, commas = np.count_nonzero(point & ~comma), np.count_nonzero(comma & ~point)
    mark, other = (",", ".") if commas > points else (".", ",")
    values = _convert(cells, comma if mark == "," else point, mark)
    if points and commas and not first_match(cells, AMBIGUOUS_NUMBER):  # typed by hand, both ways
        values = np.where(np.isnan(values), numbers_with_mark(cells, other), values)
    if points or commas:
        return Numbers(values, mark)
    return Numbers(values, undecided=first_match(cells.filter(point), AMBIGUOUS_NUMBER))


def numbers_with_mark(cells: Cells, decimal: str) -> Floats:
    cells = contiguous(cells)
    return _convert(cells, matches(cells, _PATTERNS[decimal]), decimal)


def parse_number(text: str) -> float | None:
    """A finite number as a person types it, or None if it is none or could be two."""
    found = read_numbers(pa.array([text]), None)
    is_clear = np.isfinite(found.values[0]) and "," not in (found.undecided or "")
    return float(found.values[0]) if is_clear else None


def suffix_of(cell: str) -> str:
    """What follows the digits, such as a unit or a flag."""
    return re.sub(r"^.*\d[.)-]?", "", cell).strip() if re.search(r"\d", cell) else ""


def _read_plain(cells: Cells, mark: str, decimal: str | None) -> Numbers | None:
    """Numbers as a program writes them, which Arrow reads directly. None if any is not so."""
    if mark and decimal not in (None, mark):
        return None
    # Where a comma may group thousands, the cells need a closer look.
    if mark == "," and not decimal and not first_match(cells[:200], _ONLY_A_DECIMAL_MARK):
        return None
    digits = _commas_to_points(cells) if mark == "," else cells
    try:
        if len(digits) > 10_000:  # a failing cast is slow, so try a few first
            pc.cast(digits[:200], pa.float64())
        values = _writable(pc.cast(digits, pa.float64()))
    except pa.ArrowInvalid:
        return None
    if not mark:
        is_whole = not cells.null_count and offsets_and_bytes(cells)[1].max(initial=0) <= ord("9")
        fits = is_whole and max(values.max(initial=0), -values.min(initial=0)) < 2**53
        return Numbers(values.astype(np.int64) if fits else values)
    if decimal or first_match(cells, _ONLY_A_DECIMAL_MARK):
        return Numbers(values, mark)
    return Numbers(values, undecided=first_match(cells, AMBIGUOUS_NUMBER))


def _writable(floats: Any) -> Floats:
    """A new Arrow array's own memory, with NaN for nulls. `to_numpy` would need a copy."""
    if not len(floats):
        return np.empty(0)
    values: Floats = np.frombuffer(floats.buffers()[1], np.float64, len(floats), 8 * floats.offset)
    if floats.null_count:
        np.putmask(values, to_flags(floats.is_null()), np.nan)
    return values


def _commas_to_points(cells: Cells) -> Cells:
    """Edits the bytes of all cells at once, which is much quicker than `replace_substring`."""
    validity, offsets, content = cells.buffers()
    codes = np.frombuffer(content or b"", np.uint8)
    shift = (codes == ord(",")).view(np.uint8)
    shift *= np.uint8(ord(".") - ord(","))
    pointed = pa.py_buffer(np.add(shift, codes, out=shift))
    return pa.Array.from_buffers(
        cells.type, len(cells), [validity, offsets, pointed], -1, cells.offset
    )


def _convert(cells: Cells, readable: np.ndarray, decimal: str) -> Floats:
    """Once a cell is known to be a number, trimming and dropping characters is enough."""
    digits = pc.utf8_trim(null_where(cells, ~readable), _AROUND_DIGITS)
    for group in f"{',' if decimal == '.' else '.'}{SPACES}'’":
        if any_contains(digits, group):
            digits = pc.replace_substring(digits, group, "")
    if decimal == ",":
        digits = _commas_to_points(digits)
    values = _writable(pc.cast(digits, pa.float64()))
    # An exponent's own minus follows a letter, so it is never taken for the number's.
    if any_contains(cells, "-−–("):
        np.negative(values, out=values, where=matches(cells, _NEGATIVE) & (values != 0))
    rest = np.flatnonzero(~readable & to_flags(pc.is_valid(cells)))
    if len(rest):
        others = cells.filter(~readable).drop_null()
        signs = np.where(to_flags(pc.starts_with(others, "-")), -np.inf, np.inf)
        values[rest] = np.where(matches(others, INFINITY), signs, np.nan)
        values[rest[matches(others, ACCOUNTING_ZERO)]] = 0
    return values
