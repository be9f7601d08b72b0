"""Tables that stand side by side, with an empty column between them.

One table can have such a column too, so the whole is read until the user picks a part.
"""

from dataclasses import replace
from itertools import groupby

import numpy as np
import pyarrow.compute as pc

from dscore.core.options import check_whole
from dscore.table.inference.layout.choice import Layout, RowOptions, find_layout
from dscore.table.reading.cells import Cells
from dscore.table.reading.grid import Grid, build_grid

_MOST_COLUMNS = 200


def choose_table(grid: Grid, given: RowOptions) -> tuple[Grid, Layout, tuple[str, ...]]:
    """The cells to read, their layout and a notice. The parts follow the stacked tables."""
    if not (parts := _parts(grid)):
        return grid, find_layout(grid, given), ()
    whole = find_layout(grid, RowOptions(None, None, None, None, [], None))
    first, position = len(whole.tables), given.table or 0
    tables = [*whole.tables]
    for number, part in enumerate(parts, 1):
        found = part.describe("another table", part.used_rows())
        tables.append(replace(found, text=f"Part {number}: {found.text}"))
    check_whole("table", position, 0, len(tables) - 1)
    if position >= first:
        grid = parts[position - first]
        layout = find_layout(grid, replace(given, table=None))
        return grid, replace(layout, tables=tables, table=position), ()
    notice = (
        f"Empty columns part this into {len(parts)} tables side by side, which were read as one. "
        f"To read one alone, pick it under Table, or pass table={first} for the first."
    )
    layout = replace(find_layout(grid, given), tables=tables)
    return grid, layout, (notice,) if given.table is None else ()


def _parts(grid: Grid) -> list[Grid]:
    """The blocks between empty columns, if they end in different rows or repeat their names."""
    if len(grid.columns) > _MOST_COLUMNS:
        return []
    groups = [list(group) for used, group in groupby(grid.columns, _is_used) if used]
    if len(groups) < 2 or min(map(len, groups)) < 2:
        return []
    parts = [build_grid(group, len(group), {}) for group in groups]
    full = [np.flatnonzero(part.filled > 1) for part in parts]
    if min(map(len, full)) < 3:
        return []
    names = {tuple(part.preview(rows[:1])[0]) for part, rows in zip(parts, full, strict=True)}
    return parts if len({rows[-1] for rows in full}) > 1 or len(names) < len(parts) else []


def _is_used(cells: Cells) -> bool:
    return any(cells[:20].to_pylist()) or bool(pc.any(pc.not_equal(cells, "")).as_py())
