"""What `identify` needs to know about a family of distributions.

The families are written out because each is refitted hundreds of times, to a frequency table.
SciPy's `fit` takes no frequencies, and its general search is too slow for that.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dscore.core.arrays import Floats
from dscore.stats.moments import dot
from dscore.stats.ranks import count_runs

Parameters = tuple[float, ...]


@dataclass(frozen=True)
class Frequencies:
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


def frequencies(ordered: Floats) -> Frequencies:
    values, counts = count_runs(ordered)
    return Frequencies(values, counts / len(ordered))


@dataclass(frozen=True)
class Family:
    """A family's formulas."""

    title: str
    parameters: tuple[str, ...]
    fit: Callable[[Frequencies], Parameters]  # by maximum likelihood
    log_density: Callable[..., Floats]  # (x, *parameters)
    survival: Callable[..., Floats]  # (x, *parameters): the probability of exceeding x
    draw: Callable[..., Floats]  # (random_state, size, *parameters)
    obstacle: Callable[[Frequencies], str] = lambda _: ""  # why it cannot be fitted, if so
    fixed: int = 0  # how many of the parameters were not fitted
