"""Stricter critical values for t and F, where simulation shows that the tables' are too lax."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from dscore.core.arrays import Floats

_FEWEST_IN_TAIL = 10  # replicates; a quantile further out than this is mostly noise
_KNOTS = 80
_LARGEST_SHARE = 0.3  # nearer the middle, a skewed t's shifted median would notch the curve at 0


@dataclass(frozen=True)
class Calibration:
    """A rising map between a statistic's `tabled` quantiles and those that are used instead.

    P-values go through it one way and intervals the other, so that they cannot disagree.
    """

    tabled: Floats
    actual: Floats

    def to_tabled(self, statistic: Any) -> Any:
        """The value that would be as extreme in the tabled distribution."""
        return _mapped(statistic, self.actual, self.tabled)

    def to_actual(self, critical: Any) -> Any:
        return _mapped(critical, self.tabled, self.actual)


def calibrate_t(replicates: list[Floats], dof: float) -> Calibration:
    """Each tail by itself, since skewed values stretch only one."""

    def quantile(share: Floats) -> Floats:
        return np.asarray(-scipy.special.stdtrit(dof, share))

    ordered = [np.sort(each) for each in replicates]
    upper = _upper_tail(ordered, quantile)
    lower = _upper_tail([-each[::-1] for each in ordered], quantile)
    return Calibration(*np.hstack([-lower[:, :0:-1], upper]))


def calibrate_f(replicates: list[Floats], dof: tuple[float, float]) -> Calibration:
    ordered = [np.sort(each) for each in replicates]
    return Calibration(*_upper_tail(ordered, lambda share: scipy.special.fdtri(*dof, 1 - share)))


def _upper_tail(ordered: list[Floats], quantile: Callable[[Floats], Floats]) -> Floats:
    """Two rows from 0 up: tabled quantiles, and the largest of each and its simulated ones."""
    count = len(ordered[0])
    beyond = np.geomspace(0.45 * count, min(_FEWEST_IN_TAIL, count / 4), _KNOTS)
    places = np.unique(np.maximum(1, beyond).astype(np.int64))[::-1]
    places = places[places <= _LARGEST_SHARE * count]
    tabled = quantile(places / (count + 1))
    # The small slope keeps the map rising through tied replicates, which count as extreme.
    simulated = np.max([each[-places] for each in ordered], axis=0) + 1e-6 * tabled
    actual = np.maximum(tabled, simulated)
    return np.array([[0, *tabled], [0, *actual]])


def _mapped(x: Any, given: Floats, wanted: Floats) -> Any:
    """Beyond the simulation's reach the last ratio holds, so that p-values have no floor."""
    nearest = np.clip(x, given[0], given[-1])
    return np.interp(nearest, given, wanted) * x / np.where(nearest == 0, 1, nearest)
