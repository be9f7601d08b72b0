"""A column of text as dates, in the usual spellings.

By hand, since pandas and Arrow take one format at a time and only English names of months.
"""

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.arrays import Floats
from dscore.table.inference.vocabulary import MONTHS
from dscore.table.reading.cells import (
    COMPACT_DATE,
    DATE,
    Cells,
    first_match,
    matches,
    null_where,
    to_flags,
)

_MONTH_NUMBERS = {
    name[:length]: number
    for number, names in enumerate(MONTHS, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_SPREADSHEET_DAY_ZERO = np.datetime64("1899-12-30", "s")
_LAST_SHORT_YEAR = 68  # as in POSIX, 68 is 2068 and 69 is 1969
_NEAR_FUTURE = 15  # years


@dataclass(frozen=True)
class Dates:
    values: np.ndarray  # NaT where there was no date
    order: str | None = None  # the order that some cell proves
    undecided: str | None = None  # a cell such as "01/02/2024", if no cell proves an order
    far_ahead: tuple[str, int] | None = None  # a cell such as "13/03/55" and its year, if unsettled


def read_dates(cells: Cells, order: str | None, short_years: str | None = None) -> Dates:
    """Times in several zones become UTC; in one zone they keep their clock time."""
    if (standard := _cast(cells)) is not None:
        return Dates(standard)
    encoded = pc.dictionary_encode(cells)
    codes = pc.fill_null(encoded.indices, -1).to_numpy()
    spellings = encoded.dictionary
    if first_match(spellings[:100], COMPACT_DATE):
        spellings = pc.replace_substring_regex(spellings, COMPACT_DATE, r"\1 \2 \3")
    parts = pc.extract_regex(spellings, DATE)
    years, digits = _field(parts, "c")
    years[(digits != 2) | (_field(parts, "a")[1] == 4)] = np.nan
    this_year = date.today().year % 100
    far = np.flatnonzero((years > this_year + _NEAR_FUTURE) & (years <= _LAST_SHORT_YEAR))
    if not short_years and len(far) and (years > _LAST_SHORT_YEAR).any():
        short_years = "past"  # 55 beside 75
    far_ahead = (
        None
        if short_years or not len(far)
        else (encoded.dictionary[far[0]].as_py(), int(years[far[0]]))
    )
    day_first, month_first = _days(parts, this_year if short_years == "past" else _LAST_SHORT_YEAR)
    only_day = np.count_nonzero(np.isnat(month_first) & ~np.isnat(day_first))
    only_month = np.count_nonzero(np.isnat(day_first) & ~np.isnat(month_first))
    differ = np.flatnonzero(
        ~np.isnat(day_first) & ~np.isnat(month_first) & (day_first != month_first)
    )
    if not (only_day or only_month or len(differ)):
        order = None
    elif order is None and only_day != only_month:
        order = "day_first" if only_day > only_month else "month_first"
    elif order is None and len(differ) and parts[int(differ[0])]["between"].as_py()[0] == ".":
        order = "day_first"  # nobody writes the month first with dots
    moments = (month_first if order == "month_first" else day_first) + _time_of_day(parts)
    values = np.append(moments, np.datetime64("NaT", "us"))[codes]
    if order is None and len(differ):
        return Dates(values, undecided=encoded.dictionary[int(differ[0])].as_py())
    return Dates(values, order, far_ahead=far_ahead)


def numbers_as_dates(cells: Cells) -> Cells:
    """20240131 and a spreadsheet's day numbers, spelled as dates. Other cells stay as they are."""
    is_day = matches(cells, r"^[1-7]\d{4}(\.\d+)?$")
    seconds = np.rint(86_400 * _number(null_where(cells, ~is_day)))
    moments = pa.array(_SPREADSHEET_DAY_ZERO + seconds.astype("m8[s]"))
    dashed = pc.replace_substring_regex(cells, r"^([12]\d{3})(\d\d)(\d\d)$", r"\1-\2-\3")
    return pc.if_else(is_day, pc.cast(moments, pa.string()), dashed)


def _cast(cells: Cells) -> np.ndarray | None:
    """ISO dates with no zone, or None. A failing cast is slow, so try a few first."""
    try:
        pc.cast(cells[:200], pa.timestamp("us"))
        values = np.array(pc.cast(cells, pa.timestamp("us")).to_numpy(zero_copy_only=False))
    except pa.ArrowInvalid:
        return None
    return None if first_match(cells, "^0000") else values


def _days(parts: Any, last_short_year: int) -> tuple[np.ndarray, np.ndarray]:
    """Each date read day first and month first. A leading year or a month's name allows one way."""
    (a, a_digits), (b, b_digits), (c, c_digits) = (_field(parts, name) for name in "abc")
    year_first = a_digits == 4
    dotted = to_flags(pc.equal(pc.struct_field(parts, "between"), "."))
    is_version = dotted & (a_digits * b_digits > 0) & (a_digits + b_digits < 4)  # 1.2.10
    century = np.where(c > last_short_year, 1900, 2000)
    year = np.select([c_digits == 4, (c_digits == 2) & ~is_version], [c, c + century], np.nan)
    year, day = np.where(year_first, a, year), np.where(year_first, c, a)
    day_first = _compose(year, b, day)
    month_first = _compose(year, a, b)
    return (
        np.where(a_digits == 0, month_first, day_first),
        np.where(year_first | (b_digits == 0), day_first, month_first),
    )


def _field(parts: Any, name: str) -> tuple[Floats, np.ndarray]:
    """A part's number, and how many digits it had: none for the name of a month."""
    encoded = pc.dictionary_encode(pc.struct_field(parts, name))
    texts = encoded.dictionary.to_pylist()
    numbers = [
        int(t) if t.isdigit() else _MONTH_NUMBERS.get(t.lower().rstrip("."), np.nan) for t in texts
    ]
    digits = [len(text) * text.isdigit() for text in texts]
    codes = pc.fill_null(encoded.indices, -1).to_numpy()
    return np.array([*numbers, np.nan])[codes], np.array([*digits, 0])[codes]


def _compose(year: Floats, month: Floats, day: Floats) -> np.ndarray:
    valid = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, (year - 1970) * 12 + month - 1, 0).astype(np.int64).astype("M8[M]")
    days = months.astype("M8[D]") + np.where(valid, day - 1, 0).astype(np.int64)
    return np.where(valid & (days.astype("M8[M]") == months), days, np.datetime64("NaT", "D"))


def _time_of_day(parts: Any) -> np.ndarray:
    hour, minute, second = (
        _number(pc.struct_field(parts, n)) for n in ("hour", "minute", "second")
    )
    half = pc.utf8_lower(pc.struct_field(parts, "half"))
    morning, afternoon = to_flags(pc.equal(half, "am")), to_flags(pc.equal(half, "pm"))
    valid = (hour <= 24) & (minute < 60) & (second < 61)
    hour = np.where(morning | afternoon, hour % 12 + 12 * afternoon, hour)
    zone = pc.replace_substring(pc.struct_field(parts, "zone"), ":", "")
    offset = _number(zone)  # +0530 is five and a half hours, and +05 is five
    offset = np.where(to_flags(pc.less(pc.binary_length(zone), 4)), 100 * offset, offset)
    minutes_ahead = np.trunc(offset / 100) * 60 + np.fmod(offset, 100)
    if len(np.unique(minutes_ahead[to_flags(pc.is_valid(parts))])) > 1:
        minute = minute - minutes_ahead
    microseconds = np.rint((3600 * hour + 60 * minute + second) * 1e6).astype(np.int64)
    return np.where(valid, microseconds.astype("m8[us]"), np.timedelta64("NaT", "us"))


def _number(texts: Cells) -> Floats:
    digits = pc.replace_substring(null_where(texts, to_flags(pc.equal(texts, ""))), ",", ".")
    return np.asarray(pc.fill_null(pc.cast(digits, pa.float64()), 0).to_numpy())
