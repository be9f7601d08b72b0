"""Keeping some of the rows or columns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.table.expressions import holds
from dscore.table.kinds import carry_marks
from dscore.table.steps.checks import check_new_name, existing
from dscore.table.steps.rows import first_rows, group_codes, take_rows


def filter_rows(data: pd.DataFrame, *, condition: str, remove: bool = False) -> pd.DataFrame:
    """The rows where `condition` is true, such as `age >= 18 and region in ("north", "east")`.

    With `remove`, all other rows. A comparison with a blank is never true, so keeping `x < 5`
    drops the rows with no x, and removing `x >= 5` keeps them.
    """
    kept = holds(data, condition) != remove
    if not kept.any():
        raise InputError("No row would be left. Check the condition; text must match exactly.")
    return take_rows(data, np.flatnonzero(kept))


def remove_duplicates(data: pd.DataFrame, *, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """The first of each set of rows that agree in `columns`, or in every column."""
    names = existing(data, "columns", list(data.columns) if columns is None else columns)
    return take_rows(data, first_rows(group_codes(data, names)))


def keep_columns(data: pd.DataFrame, *, columns: Sequence[str]) -> pd.DataFrame:
    """Only these columns, in this order."""
    names = existing(data, "columns", columns)
    return carry_marks(data, data[names])


def remove_columns(data: pd.DataFrame, *, columns: Sequence[str]) -> pd.DataFrame:
    """The table without these columns."""
    names = existing(data, "columns", columns)
    if len(names) == data.shape[1]:
        raise InputError("No column would be left. Keep at least one.")
    return carry_marks(data, data.drop(columns=names))


def rename_column(data: pd.DataFrame, *, column: str, name: str) -> pd.DataFrame:
    """The table with `column` called `name`."""
    existing(data, "column", [column])
    check_new_name(name, data.columns)
    return carry_marks(data, data.rename(columns={column: name}), {name: column})
