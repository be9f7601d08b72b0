"""A new column from an expression."""

from collections.abc import Sequence

import pandas as pd

from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.table.expressions import evaluate, parse
from dscore.table.inference.kinds import kind_of_strings
from dscore.table.inference.marks import carry_marks, marks_of, with_column
from dscore.table.inference.natural_levels import described_like, with_natural_levels
from dscore.table.steps.checks import check_new_name, checked_columns


def compute_column(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    name: str,
    expression: str,
    blank_failures: bool = False,
    by: Sequence[str] | None = None,
    order_by: str | None = None,
) -> pd.DataFrame:
    """Add or replace a column, computed by a formula.

    A blank going in gives a blank. A plain ``log(x)`` is marked as a log, so that tests report
    its differences as ratios.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Summaries, ranks
        and bins are then the first table's, and an undefined result is blank.
    name : str
        The column to add, or to replace.
    expression : str
        A formula such as ``weight / height ^ 2``. Names with spaces go in backticks, and text in
        quotes. docs/methods/steps.md lists the operators and functions.
    blank_failures : bool, default False
        Leave a cell blank where the result is undefined or infinite, as with ``log(0)``. By
        default that is an error.
    by : list of str, optional
        Summaries, ranks, lags and running sums are taken within the rows that agree in these
        columns. A blank is a group like any other.
    order_by : str, optional
        The column, such as a date, that orders the rows for lags, running sums, ``first``,
        ``last`` and ``row()``. By default they follow the table. The rows themselves stay in place.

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
    groups = checked_columns(data, "by", by) if by else []
    values, undefined = evaluate(data, expression, learn_from, by=groups, order_by=order_by)
    if undefined.any() and not blank_failures and learn_from is None:
        raise InputError(
            f"The result is undefined or infinite in {undefined.sum():,} of {len(data):,} rows, "
            f"first in row {undefined.argmax() + 1:,}, as with a log of 0 or a division by 0. "
            "Change the expression, or choose to leave those cells blank."
        )
    *inner, last = parse(expression)
    logged = len(inner) == 1 and last.action == "function" and last.value in ("log", "ln")
    new = carry_marks(data[[]], values.to_frame(name))
    if values.dtype == "str" and learn_from is not None:
        first = compute_column(
            learn_from,
            name=name,
            expression=expression,
            blank_failures=True,
            by=by,
            order_by=order_by,
        )
        new = described_like(first, new)
    elif values.dtype == "str" and kind_of_strings(values) == "category":
        new = with_natural_levels(new.astype("category"))
    marks = marks_of(data, last.value) if last.action == "column" else marks_of(new, name)
    return with_column(data, name, new[name].array, logged=logged, scores=marks.get("scores"))
