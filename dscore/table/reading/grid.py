"""A file's cells as text, before anything is known about names, notes or kinds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.errors import InputError
from dscore.limits import check_limit, limit
from dscore.table.reading.cells import Cells, flags
from dscore.table.reading.report import Reason, SetAside

Row = list[str]

_FIRST_COLUMNS, _LAST_COLUMNS = 48, 12  # enough of a wide row to tell what it is


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]  # trimmed, and "" where blank
    filled: np.ndarray  # for each row, how many cells are not blank
    usual_width: int  # how many cells most rows have; more than that is a fault in a row of data
    short_rows: dict[int, int]  # how many cells each shorter row has

    def rows(self, indices: Iterable[int]) -> list[Row]:
        return _take(self.columns, indices)

    def glimpse(self, indices: Iterable[int]) -> list[Row]:
        """Like `rows`, without the middle of a wide table."""
        rest = self.columns[_FIRST_COLUMNS:]
        return _take(self.columns[:_FIRST_COLUMNS] + rest[-_LAST_COLUMNS:], indices)

    def used_rows(self, start: int = 0, stop: int | None = None) -> np.ndarray:
        return start + np.flatnonzero(self.filled[start:stop])

    def line_of(self, row: int) -> int:
        """The line on which a row starts, given that cells may hold line breaks."""
        breaks = (pc.sum(pc.count_substring(cells[:row], "\n")).as_py() for cells in self.columns)
        return 1 + row + sum(count or 0 for count in breaks)

    def set_aside(self, reason: Reason, indices: Iterable[int]) -> list[SetAside]:
        used = [int(index) for index in indices if self.filled[index]]
        if not used:
            return []
        text = " ".join(filter(None, self.glimpse(used[:1])[0]))
        return [SetAside(reason, len(used), used[0] + 1, text[:80])]


def build_grid(columns: Iterable[Cells], usual_width: int, short_rows: dict[int, int]) -> Grid:
    trimmed, filled = [], np.zeros(1, dtype=np.int32)
    for cells in columns:
        lengths = pc.binary_length(cells)
        if (pc.max(lengths).as_py() or 0) > limit("cell_length"):
            check_limit("cell_length", pc.max(pc.utf8_length(cells)).as_py())
        trimmed.append(pc.utf8_trim_whitespace(cells))
        filled = filled + flags(pc.not_equal(trimmed[-1], ""))
    if not filled.any():
        raise InputError("The file is empty: it has no cells with anything in them.")
    return Grid(trimmed, filled, usual_width, short_rows)


def check_shape(rows: int, columns: int) -> None:
    check_limit("columns", columns)
    check_limit("cells", rows * columns)


def pick(cells: Cells, indices: np.ndarray) -> list[str]:
    """A few cells, at sorted positions. Arrow's own `take` would first join all the chunks."""
    picked: list[str] = []
    start = 0
    for chunk in cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]:
        low, high = np.searchsorted(indices, [start, start + len(chunk)])
        if high > low:
            picked += chunk.take(indices[low:high] - start).to_pylist()
        start += len(chunk)
    return picked


def _take(columns: list[Cells], indices: Iterable[int]) -> list[Row]:
    wanted = np.fromiter(indices, dtype=np.int64)
    return [list(row) for row in zip(*(pick(cells, wanted) for cells in columns), strict=True)]
