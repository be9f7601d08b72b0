"""Where the column names are, and where the data start.

The first row that surely is data anchors the search, and the names are the best row above it.
"""

from dataclasses import dataclass, replace

from dscore.table.reading.body import Body, fill, is_comment
from dscore.table.reading.cells import cell_type
from dscore.table.reading.grid import Grid, Row
from dscore.table.reading.headings import (
    has_years,
    is_annotation,
    is_extra_header,
    is_heading,
    is_opening_total,
    numbers_are_names,
    words_are_values,
)

_SEARCHED_ROWS, _MOST_SETTINGS = 600, 100
_MOST_EXTRA_ROWS, _MOST_BANNERS = 4, 2


@dataclass(frozen=True)
class Header:
    """Rows are counted from 0."""

    row: int | None  # the names; None when there are none
    tiers: list[int]  # that row and those around it that may complete the names
    start: int  # the first row of data


def find_header(grid: Grid, body: Body, given: int | None) -> Header:
    """`given` is the user's `header_row`: counted from 1, and 0 for none."""
    if given:
        return _around(grid, body, given - 1)
    top = int(grid.used_rows()[0])
    head = grid.preview(range(top, len(grid.filled))[:_SEARCHED_ROWS])
    first = _first_data(head, body)
    if first is None:
        first = _first_full(head, body)
        names = None if words_are_values(head[first], body) else first
    else:
        names = _names_above(head, body, first, top in grid.short_rows)
        names = first if names is None and numbers_are_names(head[first], body) else names
    if names is None:
        return Header(None, [], top + _with_sparse_rows(head, body, first))
    if given == 0:
        return Header(None, [], top + names)
    header = _around(grid, body, top + names)
    if _describe_the_series(head[names + 1 : first], body):
        return replace(header, start=max(header.start, top + first))
    return header


def _around(grid: Grid, body: Body, names: int) -> Header:
    """The names, with the banners that group them above and the extra rows below."""
    row, *below = grid.preview(range(names, len(grid.filled))[: _MOST_EXTRA_ROWS + 1])
    top, start = names, names + 1
    for banner in grid.preview(range(names)[-_MOST_BANNERS:])[::-1]:
        if fill(banner[1:]) == 0 or is_comment(banner):  # a title, or a gap
            break
        top -= 1
    for extra in below:
        if is_opening_total(extra, row) and body.votes(extra).native:
            return Header(names, list(range(top, start)), start + 1)
        if not is_extra_header(extra, row, body):
            break
        start += 1
    return Header(names, list(range(top, start)), start)


def _describe_the_series(rows: list[Row], body: Body) -> bool:
    """Whether the rows between the names and the data are "Unit, m", "Source, QNA" and such."""
    described = [row for row in rows if body.votes(row).foreign]
    has_keys = body.looks[0] == "date" and all(
        cell_type(row[0]) == "text" for row in rows if any(row)
    )
    if has_keys and sum(body.votes(row).foreign > 1 for row in described) > 1:
        return True
    different = len({tuple(row[1:]) for row in described}) > 2
    return (
        different
        and body.typed_columns >= body.fill - 1
        and not any(body.votes(r).native for r in rows)
    )


def _first_full(head: list[Row], body: Body) -> int:
    """In a table of words, the names are the first row about as full as the rest."""
    enough = max(min(2, body.fill), 0.7 * body.fill)
    full = [i for i, row in enumerate(head) if fill(row) + (any(row) and not row[0]) >= enough]
    return next((i for i in full if fill(head[i]) > 2 or not is_comment(head[i])), 0)


def _first_data(head: list[Row], body: Body) -> int | None:
    used = [index for index, row in enumerate(head) if any(row)]
    comments_are_data = is_comment(body.rows[len(body.rows) // 2])
    for place, index in enumerate(used):
        row = head[index]
        if not body.is_data(row) or has_years(row, body):
            continue
        if is_comment(row) and not comments_are_data:
            continue
        doubtful = body.votes(row).foreign or fill(row) < body.fill
        following = [head[later] for later in used[place + 1 : place + 4]]
        if doubtful and any(fill(r) >= fill(row) and is_heading(r, body) for r in following):
            continue
        if not _is_setting(head, body, index):
            return index
    return None


def _is_setting(head: list[Row], body: Body, index: int) -> bool:
    """Whether this is a "key, value" row, with a gap and then a table's names still to come."""
    row = head[index]
    if fill(row) > max(2, body.fill - 1) or cell_type(next(filter(None, row))) != "text":
        return False
    for later in range(index + 2, min(len(head), index + _MOST_SETTINGS)):
        names = head[later]
        after_gap = fill(head[later - 1]) < 2 <= fill(names) and fill(names) >= body.fill
        if after_gap and names not in head[:later] and is_heading(names, body):
            return (
                fill(names) > fill(row) or sum(map(body.is_data, head[later:])) >= later - index - 1
            )
    return False


def _names_above(head: list[Row], body: Body, first: int, top_is_short: bool) -> int | None:
    block: list[int] = []
    for index in reversed(range(first)):
        row = head[index]
        if not any(row) and any(not is_annotation(head[found]) for found in block):
            break
        wide = fill(row) >= max(min(2, body.fill), 0.4 * body.fill)
        has_words = any(cell_type(cell) in ("text", "marker") for cell in row) or is_heading(
            row, body
        )
        if has_words and (wide or (index == first - 1 == 0 and not top_is_short)):
            block.append(index)
    best = max(
        block, key=lambda index: _merit(head[index], head[index + 1 : first], body), default=None
    )
    settings = sum(bool(body.votes(row).native) for row in head[best:first])
    if best is not None and _is_pair_of_numbers(body) and settings > (best == 0):
        return None  # one of many settings, above columns that have no names
    return best


def _merit(row: Row, below: list[Row], body: Body) -> tuple[int, ...]:
    """Names are different words, one for each column. Of equals, the upper explains the lower."""
    cells = [cell for cell, usual in zip(row, body.looks, strict=True) if cell and usual != "blank"]
    distinct, votes, years = len(set(cells)), body.votes(row), has_years(row, body)
    height = len(below) + 1
    return (
        years or votes.foreign >= votes.native,
        len(cells) if distinct >= 0.8 * len(cells) else distinct,
        not is_annotation(row),
        fill(row) <= 1.25 * len(cells),  # a sentence cut at its spaces sticks out
        not is_comment(row) and not (len(cells) == 1 and cells[0].count(" ") > 2),
        not any(cell_type(cell) in ("number", "date") for cell in row) or years,
        not any(fill(other) == 1 and ": " in other[0] for other in below),  # more titles follow
        _is_pair_of_numbers(body) and not row[0] and fill(row) > 1,  # a setting has a key
        # Instruments put settings of the same width above their two columns.
        max(0, 3 - height) if _is_pair_of_numbers(body) else 0,
        height,
    )


def _is_pair_of_numbers(body: Body) -> bool:
    return body.fill == body.typed_columns == 2


def _with_sparse_rows(head: list[Row], body: Body, first: int) -> int:
    """With no names above them, the data start with the first row that holds only values."""
    while first and not is_comment(head[first - 1]):
        votes = body.votes(head[first - 1])
        if votes.foreign or not votes.native:
            break
        first -= 1
    return first
