"""Where the column names are, and where the data start."""

import re
from dataclasses import dataclass
from itertools import pairwise

from dscore.table.reading.body import Body, fill, is_comment
from dscore.table.reading.cells import CURRENCY, UNIT, look
from dscore.table.reading.grid import Grid, Row

_SEARCHED_ROWS = 600
_MOST_EXTRA_ROWS = 4
# A unit, a type, a ruled line or a machine's tag: what stands under a name to explain it.
_ANNOTATION = re.compile(
    rf"{UNIT}|{CURRENCY}|[%‰]|[(\[{{<].*[)\]}}>]|:?[-=_]{{3,}}:?|(?i:units?|years?|days?|number"
    r"|percent|count|string|text|numeric|integer|int|float|double|(open-ended )?response)"
)
_YEAR = re.compile(r"(1[89]|2[01])\d\d")


@dataclass(frozen=True)
class Header:
    """Rows are counted from 0."""

    row: int | None  # the names; None when there are none
    tiers: list[int]  # that row and those around it that may complete the names
    start: int  # the first row of data


def find_header(grid: Grid, body: Body, given: int | None) -> Header:
    """`given` is the user's `header_row`: counted from 1, and 0 for none."""
    if given:
        rows = dict(enumerate(grid.glimpse(range(given - 1, len(grid.filled))[:20]), given - 1))
        start = _after_extra_rows(rows, body, given - 1)
        return Header(given - 1, list(range(given - 1, start)), start)
    head = grid.glimpse(range(min(len(grid.filled), int(grid.used_rows()[0]) + _SEARCHED_ROWS)))
    first = _first_data(head, body)
    names = _first_full(head, body) if first is None else _names_row(head, body, first)
    if given == 0:
        return Header(None, [], names if names is not None else first or 0)
    if names is None:
        return Header(None, [], _with_sparse_rows(head, body, first or 0))
    start = _after_extra_rows(dict(enumerate(head)), body, names)
    return Header(names, list(range(_top_banner(head, names), start)), start)


def _first_full(head: list[Row], body: Body) -> int:
    """In a table of words, the names are the first row about as full as the rest."""
    enough = max(min(2, body.fill), 0.7 * body.fill)
    full = [index for index, row in enumerate(head) if fill(row) >= enough]
    plain = [index for index in full if not is_comment(head[index])]
    if full and plain and plain[0] - full[0] == 1 and fill(head[full[0]]) > 2:
        return full[0]  # a first name such as "#"
    return next(
        iter(plain or full), next(i for i, row in enumerate(head) if any(row) or i == len(head) - 1)
    )


def _first_data(head: list[Row], body: Body) -> int | None:
    """The first row that surely is data, or is names that pass for data, such as years."""
    used = [index for index, row in enumerate(head) if any(row)]
    for place, index in enumerate(used):
        row = head[index]
        if not body.is_data(row) or (is_comment(row) and not is_comment(body.rows[-1])):
            continue
        doubtful = body.votes(row).foreign or fill(row) < body.fill
        following = [head[later] for later in used[place + 1 : place + 4]]
        if doubtful and any(body.is_heading(r) and fill(r) >= fill(row) for r in following):
            continue
        if not _is_setting(head, body, index):
            return index
    return None


def _is_setting(head: list[Row], body: Body, index: int) -> bool:
    """Whether this is a "key, value" row, with a gap and a longer table's names still to come."""
    if fill(head[index]) > 2 and fill(head[index]) >= body.fill:
        return False
    if look(next(filter(None, head[index]))) != "text":
        return False
    for later in range(index + 2, min(len(head), index + 100)):
        if fill(head[later - 1]) < 2 and fill(head[later]) >= body.fill:
            is_new = head[later] not in head[:later] and body.is_heading(head[later])
            if is_new and sum(map(body.is_data, head[later:])) >= later - index - 1:
                return True
    return False


def _names_row(head: list[Row], body: Body, first: int) -> int | None:
    above = _best_above(head, body, first)
    row = head[first]
    if above is not None:
        distinct = len(set(head[above]) - {""})
        complete = fill(head[above]) >= fill(row) - 1 and distinct > fill(row) / 2
        if complete and (any(head[first - 1]) or not _has_years(row, body)):
            return above
    if _has_years(row, body):
        return first
    if above is not None and (fill(head[above]) >= fill(row) / 2 or above < first - 1):
        is_setting = fill(head[above]) < fill(row) - 1 and body.votes(head[above]).foreign < 2
        if not is_setting or above == first - 1 > 0 or body.is_heading(head[above]):
            return above
    return first if _names_among_numbers(row, body) else None


def _best_above(head: list[Row], body: Body, first: int) -> int | None:
    """Of the rows just above the data, the one with the most different words."""
    block: list[int] = []
    for index in reversed(range(first)):
        row = head[index]
        if not any(row) and any(
            fill(head[i]) > body.fill / 2 for i in block if not _annotates(head[i])
        ):
            break
        has_words = body.votes(row).foreign or any(look(cell) == "text" for cell in row)
        if fill(row) >= min(2, body.fill) and has_words:
            block.append(index)
        elif fill(row) == 1 == body.fill - 1 and not row[0] and body.votes(row).foreign:
            block.append(index)  # two columns, the first of them unnamed
    # Two columns of numbers are often below settings of the same width; else extra rows follow.
    nearest_wins = body.fill <= 2 and body.typed_columns >= body.fill

    def merit(index: int) -> tuple[float, ...]:
        row = head[index]
        distinct = len(set(row) - {""})
        votes = body.votes(row)
        return (
            not _annotates(row),
            votes.foreign >= votes.native or _has_years(row, body),
            fill(row) if distinct > 0.6 * fill(row) else distinct,
            not is_comment(row),
            not votes.native or _has_years(row, body),
            index if nearest_wins else -index,
        )

    best = max(block, key=merit, default=None)
    if best is not None and body.fill <= 2 and _is_last_setting(head, body, best, first):
        return None
    return best


