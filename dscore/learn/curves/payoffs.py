"""What acting on a row costs and gains."""

from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_number
from dscore.learn.curves.ranking import Ranking
from dscore.stats.intervals import critical_z

LARGEST_AMOUNT = 1e15


@dataclass(frozen=True)
class Payoffs:
    cost: float  # of each row acted on
    gain: float  # of each success
    success_rate: float  # among the positive rows acted on
    miss_cost: float  # of each positive row not acted on

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            check_number(name, value)
            most = 1 if name == "success_rate" else LARGEST_AMOUNT
            if not 0 <= value <= most:
                raise InputError(f"{name} must be from 0 to {most:g}, not {value!r}.")

    @property
    def are_set(self) -> bool:
        return bool(self.cost or self.gain or self.miss_cost)

    @property
    def per_hit(self) -> float:
        return self.gain * self.success_rate - self.cost

    def profit(self, hits: Floats, false_alarms: Floats, positives: int) -> Floats:
        missed = positives - hits
        return hits * self.per_hit - false_alarms * self.cost - missed * self.miss_cost

    def profit_band(self, ranking: Ranking, cuts: Integers, confidence: float) -> Floats:
        """The profit at each cut, then the ends of the normal interval for a sum over rows."""
        hits, false_alarms = ranking.hits[cuts], ranking.false_alarms[cuts]
        profit = self.profit(hits, false_alarms, ranking.positives)
        squares = hits * self.per_hit**2 + false_alarms * self.cost**2
        squares += (ranking.positives - hits) * self.miss_cost**2
        variance = np.maximum(ranking.rows * squares - profit**2, 0) / (ranking.rows - 1)
        margin = critical_z(confidence) * np.sqrt(variance * ranking.count_effect)
        return np.array([profit, profit - margin, profit + margin])
