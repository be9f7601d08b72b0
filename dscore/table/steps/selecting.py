"""Keeping some of the columns."""

from collections.abc import Sequence

import pandas as pd

from dscore.table.columns import column
from dscore.table.kinds import carry_marks


def remove_columns(data: pd.DataFrame, *, columns: Sequence[str]) -> pd.DataFrame:
    """The table without these columns."""
    for name in columns:
        column(data, name)
    return carry_marks(data, data.drop(columns=list(columns)))
