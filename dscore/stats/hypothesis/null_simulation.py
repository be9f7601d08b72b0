"""Groups with equal means, simulated in the shape of the data, to calibrate t and F against.

Welch's tests take each group's variance to be unrelated to its mean. With skew, a ceiling or many
zeros it is not: a small group that misses the long tail looks both different and precise.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.core.randomness import random_state
from dscore.stats.hypothesis.calibration import Calibration, calibrate_f, calibrate_t
from dscore.stats.hypothesis.measurements import SortedSample

_CLEAR_SKEW = 2.5  # standard errors; normal groups get this far about once in 40 times
_CLEAR_SKEW_ALONE = 1.5  # no other group can give away a tail that a lone sample has missed
_ROWS_PER_SQUARED_SKEW = 100  # with more, the t distribution is right to within half a point
_EXTREMES_DRAWN = 100
_MOST_SIMULATED_GROUPS = 500_000
_FEWEST_RESAMPLES = 499


@dataclass(frozen=True)
class NullSimulation:
    """For each model of the null hypothesis, means and variances as [resample, group]."""

    sizes: Floats
    models: list[tuple[Floats, Floats]]

    @property
    def resamples(self) -> int:
        return len(self.models[0][0])

    def for_contrast(self, weights: Floats, dof: float) -> Calibration:
        """For the t of the groups' means times `weights`."""
        used, replicates = np.flatnonzero(weights), []
        weights, sizes = weights[used], self.sizes[used]
        for means, variances in self.models:
            errors = _nonzero(variances[:, used] @ (weights**2 / sizes), sizes.sum())
            replicates.append(means[:, used] @ weights / np.sqrt(errors))
        return calibrate_t(replicates, dof)

    def for_brown_forsythe(self, dof: tuple[float, float]) -> Calibration:
        shares, replicates = self.sizes / self.sizes.sum(), []
        for means, variances in self.models:
            between = (means - (means @ shares)[:, None]) ** 2 @ self.sizes
            replicates.append(between / _nonzero(variances @ (1 - shares), self.sizes.sum()))
        # With its own spread, one skewed group can fill F's whole tail from a single side. So that
        # model's tail counts twice, as each side does in a two-sided t-test.
        count = self.resamples
        replicates[1] = np.repeat(np.sort(replicates[1])[count // 2 :], 2)[-count:]
        return calibrate_f(replicates, dof)


def shape_matters(samples: Sequence[SortedSample]) -> bool:
    """Whether the values are clearly not normal, and too few for that to make no difference."""
    smallest = min(sample.size for sample in samples)
    if any(not sample.variance for sample in samples):
        return True
    if smallest < _ROWS_PER_SQUARED_SKEW and heavily_tied(samples):
        return True
    skews = [max(abs(s.skew), 2 * _variation(s) * (len(samples) == 1)) for s in samples]
    if smallest > _ROWS_PER_SQUARED_SKEW * max(skews) ** 2:
        return False
    scores = np.array([_skew_score(sample) for sample in samples])
    if len(samples) == 1:
        return bool(abs(scores[0]) > _CLEAR_SKEW_ALONE or _variation(samples[0]))
    weights = np.sqrt([sample.size for sample in samples])
    together = abs(weights @ scores) / np.linalg.norm(weights)
    any_one = -scipy.special.ndtri(scipy.special.ndtr(-_CLEAR_SKEW) / len(samples))
    return bool(together > _CLEAR_SKEW or np.abs(scores).max() > any_one)


def simulate_null(samples: Sequence[SortedSample], resamples: int, seed: int) -> NullSimulation:
    """Two models, of which a test must survive both.

    In one, all groups are drawn from the pooled values. In the other they share only a shape, and
    each keeps its own spread. For a lone sample of amounts, the second is a gamma distribution.
    """
    resamples = min(resamples, max(_FEWEST_RESAMPLES, _MOST_SIMULATED_GROUPS // len(samples)))
    pooled = np.sort(np.concatenate([sample.ordered for sample in samples]))
    models = [_draw_groups(pooled, samples, resamples, seed)]
    if len(samples) > 1:
        standardised = [(s.ordered - s.mean) / s.variance**0.5 for s in samples if s.variance]
        shape = np.sort(np.concatenate(standardised))
        means, variances = _draw_groups(shape, samples, resamples, seed)
        own = np.array([sample.variance for sample in samples])
        models.append((means * np.sqrt(own / own.max()), variances * own / own.max()))
    elif variation := _variation(samples[0]):
        gamma = scipy.special.gammaincinv(variation**-2, (np.arange(2_000) + 0.5) / 2_000)
        if gamma[-2] > 0:
            models.append(_draw_groups(gamma, samples, resamples, seed))
    return NullSimulation(np.array([sample.size for sample in samples], dtype=np.float64), models)


def _draw_groups(
    pool: Floats, samples: Sequence[SortedSample], resamples: int, seed: int
) -> tuple[Floats, Floats]:
    """The means and variances of groups drawn from a sorted pool, in units of its SD.

    Only the most extreme hundred or so of a group's values are drawn one by one. The sum of the
    rest is as good as normal, so a million rows cost no more than a hundred.
    """
    from dscore.stats.hypothesis.resampled_sums import drawn_sums

    pool = pool - pool.mean()
    pool /= pool.std()
    totals, squares = np.append(0, pool.cumsum()), np.append(0, (pool**2).cumsum())
    moments = np.empty((2, resamples, len(samples)))
    # Random numbers go by size and spread, so that the order of the groups changes nothing.
    order = sorted(range(len(samples)), key=lambda g: (samples[g].size, samples[g].variance))
    for stream, group in enumerate(order):
        size, random = samples[group].size, random_state(seed, stream)
        cut = math.ceil(len(pool) * _EXTREMES_DRAWN / size / 2)
        middle, own_seed = len(pool) - 2 * cut, random.randint(2**31)
        if middle < 2:
            total, square = drawn_sums(pool, np.full(resamples, size), own_seed)
        else:
            rest = random.binomial(size, middle / len(pool), resamples).astype(np.int64)
            total, square = drawn_sums(np.append(pool[:cut], pool[-cut:]), size - rest, own_seed)
            mean, mean_square = (
                (sums[-1 - cut] - sums[cut]) / middle for sums in (totals, squares)
            )
            total += random.normal(rest * mean, np.sqrt(rest * max(0, mean_square - mean**2)))
            square += rest * mean_square
        variance = np.maximum(0, square - total**2 / size) / (size - 1)
        moments[:, :, group] = total / size, variance
    return moments[0], moments[1]


def _nonzero(variances: Floats, rows: float) -> Floats:
    """A resample with no variation is treated as if one of its values differed."""
    usual = variances.mean() or 1.0
    return np.where(variances > 1e-9 * usual, variances, usual / rows)


def _skew_score(sample: SortedSample) -> float:
    """The skew in standard errors, had the values been normal."""
    n = sample.size
    return sample.skew / math.sqrt(6 * n * (n - 1) / ((n - 2) * (n + 1) * (n + 3))) if n > 2 else 0


def _variation(sample: SortedSample) -> float:
    """SD over mean, if the values cannot be negative and it is large enough to imply a tail."""
    implied = sample.ordered[0] >= 0 and sample.variance > (sample.mean / 2) ** 2
    return math.sqrt(sample.variance) / sample.mean if implied else 0.0


def heavily_tied(samples: Sequence[SortedSample]) -> bool:
    """Whether the groups' medians and ends are shared by over a third of the rows."""
    tied = 0
    for sample in samples:
        marks = sample.ordered[[0, sample.size // 2, -1]]
        runs = sample.ordered.searchsorted(marks, "right") - sample.ordered.searchsorted(marks)
        tied += runs.max() if runs.max() > 2 else 0
    return bool(3 * tied > sum(sample.size for sample in samples))
