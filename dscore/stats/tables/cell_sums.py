"""Each cell's sums, and the means, totals and variances that follow from them."""

from dataclasses import dataclass, fields

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.stats.weights import Weights, total_variance


@dataclass(frozen=True)
class CellSums:
    """An entry per cell. With w a row's weight, d is its value less the cell's `origin`."""

    count: Floats
    missing: Floats
    origin: Floats
    wd: Floats
    wdd: Floats
    w: Floats
    ww: Floats
    wwd: Floats
    wwdd: Floats
    design_size: int | None  # the rows of the weighted sample; None without weights

    @property
    def mean(self) -> Floats:
        return self.origin + ratio(self.wd, self.w)

    @property
    def variance(self) -> Floats:
        """Of the values. With weights it is R's `svyvar`."""
        squares = np.maximum(self.wdd - self.wd * ratio(self.wd, self.w), 0)
        return ratio(squares, self.w) * ratio(self.count, np.maximum(self.count - 1, 0))

    @property
    def mean_variance(self) -> Floats:
        if self.design_size is None:
            return ratio(self.variance, self.count)
        squares = ratio(self.squares_about(ratio(self.wd, self.w)), self.w**2)
        return np.where(self.count > 1, total_variance(squares, 0, self.design_size), np.nan)

    @property
    def total(self) -> Floats:
        return self.origin * self.w + self.wd

    def squares_about(self, offset: Floats) -> Floats:
        """The sum of (w (d - offset))²."""
        return self.wwdd - 2 * offset * self.wwd + offset**2 * self.ww


def cell_sums(cells: Integers, size: int, values: Floats, weights: Weights | None) -> CellSums:
    """Rows with a negative cell or without a weight are left out. Blank values are counted."""
    from dscore.stats.tables.sum_kernel import add_rows

    sums = np.zeros((size, len(fields(CellSums)) - 1))
    own = np.zeros(0) if weights is None else weights.values
    add_rows(_fixed(cells, np.int32), _fixed(values, np.float64), _fixed(own, np.float64), sums)
    if weights is None:
        sums[:, 5:] = sums[:, [0, 0, 3, 4]]
    by_field = dict(zip((each.name for each in fields(CellSums)), sums.T, strict=False))
    return CellSums(**by_field, design_size=None if weights is None else weights.size)


def ratio(above: Floats, below: Floats | float) -> Floats:
    """NaN where there is nothing to divide by."""
    quotient: Floats = above / np.where(np.equal(below, 0), np.nan, below)
    return quotient


def _fixed(array: np.ndarray, dtype: type) -> np.ndarray:
    """Always contiguous and read-only, so that the kernel is compiled just once."""
    view: np.ndarray = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
