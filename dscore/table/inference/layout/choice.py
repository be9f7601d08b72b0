"""The rows to read: what was guessed, with the user's choices laid over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from dscore.core.arrays import Flags
from dscore.core.errors import InputError
from dscore.core.options import check_whole
from dscore.table.inference.guess import CLEAR
from dscore.table.inference.layout.costs import DATA, EXTRA, NAMES, NOTE, ROLES, TITLE, TOTAL
from dscore.table.inference.layout.features import fill
from dscore.table.inference.layout.roles import Block, read_block
from dscore.table.inference.layout.tables import table_starts
from dscore.table.inference.vocabulary import COMMENT
from dscore.table.reading.cells import matches, to_flags
from dscore.table.reading.grid import Grid
from dscore.table.reading.report import (
    DoubtfulRows,
    Question,
    Reason,
    SetAside,
    ask_names,
    ask_rows,
)

_COMMENT, _OTHER_TABLE, _BLANK = range(len(ROLES), len(ROLES) + 3)
_REASONS: dict[int, Reason] = {
    TITLE: "title",
    EXTRA: "extra header",
    _COMMENT: "comment",
    TOTAL: "total",
    NOTE: "note",
}


@dataclass(frozen=True)
class RowOptions:
    """As `read_table` takes them."""

    table: int | None
    header_row: int | None
    first_row: int | None
    last_row: int | None
    keep: Sequence[str]
    doubtful_rows: DoubtfulRows | None


@dataclass(frozen=True)
class Layout:
    """Rows are counted from 0."""

    names: int | None
    tiers: list[int]  # that row and those around it that may complete the names
    kept: Flags
    set_aside: list[SetAside]
    questions: list[Question]
    tables: list[SetAside]  # all of them, including the one that is read
    table: int


def find_layout(grid: Grid, given: RowOptions) -> Layout:
    height = len(grid.filled)
    if not grid.filled.any():
        raise InputError("The file is empty: it has no cells with anything in them.")
    roles, could_be_data = np.full(height, _OTHER_TABLE, np.int8), np.zeros(height, dtype=bool)
    spans, block = [*pairwise([*table_starts(grid), height])], None
    while len(spans) > 1 and not (block := read_block(grid, *spans[0])).is_table:
        roles[slice(*spans.pop(0))], could_be_data[block.rows] = TITLE, block.could_be_table
        block = None
    tables = [grid.describe("another table", grid.used_rows(*span)) for span in spans]

    position = given.table or 0
    check_whole("table", position, 0, len(spans) - 1)
    if given.header_row is not None:
        check_whole("header_row", given.header_row, 0, height)
    if given.header_row:
        position = max(0, sum(start < given.header_row for start, _ in spans) - 1)
        start = given.header_row - 1
        stop = next((row.row - 1 for row in tables if row.row > given.header_row + 1), height)
        roles[spans[position][0] : start] = TITLE
        block = read_block(grid, start, stop, starts_with_names=True)
    elif position or block is None:
        block = read_block(grid, *spans[position])
    names = None if given.header_row == 0 else block.names.value
    questions = _assign(grid, block, names, given, roles)
    could_be_data[block.rows] = block.like_data & _among(block.roles, (TITLE, NOTE))
    if len(titles := block.rows[block.roles == TITLE]) > 4:  # in case they are a table after all
        could_be_data[titles] |= read_block(grid, titles[0], titles[-1] + 1).is_table
    roles[grid.filled == 0] = _BLANK
    tiers = _tiers(grid, names, roles, given.first_row)
    _mark_interruptions(grid, block, names, roles)
    if given.first_row is not None or given.last_row is not None:
        _apply_bounds(roles, 0 if names is None else names + 1, given)

    asked = given.header_row is None and given.last_row is None
    set_aside = [
        grid.describe(reason, rows, rows[could_be_data[rows] & asked])
        for role, reason in _REASONS.items()
        if reason not in given.keep and len(rows := np.flatnonzero(roles == role))
    ]
    for other, span in enumerate(spans):
        if len(rows := span[0] + np.flatnonzero(roles[slice(*span)] == _OTHER_TABLE)):
            unnoticed = given.table is None and other > position
            set_aside.append(grid.describe("another table", rows, rows[:unnoticed]))
    kept = _among(roles, [DATA, *(role for role in _REASONS if _REASONS[role] in given.keep)])
    return Layout(names, tiers, kept, set_aside, questions, tables, position)


def _assign(
    grid: Grid, block: Block, names: int | None, given: RowOptions, roles: np.ndarray
) -> list[Question]:
    """Write the block's roles into `roles`. A row with a narrow margin stays, with a question."""
    movable = (EXTRA, TOTAL, NOTE, TITLE if names is None else NOTE)
    narrow = block.rows[_among(block.roles, movable) & (block.margins < CLEAR)]
    roles[block.rows] = block.roles
    if given.doubtful_rows != "set_aside":
        roles[narrow] = DATA
    if names is None:
        roles[_among(roles, (NAMES, EXTRA))] = DATA
    questions = []
    if names is not None and given.header_row is None and not block.names.is_clear:
        questions.append(ask_names(grid.describe("title", [names])))
    narrow = narrow[(narrow >= (given.first_row or 0)) & (narrow + 1 < (given.last_row or np.inf))]
    if len(narrow) and given.doubtful_rows is None:
        reason = _REASONS[block.roles[block.rows.searchsorted(narrow[0])]]
        questions.append(ask_rows(grid.describe(reason, narrow)))
    return questions


