"""Where the data end: at notes, or at another table."""

import re

import numpy as np

from dscore.table.reading.body import Body, fill, is_comment
from dscore.table.reading.grid import Grid, Row

_SEARCHED_ROWS, _SEARCHED_GAPS = 600, 100
_NOTE = re.compile(
    r"(?i:(data )?sources?|(foot)?notes?|quelle|fuente|fonte|bron|copyright|legend|key)\b.*[:.]"
    r"|(?i:sources?|(foot)?notes?|end of \w+)$|[*†‡©¹²³]|[-_=]{3,}|[(\[]?\w{1,2}[)\]] \w|\d\. \w"
    r"|\(?\d+ (rows|records)|[^:]{2,30}: \S"
)


def start_of_another_table(grid: Grid, body: Body, start: int, header: list[Row]) -> int | None:
    """The gap after which different names head the columns."""
    used = grid.used_rows(start)
    for place in (np.flatnonzero(np.diff(used) > 1) + 1)[:_SEARCHED_GAPS]:
        rows = grid.glimpse(used[place : place + 4])
        first = next((index for index, row in enumerate(rows[:-1]) if fill(row) > 1), None)
        if first is None or rows[first] in header:
            continue
        votes, below = body.votes(rows[first]), rows[first + 1]
        named = votes.foreign >= min(2, body.typed_columns) > 0 and not votes.native
        distinct = len(set(rows[first]) - {""}) == fill(rows[first])
        if named and distinct and (votes.foreign > 1 or first) and body.votes(below).native:
            return int(used[place])
    return None


def start_of_notes(grid: Grid, body: Body, start: int, stop: int) -> int:
    """The first of the closing rows that are notes, or `stop`. Sparse rows of data stay."""
    used = grid.used_rows(start, stop)[-_SEARCHED_ROWS:]
    rows = grid.glimpse(used)
    last = len(rows)
    while last > 1 and not _is_surely_data(rows[last - 1], body):
        last -= 1
    sparse_data = any(not _is_surely_data(row, body) for row in rows[:last])
    run = last  # where the present run of rows with no gap began
    for place in range(last, len(rows)):
        after_gap = used[place] > used[place - 1] + 1
        run = place if after_gap else run
        if _is_note(rows[place], body) or (
            after_gap and body.fill > 1 and not sparse_data and not body.votes(rows[place]).native
        ):
            bare = all(not body.votes(row).native and fill(row) == 1 for row in rows[run:place])
            return int(used[run if bare and not sparse_data else place])
    return stop


def _is_surely_data(row: Row, body: Body) -> bool:
    votes = body.votes(row)
    if body.fill == 1:
        return not (votes.foreign or is_comment(row))
    if votes.native > votes.foreign:
        return fill(row) > 1 or not any(row[1:]) or body.looks[0] != "text"
    return (
        fill(row) >= body.fill
        and not is_comment(row)
        and (not votes.foreign or votes.native > 0 or body.typed_columns == 1)
    )


def _is_note(row: Row, body: Body) -> bool:
    position, text = next(((i, cell) for i, cell in enumerate(row) if cell), (0, ""))
    others = [other[position] for other in body.rows if other != row]
    longest = max(map(len, others), default=0)
    if is_comment(row) or _NOTE.match(text):
        return (
            sum(bool(_NOTE.match(cell)) or is_comment([cell]) for cell in others) <= len(others) / 4
        )
    is_prose = len(text) > 1.5 * longest and text.count(" ") >= 3
    votes = body.votes(row)
    if body.fill == 1:
        return is_prose
    # Words where the row's own number or date belongs: "Closing balance" under the dates.
    misplaced = body.looks[position] in ("number", "date") and votes.foreign > 0
    return misplaced or (not votes.native and (is_prose or (votes.foreign > 0 and position > 0)))
