"""The table within a grid: its names and its rows of data, with the rest set aside."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from dscore.core.arrays import Flags
from dscore.core.errors import InputError
from dscore.core.options import check_whole
from dscore.table.reading.body import Body, is_comment, study_body
from dscore.table.reading.cells import Cells, matches, to_flags
from dscore.table.reading.footer import start_of_another_table, start_of_notes
from dscore.table.reading.grid import Grid
from dscore.table.reading.header import Header, find_header
from dscore.table.reading.names import column_names, unique_names
from dscore.table.reading.report import SetAside
from dscore.table.reading.separators import ALIGNED, SPACE
from dscore.table.reading.totals import closing_totals, is_total

_MOST_HEADER_ROWS = 20


@dataclass(frozen=True)
class Layout:
    """Rows are counted from 1."""

    columns: dict[str, Cells]
    header_row: int
    first_row: int
    last_row: int
    set_aside: list[SetAside]


def find_layout(
    grid: Grid,
    separator: str | None,
    header_row: int | None,
    first_row: int | None,
    last_row: int | None,
) -> Layout:
    """Takes the columns out of `grid`, so that each can be freed once it is converted."""
    height = len(grid.filled)
    if not grid.filled.any():
        raise InputError("The file is empty: it has no cells with anything in them.")
    if header_row is not None:
        check_whole("header_row", header_row, 0, height)
    body = study_body(grid)
    header = find_header(grid, body, header_row)
    top = 0 if header.row is None else header.row + 1
    if first_row is not None:
        check_whole("first_row", first_row, top + 1, max(height, top + 1))
        tiers = [row for row in header.tiers if row < first_row - 1]
        header = Header(header.row, tiers, first_row - 1)
    if last_row is None:
        stop, below = _find_end(grid, body, header)
    else:
        check_whole("last_row", last_row, header.start + 1)
        stop = min(last_row, height)
        below = grid.set_aside("note", range(stop, height))

    kept = np.zeros(height, dtype=bool)
    kept[header.start : stop] = grid.filled[header.start : stop] > 0
    repeated, comments = _repeated_names(grid, header, kept), _comments(grid, body, kept)
    kept &= ~repeated & ~comments
    set_aside = [
        *grid.set_aside("title", range(header.start if header.row is None else header.row)),
        *grid.set_aside(
            "extra header", [*range(top or header.start, header.start), *np.flatnonzero(repeated)]
        ),
        *grid.set_aside("comment", np.flatnonzero(comments)),
        *below,
    ]
    names = _names(grid, header, kept, separator)
    _check_widths(grid, names, kept, separator)
    rows = np.flatnonzero(kept)
    first, last = (int(rows[0]), int(rows[-1])) if len(rows) else (header.start, header.start)
    return Layout(_cut_out(grid, names, kept), top, first + 1, last + 1, set_aside)


def _find_end(grid: Grid, body: Body, header: Header) -> tuple[int, list[SetAside]]:
    height = len(grid.filled)
    above = grid.preview(range(header.start)[-_MOST_HEADER_ROWS:])
    other = start_of_another_table(grid, body, header.start, above) or height
    notes = start_of_notes(grid, body, header.start, other)
    totals = closing_totals(grid, body, header.start, notes)
    stop = min(totals, default=notes)
    # A total under a column of years looks like a note, and may be the first of them.
    if not totals and notes < other and is_total(grid, body, header.start, notes):
        totals = [notes]
    return stop, [
        *grid.set_aside("total", totals),
        *grid.set_aside("note", (row for row in range(notes, other) if row not in totals)),
        *grid.set_aside("another table", range(other, height)),
    ]


def _repeated_names(grid: Grid, header: Header, kept: Flags) -> Flags:
    """The header again, as joined files and printed pages have it."""
    if header.row is None or len(grid.columns) < 2:
        return np.zeros_like(kept)
    names = _copies(grid, header.row, kept)
    repeated = names.copy()
    if names.any():  # the titles and units may come along
        for row in grid.used_rows(0, header.start)[-_MOST_HEADER_ROWS:]:
            repeated |= _copies(grid, int(row), kept & np.roll(names, row - header.row))
    return repeated


def _copies(grid: Grid, row: int, among: Flags) -> Flags:
    same: Flags = among & (grid.filled == grid.filled[row])
    for cells in grid.columns:
        if not same.any():
            break
        same &= to_flags(pc.equal(cells, cells[row]))
    return same


def _comments(grid: Grid, body: Body, kept: Flags) -> Flags:
    """Where numbers or dates belong, "#" and a word are a comment even if it splits into cells."""
    marked: Flags = kept & to_flags(pc.starts_with(grid.columns[0], "#"))
    if not marked.any() or sum(is_comment(row) for row in body.rows) > len(body.rows) / 2:
        return np.zeros_like(kept)
    comments: Flags = (grid.filled == 1) & to_flags(pc.starts_with(grid.columns[0], "# "))
    if body.looks[0] in ("number", "date"):
        comments |= matches(grid.columns[0], "^#+ ?[A-Za-z][a-z]")
    return marked & comments


def _names(grid: Grid, header: Header, kept: Flags, separator: str | None) -> list[str]:
    if header.row is None:
        return [""] * len(grid.columns)
    tiers, main = grid.rows(header.tiers), header.tiers.index(header.row)
    for row in tiers[:main]:  # what sticks out above the table names nothing in it
        row[grid.usual_width :] = [""] * len(row[grid.usual_width :])
    names = column_names(tiers, main)
    above = grid.preview(grid.used_rows(0, header.row)[-1:])
    if names[0].startswith("##") or separator == SPACE or (above and above[0][0].startswith("#")):
        names[0] = names[0].lstrip("# ")
    return ["", *names[:-1]] if _lacks_first_name(grid, header.row, names, kept) else names


def _lacks_first_name(grid: Grid, row: int, names: list[str], kept: Flags) -> bool:
    """R's `write.table` gives the row names no cell in the header."""
    width = grid.usual_width
    if grid.short_rows.get(row) != width - 1 or not all(names[: width - 1]):
        return False
    labels, last = grid.columns[0].filter(kept), grid.columns[width - 1].filter(kept)
    has_values = pc.any(pc.not_equal(last, "")).as_py()
    return bool(has_values and pc.count_distinct(labels).as_py() == len(labels))


