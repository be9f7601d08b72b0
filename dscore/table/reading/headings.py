"""Whether one row reads as names, as an explanation of names, or as data."""

import re
from itertools import pairwise

from dscore.table.reading.body import Body, fill
from dscore.table.reading.cells import CURRENCY, UNIT, cell_type
from dscore.table.reading.grid import Row
from dscore.table.reading.totals import ONLY_TOTAL

_RULE = re.compile(r"[-=_+]{2,}|:-+:?|-+:|")
# A unit, a type or a machine's tag: what stands under a name to explain it.
_ANNOTATION = re.compile(
    rf"{UNIT}|{CURRENCY}|[%‰]|[(\[{{<].*[)\]}}>]|:?-{{2,}}:?"
    r"|(?i:units?|years|days|percent|string|numeric|integer|int|float|(open-ended )?response"
    r"|double|real|bool(ean)?|categorical|continuous|discrete)"
)
_YEAR = re.compile(r"(1[89]|2[01])\d\d")
_FIELD_FORMAT = re.compile(r"\d+[a-z]")  # a width and a type, such as 15s
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+|https?://\S+")
_BOUND = re.compile("[<>≤≥]")


def is_heading(row: Row, body: Body) -> bool:
    votes = body.votes(row)
    return votes.foreign > votes.native or has_years(row, body)


def has_years(row: Row, body: Body) -> bool:
    """Whether the row names its columns by years or dates, over numbers that are neither."""
    filled = [i for i, cell in enumerate(row) if cell and body.looks[i] == "number"]
    years = [i for i in filled if _YEAR.fullmatch(row[i]) or cell_type(row[i]) == "date"]
    if len(years) < max(1, 0.6 * len(filled)):
        return False
    below = [other[i] for other in body.rows if other != row for i in years if other[i]]
    like_years = sum(bool(_YEAR.fullmatch(cell)) for cell in below)
    return like_years < 0.3 * len(below) if len(years) > 1 else len(below) > 2 and not like_years


def is_annotation(row: Row) -> bool:
    return 2 * sum(bool(_ANNOTATION.fullmatch(cell[:200])) for cell in row) > fill(row)


def numbers_are_names(row: Row, body: Body) -> bool:
    """Whether a first row of mostly numbers is names: doses, say, or column numbers."""
    if body.votes(row).foreign or _lacks_label(row, body):
        return True
    others = [other for other in body.rows if other != row]
    if not _steps(row, body) or 4 * sum(bool(_steps(r, body)) for r in others) >= len(others):
        return False
    steps = _steps(row, body)
    names_the_labels = "text" in body.looks and not body.level_votes(row).native
    return len(set(steps)) == 1 or len(steps) > 5 or names_the_labels


def words_are_values(row: Row, body: Body) -> bool:
    """Whether the first row of a table of words is data: its words come back as levels."""
    others = [other for other in body.rows if other != row]
    columns = [[other[i] for other in others if other[i]] for i in range(len(row))]
    levels = sum(
        1 < below.count(cell) < len(below) for cell, below in zip(row, columns, strict=True)
    )
    if any(_is_one_more(cell, below) for cell, below in zip(row, columns, strict=True)):
        return True
    return 2 * levels >= fill(row) and not body.level_votes(row).foreign


def _is_one_more(cell: str, below: list[str]) -> bool:
    """Whether a cell is an address above addresses, or a code such as P001 above P002 and P003."""
    if len(below) < 2:
        return False
    if all(_ADDRESS.fullmatch(text[:200]) for text in (cell, *below)):
        return True
    shapes = {re.sub(r"\d", "0", text) for text in (cell, *below)}
    return len(shapes) == 1 and "00" in min(shapes)


def is_extra_header(row: Row, names: Row, body: Body) -> bool:
    """Whether a row under the names holds units, questions or the like. In doubt it is data."""
    if all(map(_RULE.fullmatch, row)):
        return fill(row) >= fill(names) or len(row[0]) > 5
    if has_years(row, body):
        return len(set(names) - {""}) < fill(row) or row[0] == names[0] != ""
    typed, levels = body.votes(row), body.level_votes(row)
    # A survey lists the choices of one question under it, where respondents have their number.
    fills_gaps = any(cell and not name for cell, name in zip(row, names, strict=True))
    if fills_gaps and _lacks_label(row, body) and not typed.native:
        return True
    if typed.foreign and fill(row) > 2 and all(map(_FIELD_FORMAT.fullmatch, filter(None, row))):
        return True
    if typed.native or levels.native or row in body.rows:
        return False
    if typed.foreign and (
        is_annotation(row) or _lacks_label(row, body) or fill(row) == 1 < body.fill
    ):
        return True
    # Units such as [m], or - for none, would elsewhere be codes for a missing value.
    is_units = all(cell.startswith("[") or (cell == "-" and not row[0]) for cell in row if cell)
    if body.typed_columns and is_units and any(row):
        return True
    # A word that stands in for numbers further down too, or a bound such as "<0.5", is data.
    elsewhere = {cell for other in body.rows for cell in other}
    words = {
        cell
        for cell, usual in zip(row, body.looks, strict=True)
        if usual != "text"
        and cell_type(cell) == "text"
        and cell not in elsewhere
        and not _BOUND.match(cell)
    }
    return len(words) + levels.foreign >= 2


def is_opening_total(row: Row, names: Row) -> bool:
    """Some reports open with their total, and label it beyond the last column."""
    return not row[0] and not names[-1] and bool(ONLY_TOTAL.fullmatch(row[-1]))


def _lacks_label(row: Row, body: Body) -> bool:
    return not row[0] and all(other[0] for other in body.rows if other != row)


def _steps(row: Row, body: Body) -> list[float]:
    """The steps between the row's numbers, if there are three or more and they keep rising."""
    cells = [cell for cell, usual in zip(row, body.looks, strict=True) if usual == "number"]
    numbers = [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"-?\d+([.,]\d+)?", c)]
    steps = [round(later - earlier, 9) for earlier, later in pairwise(numbers)]
    return steps if len(steps) > 1 and min(steps) > 0 else []
