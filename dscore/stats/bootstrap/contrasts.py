"""The difference or ratio of two resampled statistics."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.stats.bootstrap.design import Resampled


def difference(first: Resampled, second: Resampled, together: bool = True) -> Resampled:
    return combine(np.subtract, first, second, together)


def quotient(top: Resampled, bottom: Resampled, together: bool = True) -> Resampled:
    """A resample whose denominator reaches or crosses zero has an infinite ratio."""
    if bottom.estimate == 0:
        raise InputError("The ratio is undefined, because its denominator is zero.")
    sign = np.sign(bottom.estimate)

    def divide(numerator: Floats, denominator: Floats) -> Floats:
        return np.asarray(sign * numerator / np.abs(np.maximum(sign * denominator, 0)))

    return combine(divide, top, bottom, together)


def combine(
    contrast: Callable[..., Floats], first: Resampled, second: Resampled, together: bool = True
) -> Resampled:
    """Apply `contrast` to the estimates, the replicates and the jackknife values of two statistics.

    `together` says that both come from the same draws of the same units. Otherwise they come from
    independent groups, and leaving out a unit of one group does not change the other's statistic.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        estimate = float(contrast(first.estimate, second.estimate))
        replicates = contrast(first.replicates, second.replicates)
        if together:
            jackknife = contrast(first.jackknife, second.jackknife)
            return replace(first, estimate=estimate, replicates=replicates, jackknife=jackknife)
        of_first = contrast(first.jackknife, second.estimate)
        of_second = contrast(first.estimate, second.jackknife)
    bounds = np.concatenate([first.bounds, first.bounds[-1] + second.bounds[1:]])
    return Resampled(estimate, replicates, np.concatenate([of_first, of_second]), bounds)
