"""Checks on the column names that steps are given."""

from collections.abc import Collection, Sequence

import pandas as pd

from dscore.core.errors import InputError
from dscore.table.columns import column

_LONGEST_NAME = 200


def checked_columns(data: pd.DataFrame, option: str, names: Sequence[str]) -> list[str]:
    """The names given as `option`, each once. Refuses an empty list or an unknown column."""
    if isinstance(names, str) or not len(names):
        raise InputError(f"Choose at least one column: {option} must be a list of names.")
    for name in names:
        column(data, name)
    return list(dict.fromkeys(names))


def check_new_name(name: str, taken: Collection[str] = ()) -> None:
    if not isinstance(name, str) or not name.strip() or len(name) > _LONGEST_NAME:
        raise InputError(f"Give the column a name, of up to {_LONGEST_NAME} characters.")
    if name in taken:
        raise InputError(f"There is already a column '{name}'. Choose another name.")