def _check_widths(grid: Grid, names: list[str], kept: Flags, separator: str | None) -> None:
    """A row with a cell too many has shifted, and nothing tells which of its cells was split."""
    named = max((position + 1 for position, name in enumerate(names) if name), default=0)
    width = max(named, grid.usual_width)
    for cells in grid.columns[width:]:
        if (overlong := kept & to_flags(pc.not_equal(cells, ""))).any():
            raise InputError(
                f"Line {grid.line_of(int(overlong.argmax())):,} has more than the table's {width} "
                "cells. Put quotes around any cell that holds the separator, or choose another "
                "separator or header row."
            )
    if separator in (SPACE, ALIGNED):
        for row, cells in grid.short_rows.items():
            if kept[row]:
                raise InputError(
                    f"Line {grid.line_of(row):,} has {cells} of {width} cells, and spaces cannot "
                    "show which are blank. Write NA in the gaps, or save the file as CSV."
                )


def _cut_out(grid: Grid, names: list[str], kept: Flags) -> dict[str, Cells]:
    """The kept rows of each column. Margins with neither a name nor a value are no columns."""
    rows = np.flatnonzero(kept)
    unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    columns = []
    while grid.columns:
        cells = grid.columns.pop(0)
        columns.append(cells[rows[0] : rows[-1] + 1] if unbroken else cells.filter(kept))
    used = [
        i for i, name in enumerate(names) if name or pc.any(pc.not_equal(columns[i], "")).as_py()
    ]
    if not used:
        raise InputError("The chosen rows are empty. Choose another header row or other rows.")
    span = slice(used[0], used[-1] + 1)
    return dict(zip(unique_names(names[span]), columns[span], strict=True))
