"""Cutting the named columns out of a grid, once its layout is known."""

from collections import Counter

import numpy as np
import pyarrow.compute as pc

from dscore.core.arrays import Flags
from dscore.core.errors import InputError
from dscore.table.inference.layout.choice import Layout
from dscore.table.reading.cells import Cells, to_flags
from dscore.table.reading.grid import Grid
from dscore.table.reading.lines import ALIGNED, SPACE
from dscore.table.reading.names import column_names, unique_names


def extract_columns(grid: Grid, layout: Layout, separator: str | None) -> dict[str, Cells]:
    """Takes the columns out of `grid`, so that each can be freed once it is converted."""
    first_rows = np.flatnonzero(layout.kept)[:600].tolist()
    widths = Counter(grid.short_rows.get(row, grid.usual_width) for row in first_rows)
    # One of several tables may be narrower than the file's usual row.
    width = max(widths) if widths and len(layout.tables) > 1 else grid.usual_width
    if layout.names is None and len(layout.tables) > 1:
        width = max(width, int(grid.filled[first_rows].max(initial=0)))
    names = _names(grid, layout, width, separator)
    _check_widths(grid, names, layout.kept, width, separator)
    return _cut_out(grid, names, layout.kept)


def _names(grid: Grid, layout: Layout, width: int, separator: str | None) -> list[str]:
    if layout.names is None:
        return [""] * len(grid.columns)
    tiers, main = grid.rows(layout.tiers), layout.tiers.index(layout.names)
    for row in tiers[:main]:  # what sticks out above the table names nothing in it
        row[width:] = [""] * len(row[width:])
    names = column_names(tiers, main)
    above = grid.preview(grid.used_rows(0, layout.names)[-1:])
    if names[0].startswith("##") or separator == SPACE or (above and above[0][0].startswith("#")):
        names[0] = names[0].lstrip("# ")
    lacks_first = _lacks_first_name(grid, layout.names, names, layout.kept, width)
    return ["", *names[:-1]] if lacks_first else names


def _lacks_first_name(grid: Grid, row: int, names: list[str], kept: Flags, width: int) -> bool:
    """R's `write.table` gives the row names no cell in the header."""
    if grid.short_rows.get(row) != width - 1 or not all(names[: width - 1]):
        return False
    labels, last = grid.columns[0].filter(kept), grid.columns[width - 1].filter(kept)
    has_values = pc.any(pc.not_equal(last, "")).as_py()
    return bool(has_values and pc.count_distinct(labels).as_py() == len(labels))


def _check_widths(
    grid: Grid, names: list[str], kept: Flags, width: int, separator: str | None
) -> None:
    """A row with a cell too many has shifted, and nothing tells which of its cells was split."""
    named = max((position + 1 for position, name in enumerate(names) if name), default=0)
    width = max(named, width)
    for cells in grid.columns[width:]:
        if (overlong := kept & to_flags(pc.not_equal(cells, ""))).any():
            raise InputError(
                f"Line {grid.line_of(int(overlong.argmax())):,} has more than the table's {width} "
                "cells. Put quotes around any cell that holds the separator, or choose another "
                "separator or header row."
            )
    if separator in (SPACE, ALIGNED):
        for row, cells in grid.short_rows.items():
            if kept[row] and cells < width:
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
