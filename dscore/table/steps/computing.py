"""A new column from an expression."""

import pandas as pd

from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.table.expressions import evaluate, parse
from dscore.table.kinds import kind_of_strings, with_column
from dscore.table.steps.checks import check_new_name


def compute_column(
    data: pd.DataFrame, *, name: str, expression: str, blank_failures: bool = False
) -> pd.DataFrame:
    """Add or replace a column, computed by a formula.

    A blank going in gives a blank. A plain ``log(x)`` is marked as a log, so that tests report
    its differences as ratios.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    name : str
        The column to add, or to replace.
    expression : str
        A formula such as ``weight / height ^ 2``. Names with spaces go in backticks, and text in
        quotes. docs/methods/steps.md lists the operators and functions.
    blank_failures : bool, default False
        Leave a cell blank where the result is undefined or infinite, as with ``log(0)``. By
        default that is an error.

    Returns
    -------
    DataFrame
        The table with the column.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> iris = dscore.compute_column(iris, name="ratio", expression="sepal_length / sepal_width")
    >>> iris["ratio"].head(3).round(2).tolist()
    [1.46, 1.63, 1.47]
    """
    check_new_name(name)
    check_limit("columns", data.shape[1] + 1)
    check_limit("cells", len(data) * (data.shape[1] + 1))
    values, undefined = evaluate(data, expression)
    if undefined.any() and not blank_failures:
        raise InputError(
            f"The result is undefined or infinite in {undefined.sum():,} of {len(data):,} rows, "
            f"first in row {undefined.argmax() + 1:,}, as with a log of 0 or a division by 0. "
            "Change the expression, or choose to leave those cells blank."
        )
    if values.dtype == "str" and kind_of_strings(values) == "category":
        values = values.astype("category")
    *inner, last = parse(expression)
    logged = len(inner) == 1 and last.action == "function" and last.value in ("log", "ln")
    return with_column(data, name, values.array, logged=logged)
