"""The type of one cell of text, and quick tests on all the cells of a column.

The patterns mean the same to Python's `re` and to Arrow's RE2.
"""

import re
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.arrays import Flags
from dscore.table.inference.vocabulary import CURRENCY, MARKER_WORDS, TRUTH_WORDS, UNIT

Cells = Any  # an Arrow array of strings, chunked or not
CellType = Literal["blank", "marker", "number", "date", "duration", "yes_no", "text"]

# Runs of punctuation, a flagged gap such as ": c", and a code such as "[x]" or "(D)".
_MARKER = re.compile(r"[-–—−.…*:?_/#·•]+|: ?[a-z]{1,3}|[\[(][a-z]{1,3}[\])]", re.IGNORECASE)


SPACES = " \u00a0\u202f\u2009"
# Statistics offices flag a value as provisional, estimated and so on; others add a footnote.
FLAG = r"(?: [bcdefnprsuz]{1,3}| ?\[[a-z]{1,2}\]| ?\([a-z]\)| ?[*†‡#]{1,3})"
_GAP = f"[{SPACES}]*"
ACCOUNTING_ZERO = f"^(?:{CURRENCY}{_GAP}-|-{_GAP}{CURRENCY})$"  # how a spreadsheet shows $0


def number_pattern(decimal: str) -> str:
    """Digits with the signs, currency, unit and flag that may stand around them."""
    digits = _digits_pattern(decimal)
    before = f"(?:{CURRENCY}{_GAP})?"
    after = f"(?:{_GAP}(?:[%‰]|{CURRENCY}|{UNIT}))?"
    signed = f"(?:[-+−–]{_GAP}{before}|{before}[-+−–]?){digits}{after}"
    accounting = rf"{before}\({before}{digits}{after}\)|{before}{digits}-{after}"
    revised = rf"-?\d+[{decimal}]\d+[pr]"  # after a whole number, the letter may be part of a code
    return f"^(?:{signed}|{accounting}|{revised}){FLAG}?$"


def _digits_pattern(decimal: str) -> str:
    """A number's digits with this decimal mark, grouped in thousands (or lakhs) or not."""
    group = f"[{SPACES}'’{',' if decimal == '.' else '.'}]"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if decimal == "." else ""
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+{lakhs})"
    bare_point = r"|\d+\." if decimal == "." else ""
    return rf"(?:{whole}(?:[{decimal}]\d+)?|[{decimal}]\d+{bare_point})(?:[eE][-+]?\d+)?"


INFINITY = "^[-+]?(?:[iI]nf|INF|[iI]nfinity)$"
_NUMBER = re.compile("|".join([*map(number_pattern, ".,"), INFINITY, ACCOUNTING_ZERO]))

_MONTH = r"[A-Za-zÀ-ÿ]{3,10}\.?"
DATE = (
    r"^(?:[A-Za-z]{3,9},? )??"  # a weekday
    rf"(?P<a>\d{{1,4}}|{_MONTH})(?:st|nd|rd|th)?(?P<between>[-/. ]|\. | de |年)"
    rf"(?P<b>\d{{1,2}}|{_MONTH})(?:st|nd|rd|th)?(?:[-/. ]|[.,] | de |月)(?P<c>\d{{1,4}})日?"
    r"(?:(?:T|,? +| at )(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r" ?(?P<half>[AaPp][Mm])? ?(?:Z|UTC|[A-Z]{2,3}T)?(?P<zone>[-+]\d\d?(?::?\d\d)?)?)?$"
)
COMPACT_DATE = r"^(\d\d)([A-Za-z]{3})(\d{4})$"  # 31JAN2024
_DATE = re.compile(rf"(?![\d.]*\d [\d. ]+$){DATE}|{COMPACT_DATE}")  # but not "1.5 20"
# 2:10:00, 4:15, 1:02.5, 2:30 PM, and the "1 day, 0:10:00" of Python and pandas.
CLOCK = (
    r"^(?:(?P<days>-?\d{1,9}) days?,? )?[-+−]?(?P<first>\d{1,6}):(?P<second>[0-5]\d(?:[.,]\d+)?)"
    rf"(?::(?P<third>[0-5]\d(?:[.,]\d+)?))?(?:[{SPACES}]?(?P<half>[AaPp])\.?[Mm]\.?)?$"
)
_AMOUNT = r"\d{1,9}(?:[.,]\d+)?"
# 1h 30min, 2 days 4 hours, and ISO's PT1H30M.
SPELLED_DURATION = (
    rf"(?i)^-?P?(?:(?P<days>{_AMOUNT}) ?d(?:ays?)?,? ?)?T?"
    rf"(?:(?P<hours>{_AMOUNT}) ?h(?:(?:ou)?rs?)?,? ?)?"
    rf"(?:(?P<minutes>{_AMOUNT}) ?m(?:in(?:ute)?s?)?,? ?)?"
    rf"(?:(?P<seconds>{_AMOUNT}) ?s(?:ec(?:ond)?s?)?)?$"
)
# One part alone, such as "3 days" or "2D", is more often a level or a code.
_SEVERAL_PARTS = re.compile(r"-?P(\d+D)?T\d|\d+ ?[a-z]+,? ?\d")
_LONGEST_VALUE = 60
_BLOCK = 100_000


