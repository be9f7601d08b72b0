"""What a file's rows of data look like, so that any row can be compared with them."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from dscore.table.reading.cells import CellType, cell_type, sample_positions
from dscore.table.reading.grid import Grid, Row

_SAMPLE = 150
_VALUES = ("number", "date", "yes_no")
_COMMENT = re.compile(r"#(?![0-9a-fA-F]+$|N/A|\w+/?0?[!?])|//|```|sep=|.*[^\s:]\s?:$")


@dataclass(frozen=True)
class Votes:
    """How many of a row's cells fit their column, and how many are foreign to it."""

    native: int
    foreign: int


@dataclass(frozen=True)
class Body:
    rows: list[Row]  # glimpses of rows that are almost surely data
    looks: list[CellType]  # what each column mostly holds
    seen: list[Counter[str]]  # each column's cells, from all over the file
    fill: int  # how many cells a typical row fills

    @property
    def typed_columns(self) -> int:
        return sum(kind in _VALUES for kind in self.looks)

    def is_full(self, row: Row) -> bool:
        return fill(row) > 0.4 * self.fill and fill(row) >= min(2, self.fill)

    def votes(self, row: Row) -> Votes:
        """From the columns of numbers, dates and yes/no."""
        native = foreign = 0
        for cell, usual in zip(row, self.looks, strict=True):
            if usual in _VALUES and (found := cell_type(cell)) not in ("blank", "marker"):
                native += found == usual
                foreign += found != usual
        return Votes(native, foreign)

    def level_votes(self, row: Row) -> Votes:
        """From the columns of words that repeat, where a word seen nowhere else stands out."""
        native = foreign = 0
        for cell, usual, seen in zip(row, self.looks, self.seen, strict=True):
            if cell and usual == "text":
                native += seen[cell] > 2
                foreign += seen[cell] <= 1 and seen.total() >= max(12, 4 * len(seen))
        return Votes(native, foreign)

    def is_data(self, row: Row) -> bool:
        votes = self.votes(row)
        return self.is_full(row) and votes.native > votes.foreign


def fill(row: Row) -> int:
    return len(row) - row.count("")


def is_comment(row: Row) -> bool:
    """Whether the row starts like a comment or like the "Key:" of a setting."""
    return bool(_COMMENT.match(next(filter(None, row), "")[:200]))


def study_body(grid: Grid) -> Body:
    used = grid.used_rows()
    ends = np.arange(len(used))
    sample = grid.preview(
        used[np.unique([*sample_positions(len(used), _SAMPLE), *ends[:20], *ends[-5:]])]
    )
    rows = _likely_data(sample)
    fills = np.sort([fill(row) for row in rows])
    weight = np.cumsum(fills**2)  # wide rows count for more, since notes are narrow
    typical = int(fills[np.searchsorted(weight, weight[-1] / 2)])
    full = [row for row in rows if fill(row) > 0.4 * typical] or rows
    lower = full[len(full) // 3 :] if len(full) > 2 else full[-1:]
    return Body(
        rows=lower,
        looks=[_usual(list(map(cell_type, cells))) for cells in zip(*lower, strict=True)],
        seen=[Counter(filter(None, cells)) for cells in zip(*sample, strict=True)],
        fill=max(1, typical),
    )


def _likely_data(sample: list[Row]) -> list[Row]:
    """The rows that hold values, less any "key, value" rows above a wider table."""
    rows = [row for row in sample if any(cell_type(cell) in _VALUES for cell in row)]
    # A date or two in the titles must not stand in for a table of words.
    if len(rows) < len(sample) / 5 or (len(rows) == 1 and fill(rows[0]) < fill(sample[-1])):
        return sample
    wider = rows[next((index for index, row in enumerate(rows) if fill(row) > 2), len(rows)) :]
    return wider if sum(fill(row) > 2 for row in wider) > max(1, len(wider) / 2) else rows


def _usual(looks: list[CellType]) -> CellType:
    counts = Counter(kind for kind in looks if kind not in ("blank", "marker"))
    for kind, count in counts.most_common(1):
        return kind if count >= 0.6 * counts.total() else "text"
    return "blank"
