"""Keeping some of the rows or columns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.table.expressions import holds
from dscore.table.inference.marks import carry_marks
from dscore.table.rows import first_rows, group_codes, take_rows
from dscore.table.steps.checks import check_new_name, checked_columns


def filter_rows(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    condition: str,
    remove: bool = False,
) -> pd.DataFrame:
    """Keep, or remove, the rows where a condition is true.

    A comparison with a blank is never true, so keeping ``x < 5`` drops the rows with no x, and
    removing ``x >= 5`` keeps them.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Summaries in the
        condition, such as ``mean(x)``, are then the first table's.
    condition : str
        A formula such as ``age >= 18 and region in ("north", "east")``, written as for
        `compute_column`.
    remove : bool, default False
        Remove the rows where the condition is true, and keep all others.

    Returns
    -------
    DataFrame
        The remaining rows, numbered from 0, without the levels that none of them has.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> len(dscore.filter_rows(iris, condition='species = "setosa" and sepal_length > 5'))
    22
    """
    kept = holds(data, condition, learn_from) != remove
    if not kept.any():
        raise InputError("No row would be left. Check the condition; text must match exactly.")
    return take_rows(data, np.flatnonzero(kept))


def remove_duplicates(data: pd.DataFrame, *, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """Keep only the first of each set of rows that agree. A blank agrees with a blank.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str, optional
        The columns in which rows must agree. By default all.

    Returns
    -------
    DataFrame
        The remaining rows, numbered from 0.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> len(dscore.remove_duplicates(iris))
    149
    """
    names = checked_columns(data, "columns", list(data.columns) if columns is None else columns)
    return take_rows(data, first_rows(group_codes(data, names)))


def keep_columns(data: pd.DataFrame, *, columns: Sequence[str]) -> pd.DataFrame:
    """Keep only some columns.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The columns to keep.

    Returns
    -------
    DataFrame
        Those columns, in the order given.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> list(dscore.keep_columns(iris, columns=["species", "petal_width"]))
    ['species', 'petal_width']
    """
    names = checked_columns(data, "columns", columns)
    return carry_marks(data, data[names])


def remove_columns(data: pd.DataFrame, *, columns: Sequence[str]) -> pd.DataFrame:
    """Remove some columns.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The columns to remove. At least one column must remain.

    Returns
    -------
    DataFrame
        The other columns.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> list(dscore.remove_columns(iris, columns=["sepal_length", "sepal_width"]))
    ['petal_length', 'petal_width', 'species']
    """
    names = checked_columns(data, "columns", columns)
    if len(names) == data.shape[1]:
        raise InputError("No column would be left. Keep at least one.")
    return carry_marks(data, data.drop(columns=names))


def rename_column(data: pd.DataFrame, *, column: str, name: str) -> pd.DataFrame:
    """Give a column another name.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    column : str
        Its present name.
    name : str
        Its new name, which no column may have yet.

    Returns
    -------
    DataFrame
        The table with the column renamed, in the same place.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> dscore.rename_column(iris, column="species", name="kind").columns[-1]
    'kind'
    """
    checked_columns(data, "column", [column])
    check_new_name(name, data.columns)
    return carry_marks(data, data.rename(columns={column: name}), {name: column})
