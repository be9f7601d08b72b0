"""Lengths of time and times of day, as `timedelta64`. A time of day is the time since midnight.

By hand, since `pandas.to_timedelta` knows neither 4:15 nor 2:30 PM, and is slow on text.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.arrays import Flags, Floats
from dscore.table.columns import SECONDS_IN
from dscore.table.inference.vocabulary import CLOCK_NAME, HOURS_NAME, LENGTH_NAME, MINUTES_NAME
from dscore.table.reading.cells import CLOCK, SPELLED_DURATION, Cells, matches, to_flags
from dscore.table.reading.report import Question

_LONGEST = 9e12  # seconds; about all that 64 bits of microseconds can hold


@dataclass(frozen=True)
class Durations:
    values: np.ndarray  # NaT where there was no duration
    undecided: str | None = None  # a cell such as "4:15", if nothing settles what it means


def read_durations(name: str, cells: Cells, short_form: str | None) -> Durations | None:
    """None if the colons are those of ratios or scores, as in 1:80."""
    encoded = pc.dictionary_encode(cells)
    spellings = encoded.dictionary
    parts = pc.extract_regex(spellings, CLOCK)
    is_clock = to_flags(pc.is_valid(parts))
    if (matches(spellings, r"^\d+:\d+$") & ~is_clock).any():
        return None
    first, second, third, days = (_number(parts, n) for n in ("first", "second", "third", "days"))
    half = pc.utf8_lower(pc.struct_field(parts, "half"))
    morning, afternoon = (to_flags(pc.equal(half, letter)) for letter in "ap")
    first = np.where(morning | afternoon, first % 12 + 12 * afternoon, first)
    has_two_parts = is_clock & ~_given(parts, "third")
    has_fraction = has_two_parts & matches(spellings, r"\d[.,]\d")
    is_short = has_two_parts & ~(has_fraction | morning | afternoon | _given(parts, "days"))
    if is_short.any() and not short_form:
        short_form = "minutes_seconds" if has_fraction.any() else None
        short_form = "hours_minutes" if (morning | afternoon).any() else short_form
        short_form = short_form or _likely_form(name, spellings.filter(is_short), first[is_short])
    in_minutes = has_fraction | (is_short & (short_form == "minutes_seconds"))
    seconds = np.where(in_minutes, 60 * first + second, 3_600 * first + 60 * second + third)
    seconds = 86_400 * days + np.where(matches(spellings, r"^[-−][\d:.,]+$"), -seconds, seconds)
    if not is_clock.all():
        seconds = np.where(is_clock, seconds, _spelled_seconds(spellings))
    values = as_timedeltas(np.append(seconds, np.nan))[pc.fill_null(encoded.indices, -1).to_numpy()]
    if short_form or not is_short.any():
        return Durations(values)
    return Durations(values, spellings[int(is_short.argmax())].as_py())


def as_timedeltas(seconds: Floats) -> np.ndarray:
    return np.rint(np.where(abs(seconds) < _LONGEST, seconds, np.nan) * 1e6).astype("m8[us]")


def ask_short_form(column: str, example: str) -> Question:
    first, second = map(int, re.findall(r"\d+", example))
    choices = {
        "hours_minutes": f"{first} h {second} min",
        "minutes_seconds": f"{first} min {second} s",
    }
    return Question(column, example, "durations", choices)


def _likely_form(name: str, cells: Cells, first: Floats) -> str | None:
    """What the name says, or else a clock, if the cells run as 08:30 and 17:45 do."""
    if MINUTES_NAME.search(name):
        return "minutes_seconds"
    if first.max() > 24:
        return "hours_minutes" if HOURS_NAME.search(name) else None
    if HOURS_NAME.search(name):
        return "hours_minutes"
    spans_a_day = first.min() < 10 and first.max() > 12 and matches(cells, r"^\d\d:").all()
    is_clock = not LENGTH_NAME.search(name) and (CLOCK_NAME.search(name) or spans_a_day)
    return "hours_minutes" if is_clock else None


def _spelled_seconds(spellings: Cells) -> Floats:
    """Of cells such as "1h 30min" and "PT1H30M"; NaN for any other."""
    parts = pc.extract_regex(spellings, SPELLED_DURATION)
    seconds = sum(size * _number(parts, unit) for unit, size in SECONDS_IN.items())
    is_spelled = np.any([_given(parts, unit) for unit in SECONDS_IN], axis=0)
    return np.where(is_spelled, np.where(matches(spellings, "^-"), -1, 1) * seconds, np.nan)


def _given(parts: Any, name: str) -> Flags:
    return to_flags(pc.not_equal(pc.struct_field(parts, name), ""))


def _number(parts: Any, name: str) -> Floats:
    """0 where the part is absent."""
    digits = pc.if_else(_given(parts, name), pc.struct_field(parts, name), "0")
    return np.asarray(pc.replace_substring(digits, ",", ".").cast(pa.float64()).to_numpy())
