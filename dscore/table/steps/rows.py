"""Taking rows, and finding those that belong together."""

import numpy as np
import pandas as pd

from dscore.table.kinds import carry_marks


def take_rows(data: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """These rows, numbered afresh, without the levels that none of them has."""
    taken = data.iloc[rows].reset_index(drop=True)
    for position, dtype in enumerate(taken.dtypes):
        if isinstance(dtype, pd.CategoricalDtype):
            values = taken.iloc[:, position].cat
            used = np.zeros(len(values.categories) + 1, dtype=bool)  # the last place is for blanks
            used[values.codes] = True
            if not used[:-1].all():
                taken.isetitem(position, values.set_categories(values.categories[used[:-1]]).array)
    return carry_marks(data, taken)


def group_codes(data: pd.DataFrame, names: list[str]) -> np.ndarray:
    """Each row's combination of values, numbered in order of appearance. A blank is a value.

    Unlike pandas' `ngroup`, it stops reading columns as soon as all rows differ.
    """
    groups = np.zeros(len(data), dtype=np.int64)
    for place, name in enumerate(names):
        codes, distinct = pd.factorize(data[name], use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0] if place else codes
        if groups.max(initial=-1) + 1 == len(data):
            break
    return groups


def first_rows(groups: np.ndarray) -> np.ndarray:
    """The first row of each group, given `group_codes`.

    Groups are numbered in order of appearance, so one starts wherever the running maximum rises.
    """
    return np.flatnonzero(np.diff(np.maximum.accumulate(groups), prepend=-1))
