"""What `identify` needs to know about a family of distributions."""

from collections.abc import Callable
from dataclasses import dataclass

from dscore.core.arrays import Floats
from dscore.stats.moments import dot

Parameters = tuple[float, ...]


@dataclass(frozen=True)
class Tally:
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
    """The last three functions take the parameters after their own arguments."""

    title: str
    parameters: tuple[str, ...]
    obstacle: Callable[[Tally], str]  # why it cannot be fitted to all these values, if so
    fit: Callable[[Tally], Parameters]  # by maximum likelihood
    log_density: Callable[..., Floats]  # of values
    above: Callable[..., Floats]  # the probability of exceeding each of some values
    draw: Callable[..., Floats]  # from a generator, so many
    given: int = 0  # how many of the parameters were not fitted
