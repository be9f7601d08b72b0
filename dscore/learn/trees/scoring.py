"""Scores on held-out rows, with intervals that allow for rows which come in groups."""

from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers, Interval
from dscore.stats.intervals import wilson_interval


@dataclass(frozen=True)
class Scorer:
    groups: Integers | None  # for each row scored
    confidence: float

    def mean(self, values: Floats) -> tuple[float, Interval | None]:
        """With Student's interval; None if there is a single row or group."""
        error, units = self._standard_error(values)
        centre = float(values.mean())
        if units < 2:
            return centre, None
        margin = error * float(scipy.special.stdtrit(units - 1, (1 + self.confidence) / 2))
        return centre, (centre - margin, centre + margin)

    def accuracy(self, right: Floats) -> tuple[float, Interval]:
        """Wilson's interval, on as many independent rows as the groups are worth."""
        share, worth = float(right.mean()), float(len(right))
        if self.groups is not None:
            error, units = self._standard_error(right)
            worth = np.clip(share * (1 - share) / error**2, units, worth) if error else units
        return share, wilson_interval(share * worth, worth, self.confidence)

    def ratio(self, above: Floats, below: Floats) -> tuple[float, Interval | None]:
        """Of the means of two sets of errors, by the delta method on the log scale."""
        ratio = float(above.mean() / below.mean())
        _, ends = self.mean(above / (above.mean() or 1) - below / below.mean())
        if ends is None or not ratio:
            return ratio, ends and (0.0, 0.0)
        low, high = ratio * np.exp(np.clip(ends, -50, 50))
        return ratio, (float(low), float(high))

    def r_squared(self, actual: Floats, predicted: Floats) -> tuple[float, Interval | None]:
        unexplained, ends = self.ratio((actual - predicted) ** 2, (actual - actual.mean()) ** 2)
        return 1 - unexplained, ends and (1 - ends[1], 1 - ends[0])

    def _standard_error(self, values: Floats) -> tuple[float, int]:
        """Of the mean, and the number of independent units behind it."""
        sums = values - values.mean()
        if self.groups is not None:
            sums = np.bincount(self.groups, sums)[np.bincount(self.groups) > 0]
        units, size = len(sums), np.abs(sums).max() or 1
        spread = size * np.sqrt(np.sum((sums / size) ** 2) * units / max(1, units - 1))
        return float(spread / len(values)), units
