"""The functions on text, dates and durations."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.table.columns import SECONDS_IN
from dscore.table.expressions.values import (
    DATE,
    DURATION,
    NUMBER,
    TEXT,
    Value,
    as_array,
    as_date,
    as_duration,
    as_levels,
    as_text,
    constant_text,
    from_microseconds,
    microseconds,
    whole_number,
)
from dscore.table.expressions.windows import Window
from dscore.table.inference import vocabulary

_PERIODS = ("minute", "hour", "day", "week", "month", "quarter", "year")
_WEEKDAYS, _MONTHS = (
    [spellings.split("|")[0].title() for spellings in sequence.split(", ")]
    for sequence in vocabulary.SEQUENCES[:2]
)


def join(*texts: Value) -> Value:
    lengths = [pc.utf8_length(text) for text in texts]
    check_limit("cell_length", sum(pc.max(length).as_py() or 0 for length in lengths))
    rows = max((len(text) for text in texts if not isinstance(text, pa.Scalar)), default=1)
    check_limit("table_mb", rows * sum(pc.mean(n).as_py() or 0 for n in lengths) / MEGABYTE)
    return pc.binary_join_element_wise(*texts, pa.scalar("", TEXT))


def contains(text: Value, part: Value) -> Value:
    wanted = constant_text(pc.utf8_lower(part), 'contains(title, "manager")')
    return pc.match_substring(pc.utf8_lower(text), wanted)


def split(window: Window, text: Value, separator: Value, place: Value) -> Value:
    """The part at `place`, from 1, or from -1 at the end. A part that is not there is blank."""
    between = constant_text(separator, 'split(name, ",", 1)')
    number = whole_number(place, "The part to take", -1_000, 1_000)
    if not between or not number:
        raise InputError('split needs a separator and a part from 1, as in split(name, ",", 1).')
    parts = pc.split_pattern(as_array(as_text(text), len(window.groups)), between)
    there = pc.greater_equal(pc.list_value_length(parts), abs(number))
    places = (
        pc.add(parts.offsets[:-1], number - 1) if number > 0 else pc.add(parts.offsets[1:], number)
    )
    return trim(parts.values.take(pc.if_else(there, places, None)))


def replace(text: Value, old: Value, new: Value) -> Value:
    before, after = (constant_text(each, 'replace(price, "$", "")') for each in (old, new))
    if not before:
        raise InputError("replace needs some text to look for.")
    growth = pc.multiply(pc.count_substring(text, before), len(after) - len(before))
    lengths = pc.add(pc.utf8_length(text), growth)
    check_limit("cell_length", pc.max(lengths).as_py() or 0)
    check_limit("table_mb", (pc.sum(lengths).as_py() or 0) / MEGABYTE)
    return _blank_if_empty(pc.replace_substring(text, before, after))


def trim(text: Value) -> Value:
    return _blank_if_empty(pc.utf8_trim_whitespace(text))


def weekday(dates: Value) -> Value:
    return pc.day_of_week(dates, count_from_zero=False)


def date_part(kernel: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda dates: pc.cast(kernel(as_date(dates)), NUMBER)


def clock_part(kernel: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """Also of a time of day, which is held as the duration since midnight."""
    return lambda time: date_part(kernel)(
        from_microseconds(microseconds(time), DATE) if time.type == DURATION else time
    )


def in_unit(unit: str) -> Callable[[Value], Value]:
    return lambda duration: pc.divide(microseconds(as_duration(duration)), SECONDS_IN[unit] * 1e6)


def weekday_name(window: Window, dates: Value) -> Value:
    return _named(weekday(as_array(as_date(dates), len(window.groups))), _WEEKDAYS)


def month_name(window: Window, dates: Value) -> Value:
    return _named(pc.month(as_array(as_date(dates), len(window.groups))), _MONTHS)


def start_of(dates: Value, period: Value) -> Value:
    """Weeks start on Monday."""
    unit = constant_text(period, 'start_of(date, "month")').lower()
    if unit not in _PERIODS:
        raise InputError(f"start_of takes one of {', '.join(_PERIODS)}, not {unit!r:.40}.")
    return pc.floor_temporal(as_date(dates), unit=unit)


def _named(numbers: Value, names: list[str]) -> Value:
    return as_levels(pc.subtract(numbers, 1), names, ordered=False)


def _blank_if_empty(text: Value) -> Value:
    return pc.if_else(pc.equal(text, ""), pa.scalar(None, TEXT), text)
