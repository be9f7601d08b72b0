"""The dates and durations of SPSS, Stata and SAS, which are numbers with a display format."""

import re

import numpy as np

from dscore.core.arrays import Floats
from dscore.table.reading.durations import as_timedeltas

_DAY_ZERO = {"SPSS": "1582-10-14", "Stata": "1960-01-01", "SAS": "1960-01-01"}
_FIRST_DAY, _LAST_DAY = np.datetime64("0001-01-01", "us"), np.datetime64("9999-12-31T23:59:59")
_SECONDS_IN = {"days": 86_400, "seconds": 1, "milliseconds": 0.001}
_MONTHS_IN = {"months": 1, "quarters": 3, "half-years": 6}

# For each program: the formats' pattern, what they show, and what the number counts.
_FORMATS = {
    "SPSS": [
        (r"[DM]?TIME", "duration", "seconds"),
        (r"[AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR", "date", "seconds"),
    ],
    "Stata": [
        (r"%-?t[cC]_*[Hh][^DdYyNnCc]*", "clock", "milliseconds"),
        (r"%-?t[cC].*", "date", "milliseconds"),
        (r"%-?t?d.*", "date", "days"),
        (r"%-?tw.*", "date", "weeks"),
        (r"%-?tm.*", "date", "months"),
        (r"%-?tq.*", "date", "quarters"),
        (r"%-?th.*", "date", "half-years"),
    ],
    "SAS": [
        (r"TIME(AMPM)?|HHMM|MMSS|HOUR|(E|B|IS)8601(TM|LZ|TZ)|NLTIME", "duration", "seconds"),
        (r"TOD", "clock", "seconds"),
        (
            r"DATETIME|DATEAMPM|MDYAMPM|DT[A-Z]+|NLDATM[A-Z]*|EURDFDT|(E|B|IS)8601(D[TNXZ]|LX)",
            "date",
            "seconds",
        ),
        (
            r"DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN|YEAR"
            r"|(WEEK|WORD)DAT[EX]|NLDATE[A-Z]*|EURDF(DD|DE|MY|WDX|WKX)|(E|B|IS)8601DA",
            "date",
            "days",
        ),
    ],
}


def as_times(numbers: Floats, program: str, display_format: str) -> np.ndarray | None:
    """None if the format is that of a plain number, or if some number is beyond any calendar."""
    name = display_format if program == "Stata" else display_format.upper().rstrip("0123456789.")
    for pattern, shown, unit in _FORMATS[program]:
        if re.fullmatch(pattern, name):
            times = _convert(numbers, shown, unit, np.datetime64(_DAY_ZERO[program], "us"))
            return times if np.array_equal(np.isnat(times), np.isnan(numbers)) else None
    return None


def _convert(numbers: Floats, shown: str, unit: str, zero: np.datetime64) -> np.ndarray:
    if unit not in _SECONDS_IN:
        numbers, unit = _days_until_period(numbers, unit), "days"
    seconds = numbers * _SECONDS_IN[unit]
    if shown != "date":
        return as_timedeltas(seconds % 86_400 if shown == "clock" else seconds)
    # Counted from 1582, a double is exact to about two microseconds, so round those off.
    whole = np.floor(seconds)
    moments = zero + as_timedeltas(whole) + as_timedeltas((seconds - whole).round(5))
    return np.where(
        (moments >= _FIRST_DAY) & (moments <= _LAST_DAY), moments, np.datetime64("NaT", "us")
    )


def _days_until_period(numbers: Floats, unit: str) -> Floats:
    """From 1960 to the start of each of Stata's periods. Its years have 52 weeks."""
    periods = np.floor(np.where(abs(numbers) < 1e6, numbers, np.nan))
    months = 12 * np.floor(periods / 52) if unit == "weeks" else periods * _MONTHS_IN[unit]
    starts = (np.datetime64("1960-01") + months.astype("m8[M]")).astype("M8[D]")
    days = (starts - np.datetime64("1960-01-01")) / np.timedelta64(1, "D")
    return np.asarray(days + 7 * (periods % 52) if unit == "weeks" else days)