def cell_type(cell: str) -> CellType:
    return "text" if len(cell) > _LONGEST_VALUE else _type_of_short(cell)


@lru_cache(maxsize=8192)  # finding the layout asks about each cell several times
def _type_of_short(cell: str) -> CellType:
    if not cell:
        return "blank"
    digits = cell.removeprefix("-").replace(".", "", 1)
    if (digits.isascii() and digits.isdigit()) or _NUMBER.match(cell):
        return "number"
    if is_marker(cell):
        return "marker"
    if cell.lower() in TRUTH_WORDS or cell.lower() in ("yes", "no"):
        return "yes_no"
    if re.match(CLOCK, cell) or (_SEVERAL_PARTS.match(cell) and re.match(SPELLED_DURATION, cell)):
        return "duration"
    return "date" if _DATE.match(cell) else "text"


def is_marker(cell: str) -> bool:
    """Whether this would mean "no value" among numbers."""
    return cell.lower() in MARKER_WORDS or bool(_MARKER.fullmatch(cell))


@lru_cache(maxsize=16)
def sample_positions(count: int, most: int) -> np.ndarray:
    """Up to `most` sorted positions among `count`, evenly spread and the same on every call.

    Steps of the golden ratio never fall in time with a pattern that repeats every few rows.
    """
    if count <= most:
        return np.arange(count)
    return np.unique((np.arange(most) * 0.6180339887498949 % 1 * count).astype(np.int64))


def contiguous(cells: Cells) -> Cells:
    """A chunked array as a single one, which has one buffer of bytes."""
    if not isinstance(cells, pa.ChunkedArray):
        return cells
    return cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()


def offsets_and_bytes(cells: Cells) -> tuple[np.ndarray, np.ndarray]:
    """Where each cell of one array starts (and the last ends), and the cells' bytes in a row.

    Looking at these is many times quicker than any Arrow kernel that goes cell by cell.
    """
    _, offsets, content = cells.buffers()
    ends = np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset)
    codes = np.frombuffer(content or b"", np.uint8)[ends[0] : ends[-1]]
    return ends - ends[0] if ends[0] else ends, codes


def any_contains(cells: Cells, characters: str) -> bool:
    """Whether any cell has any of these characters."""
    codes, wanted = offsets_and_bytes(cells)[1], [character.encode() for character in characters]
    # In blocks that stay in the cache, and overlap by a character.
    blocks = (codes[at : at + _BLOCK + 3].tobytes() for at in range(0, len(codes), _BLOCK))
    return any(character in block for block in blocks for character in wanted)


def to_flags(mask: Any) -> Flags:
    """An Arrow mask as NumPy flags, false where it is null."""
    complete = pc.fill_null(mask, False) if mask.null_count else mask
    return np.asarray(complete.to_numpy(zero_copy_only=False), dtype=bool)


def matches(cells: Cells, pattern: str) -> Flags:
    return to_flags(pc.match_substring_regex(cells, pattern))


def first_match(cells: Cells, pattern: str) -> str | None:
    """The first cell that matches. An early one spares the scan of the whole column."""
    for cell in cells[:16].to_pylist():
        if cell and re.search(pattern, cell, re.ASCII):
            return str(cell)
    found = matches(cells, pattern)
    return str(cells[int(found.argmax())].as_py()) if found.any() else None


def null_markers(cells: Cells, markers: list[str]) -> Cells:
    """The cells with nulls for these missing-value markers.

    No marker ends in a digit, so a look at each cell's last byte rules most cells out.
    """
    ends, codes = offsets_and_bytes(cells)
    lengths = ends[1:] - ends[:-1]
    suspects = lengths == 0
    if len(codes) and markers != [""]:
        # Without letters, a marker is a dash, a dot or two of them.
        rows = np.flatnonzero(lengths <= 2) if codes.max() <= ord("9") else slice(None)
        suspects[rows] |= codes[ends[1:][rows] - 1] - np.uint8(ord("0")) > 9
        if suspects.any():
            suspects[suspects] = to_flags(pc.is_in(cells.filter(suspects), pa.array(markers)))
    if not suspects.any():
        return cells
    # Only the bits that mark nulls are new, where `null_where` would copy all the text.
    valid = np.r_[np.zeros(cells.offset, bool), ~suspects & to_flags(cells.is_valid())]
    buffers = [pa.py_buffer(np.packbits(valid, bitorder="little")), *cells.buffers()[1:]]
    return pa.Array.from_buffers(cells.type, len(cells), buffers, -1, cells.offset)


def null_where(cells: Cells, mask: Flags) -> Cells:
    return pc.if_else(mask, pa.scalar(None, cells.type), cells) if mask.any() else cells