def _tiers(grid: Grid, names: int | None, roles: np.ndarray, first_row: int | None) -> list[int]:
    """The names, with up to two banners that group them and the extra rows below."""
    if names is None:
        return []
    top, stop = names, names + 1
    for banner in grid.preview(range(names)[-2:])[::-1]:
        if not fill(banner[1:]) or COMMENT.match(banner[0][:200]) or roles[top - 1] != TITLE:
            break
        top -= 1
    while stop < min(len(roles), (first_row or np.inf) - 1) and roles[stop] == EXTRA:
        stop += 1
    return list(range(top, stop))


def _mark_interruptions(grid: Grid, block: Block, names: int | None, roles: np.ndarray) -> None:
    """Comments among the data, and the top of the table again, as joined files have it."""
    first, sample = grid.columns[0], block.profile.rows
    marked = (roles == DATA) & to_flags(pc.starts_with(first, "#"))
    if marked.any() and 2 * sum(row[0].startswith("#") for row in sample) <= len(sample):
        comments = (grid.filled == 1) & to_flags(pc.starts_with(first, "# "))
        if block.profile.types[0] in ("number", "date"):  # so even one that splits into cells
            comments |= matches(first, "^#+ ?[A-Za-z][a-z]")
        roles[marked & comments] = _COMMENT
    if names is not None and len(grid.columns) > 1:
        body = _among(roles, (DATA, NOTE))
        again = grid.copies_of(names, body)
        for row in grid.used_rows(0, int(body.argmax()))[-20:] if again.any() else []:
            roles[grid.copies_of(int(row), body & np.roll(again, row - names))] = EXTRA


def _apply_bounds(roles: np.ndarray, top: int, given: RowOptions) -> None:
    """`first_row` and `last_row` cut the data short, or extend them over what was set aside."""
    data, used = np.flatnonzero(roles == DATA), roles != _BLANK
    first, last = (data[0], data[-1]) if len(data) else (top, top - 1)
    row = np.arange(len(roles))
    if given.first_row is not None:
        check_whole("first_row", given.first_row, top + 1, max(len(roles), top + 1))
        start = given.first_row - 1
        roles[used & (row >= start) & ((row < first) | (start > last))] = DATA
        roles[used & (row >= min(first, start)) & (row < start)] = EXTRA if top else TITLE
        top = start
    if given.last_row is not None:
        check_whole("last_row", given.last_row, top + 1)
        roles[used & (row > last) & (row >= top) & (row < given.last_row)] = DATA
        roles[(roles == DATA) & (row >= given.last_row)] = NOTE


def _among(roles: np.ndarray, wanted: Sequence[int]) -> Flags:
    """Ten times quicker than `np.isin` on a million rows."""
    return np.asarray(np.logical_or.reduce([roles == role for role in wanted]))
