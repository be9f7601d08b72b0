"""Where the data end: at notes, or at another table."""

import re

import numpy as np

from dscore.table.reading.body import Body, fill, is_comment
from dscore.table.reading.grid import Grid, Row

_SEARCHED_ROWS, _SEARCHED_GAPS = 600, 100
_NOTE = re.compile(
    r"(?i:(data )?sources?|(foot)?notes?|quelle|fuente|fonte|bron|copyright|legend|key)\b.*[:.]"
    r"|(?i:sources?|(foot)?notes?|end of \w+)$|[*†‡©¹²³]|[-_=+]{3,}|[(\[]?\w{1,2}[)\]] \w|\d\. \w"
    r"|\(?\d+ (rows|records)|[^:]{2,30}: \S"
)


def start_of_another_table(grid: Grid, body: Body, start: int, header: list[Row]) -> int | None:
    """The gap after which different names, or the same under a new title, head the columns."""
    known = list(map(_without_numbers, header))
    used = grid.used_rows(start)
    for place in (np.flatnonzero(np.diff(used) > 1) + 1)[:_SEARCHED_GAPS]:
        rows = grid.preview(used[place : place + 4])
        first = next((index for index, row in enumerate(rows[:-1]) if fill(row) > 1), None)
        if first is None or all(_without_numbers(row) in known for row in rows[: first + 1]):
            continue
        votes, below = body.votes(rows[first]), rows[first + 1]
        named = votes.foreign >= min(2, body.typed_columns) > 0 and not votes.native
        distinct = len(set(rows[first]) - {""}) == fill(rows[first])
        if named and distinct and (votes.foreign > 1 or first) and body.votes(below).native:
            return int(used[place])
    return None


def _without_numbers(row: Row) -> Row:
    """A title stays the same whatever its page number or date."""
    return [re.sub(r"\d+", "0", cell) for cell in row] if fill(row) == 1 else row


def start_of_notes(grid: Grid, body: Body, start: int, stop: int) -> int:
    """The first of the closing rows that are notes, or `stop`. Sparse rows of data stay."""
    used = grid.used_rows(start, stop)[-_SEARCHED_ROWS:]
    rows = grid.preview(used)
    end = _notes_after_gap(rows, np.diff(used) > 1, body)
    last = end
    while last > 1 and not _is_surely_data(rows[last - 1], body):
        last -= 1
    note = next((place for place in range(last, end) if _is_note(rows[place], body)), end)
    # Where every row of data is well filled, a lone word just above the notes is their heading.
    if note < end and all(_is_surely_data(row, body) for row in rows[:last]):
        while note > last and fill(rows[note - 1]) == 1 and not body.votes(rows[note - 1]).native:
            note -= 1
    return int(used[note]) if note < len(used) else stop


def _notes_after_gap(rows: list[Row], gap_follows: np.ndarray, body: Body) -> int:
    """The place after a gap that words follow, and then no complete row of data."""
    end = len(rows)
    for place in range(len(rows) - 1, 0, -1):
        row, votes = rows[place], body.votes(rows[place])
        if body.fill == 1 or (
            fill(row) >= 0.75 * body.fill and not votes.foreign and not is_comment(row)
        ):
            break
        if (
            gap_follows[place - 1]
            and (votes.foreign >= votes.native)
            and (votes.foreign or fill(row) <= 2)
        ):
            end = place
    return end


def _is_surely_data(row: Row, body: Body) -> bool:
    votes = body.votes(row)
    if body.fill == 1:
        return not (votes.foreign or is_comment(row))
    if votes.native > votes.foreign:
        return True
    fits = not votes.foreign or votes.native > 0 or body.typed_columns == 1
    return fits and fill(row) >= body.fill and not is_comment(row)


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
