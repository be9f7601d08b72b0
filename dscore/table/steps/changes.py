"""What a step did to a table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.table.inference.marks import marks_of
from dscore.table.rows import as_texts

_ROWS_KEPT = 5


@dataclass(frozen=True)
class Changes:
    """Cells are compared only while the rows stay as many, and in the columns that both have."""

    rows_added: int  # negative if rows went
    columns_added: list[str]
    columns_removed: list[str]
    columns_changed: list[str]
    redescribed: list[str]  # the same values, with another kind, label or order of levels
    moved: bool  # the same columns in another order
    cells: int  # that hold another value, those below among them
    blanked: int
    filled: int
    new_blanks: int  # in the columns that were added
    first_rows: list[int]  # in which a cell changed

    @property
    def is_nothing(self) -> bool:
        columns = self.columns_added or self.columns_removed or self.redescribed or self.moved
        return not (self.rows_added or self.cells or columns)


def changes_between(before: pd.DataFrame, after: pd.DataFrame) -> Changes:
    added = [name for name in after.columns if name not in before]
    shared = [name for name in after.columns if name in before]
    touched = np.zeros(len(after), dtype=bool)
    changed, redescribed, cells, blanked, filled = [], [], 0, 0, 0
    for name in shared if len(before) == len(after) else ():
        differs = _differs(before, after, name)
        if differs.any():
            changed.append(name)
            touched |= differs
            cells += int(differs.sum())
            blanked += int((differs & after[name].isna().to_numpy()).sum())
            filled += int((differs & before[name].isna().to_numpy()).sum())
        elif _description(before, name) != _description(after, name):
            redescribed.append(name)
    return Changes(
        rows_added=len(after) - len(before),
        columns_added=added,
        columns_removed=[name for name in before.columns if name not in after],
        columns_changed=changed,
        redescribed=redescribed,
        moved=shared != [name for name in before.columns if name in after],
        cells=cells,
        blanked=blanked,
        filled=filled,
        new_blanks=int(after[added].isna().to_numpy().sum()),
        first_rows=np.flatnonzero(touched)[:_ROWS_KEPT].tolist(),
    )


def _differs(before: pd.DataFrame, after: pd.DataFrame, name: str) -> np.ndarray:
    old, new = (table[name].reset_index(drop=True) for table in (before, after))
    if old.equals(new):
        return np.zeros(len(old), dtype=bool)
    if not {old.dtype.kind, new.dtype.kind} <= set("iuf"):
        old, new = as_texts(before, name), as_texts(after, name)
    return ~((old == new).fillna(False) | (old.isna() & new.isna())).to_numpy(dtype=bool)


def _description(data: pd.DataFrame, name: str) -> object:
    values = data[name]
    order = (list(values.cat.categories), values.cat.ordered) if values.dtype == "category" else ()
    return "f" if values.dtype.kind in "iu" else values.dtype.kind, order, marks_of(data, name)
