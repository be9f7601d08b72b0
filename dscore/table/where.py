"""The option `where`: a filter for one result, which leaves the table as it is."""

import pandas as pd

from dscore.core.errors import InputError
from dscore.table.steps.selecting import filter_rows


def rows_where(data: pd.DataFrame, where: str | None) -> pd.DataFrame:
    """The rows that meet a condition, written as for `filter_rows`. With none, all of them."""
    if where is None:
        return data
    if not isinstance(where, str):
        raise InputError(f"where must be a condition such as 'age >= 18', not {where!r}.")
    return filter_rows(data, condition=where)
