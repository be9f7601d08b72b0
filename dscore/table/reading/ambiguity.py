"""Settling "1,250" and "01/02/2024" from the rest of the file, or else asking."""

import re
from datetime import date

import numpy as np

from dscore.table.reading.cells import Cells, first_match, matches
from dscore.table.reading.numbers import AMBIGUOUS_NUMBER
from dscore.table.reading.report import Question

_MANY = 12  # this many cells that all have three digits after the mark are no accident


def settle_decimal(
    mark: str, undecided: list[Cells], proven: set[str], separator: str | None
) -> str | None:
    """The decimal mark for the columns in which `mark` always stands before three digits."""
    other = "," if mark == "." else "."
    if mark == "." and (separator is None or "." in proven):  # a workbook's own numbers
        return "."
    if len(proven) == 1:
        return min(proven)
    if proven:
        return None

    def occurs(pattern: str) -> bool:
        return any(first_match(cells, pattern) for cells in undecided)

    if occurs("[$£¥₹]"):
        return "."
    if occurs(r"^[^\d]*\d{4,}[^\d.,]*$"):  # thousands are not grouped, so the mark is no group
        return mark
    if mark == "." and separator == ",":
        return "."
    many = sum(np.count_nonzero(matches(cells, AMBIGUOUS_NUMBER)) for cells in undecided) >= _MANY
    # 776 beside 6,718: decimals are either padded (776,000) or trimmed (some 6,7), never this.
    grouped = occurs(r"^[^\d]*[1-9]\d\d[^\d.,]*$") or (many and occurs(r"^[^\d]*[1-9]\d?[^\d.,]*$"))
    if mark == "." and separator != ";":
        return None if grouped else "."
    if grouped:
        return other
    return {",,": ".", ",;": ","}.get(f"{mark}{separator}") if many else None


def settle_order(proven: set[str], decimal: str | None) -> str | None:
    if len(proven) == 1:
        return min(proven)
    # No country that writes a decimal comma puts the month first.
    return "day_first" if not proven and decimal == "," else None


def ask_decimal(column: str, example: str) -> Question:
    whole, mark, fraction = re.findall(r"(\d+)([.,])(\d{3})", example)[0]
    small, large = f"{whole}.{fraction.rstrip('0') or 0}", whole + fraction
    choices = {".": small, ",": large} if mark == "." else {".": large, ",": small}
    return Question(column, example, "decimal", choices)


def ask_order(column: str, example: str) -> Question:
    first, second = (int(part) for part in re.findall(r"\d+", example)[:2])
    choices = {
        "day_first": f"{first} {date(2000, second, 1):%B}",
        "month_first": f"{second} {date(2000, first, 1):%B}",
    }
    return Question(column, example, "date_order", choices)


def ask_century(column: str, example: str, year: int) -> Question:
    choices = {"past": str(1900 + year), "future": str(2000 + year)}
    return Question(column, example, "short_years", choices)
