"""The values whose shape is judged: a column, or its residuals from the means of groups."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.stats.groups import varies
from dscore.table.columns import levels, numbers


@dataclass(frozen=True)
class SortedValues:
    """A column's values without blanks, in rising order."""

    ordered: Floats
    codes: Integers | None  # the group of each value in `ordered`
    n_excluded: int

    def residuals(self, values: Floats) -> Floats:
        """`values`, which line up with `ordered`, less their group's mean or the overall one."""
        centred: Floats = values - values.mean()
        if self.codes is not None:
            means = np.bincount(self.codes, centred) / np.bincount(self.codes)
            centred -= means[self.codes]
        return centred

    def assessed(self, values: Floats) -> Floats:
        """What should look normal, sorted: the residuals if there are groups, or else the values.

        `values` are `ordered` itself, or a rising or falling transform of it.
        """
        if self.codes is not None:
            return np.sort(self.residuals(values))
        return values if values[0] <= values[-1] else values[::-1]


def sorted_values(data: pd.DataFrame, value: str, by: str | None, fewest: int) -> SortedValues:
    values = numbers(data, value)
    if by is None:
        ordered, codes = np.sort(values), None
        ordered = ordered[: np.searchsorted(ordered, np.nan)]
    else:
        ordered, codes = _grouped(data, values, value, by)
    if len(ordered) < fewest:
        where = "" if by is None else f" in groups of '{by}' with two or more rows"
        raise InputError(
            f"This needs at least {fewest} values{where}, and '{value}' has {len(ordered)}."
        )
    sample = SortedValues(ordered, codes, len(values) - len(ordered))
    if not varies(ordered[[0, -1]]):
        raise InputError(f"'{value}' has no variation, so it has no shape. Pick another column.")
    # Each mean adds its own rounding noise, which grows with the length of the sum.
    noise = np.abs(ordered[[0, -1]]).max() + len(ordered) * (ordered[-1] - ordered[0])
    if by is not None and not varies(sample.residuals(ordered), noise):
        raise InputError(f"'{value}' has no variation within the groups of '{by}'.")
    return sample


def _grouped(data: pd.DataFrame, values: Floats, value: str, by: str) -> tuple[Floats, Integers]:
    if value == by:
        raise InputError(f"'{value}' cannot be both the values and the groups.")
    slots = np.where(np.isnan(values), 0, levels(data, by).codes + 1)
    # The residual of a group's only row is zero whatever its value, and says nothing of shape.
    kept = np.bincount(slots, minlength=1) > 1
    kept[0] = False
    rows = np.flatnonzero(kept[slots])
    rows = rows[np.argsort(values[rows])]
    return values[rows], (np.cumsum(kept) - 1)[slots[rows]]
