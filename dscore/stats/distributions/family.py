"""What `identify` needs to know about a family of distributions.

The families are written out because each is refitted hundreds of times, to a frequency table.
SciPy's `fit` takes no frequencies, and its general search is too slow for that.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dscore.core.arrays import Floats
from dscore.stats.moments import dot

Parameters = tuple[float, ...]


@dataclass(frozen=True)
class FrequencyTable:
    """Distinct values, in order, and the share of the rows that hold each."""

    values: Floats
    shares: Floats

    def average(self, terms: Floats) -> float:
        return dot(terms, self.shares)

    @property
    def mean(self) -> float:
        return float(self.values[0]) + self.average(self.values - self.values[0])

    @property
    def variance(self) -> float:
        return self.average((self.values - self.mean) ** 2)


@dataclass(frozen=True)
class Family:
    """A family's formulas. The last three take the parameters after their own arguments."""

    title: str
    parameters: tuple[str, ...]
    obstacle: Callable[[FrequencyTable], str]  # why it cannot be fitted to all these values, if so
    fit: Callable[[FrequencyTable], Parameters]  # by maximum likelihood
    log_density: Callable[..., Floats]  # (x, *parameters)
    survival: Callable[..., Floats]  # (x, *parameters): the probability of exceeding x
    draw: Callable[..., Floats]  # (random_state, size, *parameters)
    fixed: int = 0  # how many of the parameters were not fitted
