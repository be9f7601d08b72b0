"""Survey weights: which column holds them, their checks, and design-based variances.

A weight says how many people a row stands for. Rows are taken as drawn one by one, with
replacement, as in R's `svydesign(ids = ~1, weights = ~w)`. A group or the rows without blanks are
a domain of that sample, so the factor n / (n - 1) always has the whole sample's n.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.table.columns import column, numbers
from dscore.table.inference.weight import likely_weight, marked_weight

# A column's name; None for the column that is marked as the weight, if any; False for no weights.
WeightsOption = str | bool | None

_UNEVEN = 0.25  # of the rows: an effective size below this deserves a word


@dataclass(frozen=True)
class Weights:
    name: str
    values: Floats  # for each row of the table; NaN where the weight is blank or 0
    size: int  # the rows that have a weight

    @property
    def factor(self) -> float:
        """What a sum of squared scores is multiplied by to give a variance."""
        return self.size / (self.size - 1) if self.size > 1 else np.nan


def find_weights(
    data: pd.DataFrame, weights: WeightsOption, used: Collection[str | None] = ()
) -> Weights | None:
    """The weights that the option asks for. A marked column that is itself `used` is not one."""
    name = weights
    if weights is None or weights is True:
        name = marked_weight(data)
        if name is None and weights:
            raise InputError("No column is marked as the weight. Name one with `weights`.")
        if name in used:
            return None
    if name is None or isinstance(name, bool):
        return None
    if column(data, name).dtype.kind in "bM":
        raise InputError(f"'{name}' cannot be the weight: it must be a column of numbers.")
    values = numbers(data, name)
    if (lowest := np.fmin.reduce(values, initial=0)) < 0:
        raise InputError(
            f"The weights in '{name}' must be 0 or more, and one is {lowest:g}. "
            "If that is a code for a missing weight, make it a blank."
        )
    counts = values > 0
    if not (size := int(np.count_nonzero(counts))):
        raise InputError(f"No row has a weight above 0 in '{name}'.")
    return Weights(name, values if size == len(values) else np.where(counts, values, np.nan), size)


def weight_cautions(
    data: pd.DataFrame,
    option: WeightsOption,
    found: Weights | None,
    used: Collection[str | None] = (),
) -> tuple[str, ...]:
    """What an analysis that takes `weights` says of them, given what `find_weights` found."""
    if found is None:
        if marked_weight(data) is not None:
            return ignored_weight_cautions(data)
        name = likely_weight(data) if option is None else None
        if name is None or name in used:
            return ()
        return (
            f"'{name}' is named like a survey weight, but every row counts the same here. "
            "If it is one, choose it as the weight.",
        )
    cautions = []
    if lacking := len(found.values) - found.size:
        rows = "1 row is" if lacking == 1 else f"{lacking:,} rows are"
        cautions.append(f"{rows} left out for a weight in '{found.name}' that is blank or 0.")
    if (size := effective_size(found.values)) < _UNEVEN * found.size:
        cautions.append(
            f"The weights in '{found.name}' are very uneven: {found.size:,} rows are worth about "
            f"{size:,.0f} equal ones, and the intervals may be too narrow."
        )
    return tuple(cautions)


def ignored_weight_cautions(data: pd.DataFrame) -> tuple[str, ...]:
    """What an analysis says if it counts every row the same although a weight is marked."""
    if (name := marked_weight(data)) is None:
        return ()
    return (
        f"This result ignores the weights in '{name}': every row counts the same, so it describes "
        "the sample and not the population.",
    )


def effective_size(weights: Floats) -> float:
    """Kish's: how many rows of equal weight would give a mean the same precision."""
    return float(np.nansum(weights) ** 2 / np.nansum(weights**2))


def total_variance(squares: Any, total: Any, size: int) -> Any:
    """Of a total of weighted scores, from their sum of `squares`, in a sample of `size` rows.

    Rows outside the domain have a score of 0. A mean's scores are w (y - mean) / sum(w), whose
    total is 0.
    """
    return np.maximum(squares - total**2 / size, 0) * (size / (size - 1) if size > 1 else np.nan)


def weighted_quantiles(ordered: Floats, weights: Floats, shares: Floats) -> Floats:
    """Where the weighted distribution function of sorted values reaches each share.

    Where it rests exactly on a share, the two values are averaged, so that equal weights give the
    usual median. This is `qrule = "hf2"` in R's survey.
    """
    reached = np.cumsum(weights)
    wanted, slack = shares * reached[-1], 1e-12 * reached[-1]
    below = np.searchsorted(reached[:-1], wanted - slack)
    above = np.searchsorted(reached[:-1], wanted + slack)
    quantiles: Floats = (ordered[below] + ordered[above]) / 2
    return quantiles