def _is_last_setting(head: list[Row], body: Body, index: int, first: int) -> bool:
    """Whether a row is one of many "key, value" rows above two columns that have no names."""
    with_values = [row for row in head[:first] if fill(row) == 2 and body.votes(row).native]
    return (
        bool(with_values)
        and head[index] not in with_values
        and any(row in with_values for row in head[index + 1 : first])
        and body.typed_columns == 2
    )


def _annotates(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    known = sum(bool(_ANNOTATION.fullmatch(cell)) for cell in cells)
    words = sum(cell.lower() in ("year", "day", "count", "number", "text") for cell in cells)
    return known > words and known >= 0.5 * len(cells) and (known > 1 or len(cells) == 1)


def _has_years(row: Row, body: Body) -> bool:
    """Whether the row names its columns by years or dates, over values that are neither."""
    cells = [(cell, i) for i, cell in enumerate(row) if cell and body.looks[i] == "number"]
    years = [(cell, i) for cell, i in cells if _YEAR.fullmatch(cell) or look(cell) == "date"]
    if len(years) < max(1, 0.6 * len(cells)):
        return False
    below = [other[i] for other in body.rows if other != row for _, i in years if other[i]]
    if len(years) == 1 and len(below) < 3:
        return False
    return sum(bool(_YEAR.fullmatch(cell)) for cell in below) < (
        0.3 if len(years) > 1 else 0.01
    ) * len(below)


def _names_among_numbers(row: Row, body: Body) -> bool:
    """Whether a first row of mostly numbers is names: doses, say, or column numbers."""
    if body.votes(row).foreign or (not row[0] and all(other[0] for other in body.rows)):
        return True
    others = [other for other in body.rows if other != row]
    if _rises(row, body) and sum(_rises(other, body) for other in others) < len(others) / 4:
        numbers = _numbers(row, body)
        even_steps = len({round(b - a, 9) for a, b in pairwise(numbers)}) == 1
        return (
            even_steps
            or len(numbers) > 6
            or ("text" in body.looks and not body.level_votes(row).native)
        )
    return False


def _rises(row: Row, body: Body) -> bool:
    numbers = _numbers(row, body)
    return len(numbers) > 2 and all(a < b for a, b in pairwise(numbers))


def _numbers(row: Row, body: Body) -> list[float]:
    cells = [cell for cell, usual in zip(row, body.looks, strict=True) if usual == "number"]
    return [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"-?\d+([.,]\d+)?", c)]


def _with_sparse_rows(head: list[Row], body: Body, first: int) -> int:
    """With no names above them, the data start with the first row that holds only values."""
    while first and (votes := body.votes(head[first - 1])).native and not votes.foreign:
        if is_comment(head[first - 1]):
            break
        first -= 1
    return first


def _after_extra_rows(rows: dict[int, Row], body: Body, names: int) -> int:
    """Skip units, question texts and the like. A row that could be data is data."""
    start = names + 1
    while (
        start in rows
        and start <= names + _MOST_EXTRA_ROWS
        and _is_extra(rows[start], rows[names], body)
    ):
        start += 1
    return start


def _is_extra(row: Row, names: Row, body: Body) -> bool:
    typed, levels = body.votes(row), body.level_votes(row)
    if any(row) and all(re.fullmatch(r":?[-=_+]{3,}:?|", cell) for cell in row):
        return all(cell or not name for cell, name in zip(row, names, strict=True))
    if typed.native and _has_years(row, body) and "" in names[1:] + names[:1] and not row[0]:
        return True
    if typed.native or levels.native or row in body.rows:
        return False
    if _annotates(row) and (typed.foreign or fill(row) > 1):
        return True
    # Words that also stand in for numbers further down, such as "<LOD", are not headings.
    elsewhere = {cell for other in body.rows for cell in other}
    foreign = body.votes(
        ["" if cell in elsewhere or re.match(r"[<>≤≥]", cell) else cell for cell in row]
    ).foreign
    one_word = (
        len({cell for cell, usual in zip(row, body.looks, strict=True) if usual != "text"} - {""})
        == 1
    )
    if one_word and row[0] and body.looks[0] == "text" and not levels.foreign:
        return False  # "Ann, absent, absent"
    unlabelled = not row[0] and all(other[0] for other in body.rows)
    return foreign + levels.foreign >= 2 or (foreign == 1 and unlabelled)


def _top_banner(head: list[Row], names: int) -> int:
    """The highest of the rows above the names that group them. A title is not one."""
    top = names
    while top and names - top < 2 and any(head[top - 1][1:]) and not is_comment(head[top - 1]):
        top -= 1
    return top
