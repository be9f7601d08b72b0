"""What samples from a column would look like, were it the whole population."""

import math
from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import (
    DEFAULT_SEED,
    check_confidence,
    check_resamples,
    check_seed,
    check_whole,
)
from dscore.core.results import result_class
from dscore.stats.bootstrap.chunks import run_resamples
from dscore.stats.distributions.residuals import sorted_values
from dscore.stats.distributions.shape import Shape, describe_shape
from dscore.stats.groups import varies
from dscore.stats.intervals import critical_t
from dscore.stats.moments import moments
from dscore.stats.ranks import normal_scores
from dscore.stats.unweighted import unweighted

STATISTICS = ("mean", "median", "minimum", "maximum", "variance_n", "variance_n_minus_1")
DEFAULT_RESAMPLES = 4_000
LARGEST_SIZE = 5_000

_SIZES_SHOWN = (1, 5, 30, 200)
_MOST_DRAWS = 10**9
_BATCH = 200_000  # values held at once


@result_class
class Sampling:
    """The result of `sampling_distribution`.

    Attributes
    ----------
    value, size, resamples, confidence
        As given.
    standard_error : float
        Of the mean, in theory: the population's SD over the square root of `size`.
    near_normal : bool
        Whether the means of samples of this size are close to normal.
    table : DataFrame
        A row per statistic: its `population` value, its `average` over the samples, the `bias`
        with the simulation's interval from `low` to `high`, and its `variance`.
    means : dict of Shape
        The distribution of the mean, by sample size.
    n_used, n_excluded : int
        The rows used, and those left out.
    cautions : tuple of str
        What to bear in mind.
    """

    value: str
    size: int
    resamples: int
    confidence: float
    standard_error: float
    near_normal: bool
    table: pd.DataFrame
    means: dict[int, Shape] = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...] = ()


@unweighted
def sampling_distribution(
    data: pd.DataFrame,
    *,
    value: str,
    size: int = 30,
    resamples: int = DEFAULT_RESAMPLES,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> Sampling:
    """How would estimates vary between samples of `size` rows, if the column were the population?

    Samples are drawn with replacement. Bias is the average estimate minus the population's value.
    Blanks are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of numbers.
    size : int
        The rows in each sample, from 2 to 5,000.
    resamples : int
        How many samples to draw.
    confidence : float
        The level of the interval around each simulated bias.
    seed : int
        The same seed gives the same result.

    Returns
    -------
    Sampling
        With the mean's `standard_error`, and a `table` of the bias and variance of six statistics.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.sampling_distribution(iris, value="sepal_length", size=25)
    >>> print(round(result.standard_error, 3), result.near_normal)
    0.165 True
    """
    check_whole("size", size, 2, LARGEST_SIZE)
    check_resamples(resamples)
    check_confidence(confidence)
    check_seed(seed)
    # The chosen size replaces the nearest of those shown. Size 1, the population itself, stays.
    nearest = min(_SIZES_SHOWN[1:], key=lambda shown: abs(math.log(shown / size)))
    sizes = tuple(size if shown == nearest else shown for shown in _SIZES_SHOWN)
    if resamples * sizes[-1] > _MOST_DRAWS:
        raise InputError(
            f"That takes over {_MOST_DRAWS:,} draws. Ask for fewer or smaller samples."
        )
    sample = sorted_values(data, value, None, 2)
    whole = moments(sample.ordered)
    population = sample.ordered - whole.mean  # centred, so that small biases keep their digits
    drawn = run_resamples(_measure, (population, size, sizes, seed), resamples, sizes[-1])
    estimates, means = drawn[:, : len(STATISTICS)], np.sort(drawn[:, len(STATISTICS) :].T)
    variance = whole.sd**2 * (1 - 1 / len(population))
    middle = population[(len(population) - 1) // 2 : len(population) // 2 + 1].mean()
    truths = np.array([0, middle, population[0], population[-1], variance, variance])
    shifts = np.array([whole.mean] * 4 + [0, 0])
    bias, spread = estimates.mean(axis=0) - truths, estimates.var(axis=0, ddof=1)
    margin = critical_t(resamples - 1, confidence) * np.sqrt(spread / resamples)
    table = pd.DataFrame(
        {
            "population": truths + shifts,
            "average": truths + shifts + bias,
            "bias": bias,
            "low": bias - margin,
            "high": bias + margin,
            "variance": spread,
        },
        index=pd.Index(STATISTICS, name="statistic"),
    )
    table.loc[["minimum", "maximum"], "population"] = sample.ordered[[0, -1]]
    scores = normal_scores(resamples)
    shapes = {
        shown: describe_shape(found, scores)
        for shown, found in zip(sizes, means + whole.mean, strict=True)
        if varies(found)
    }
    if size not in shapes:
        raise InputError("Every sample had the same mean. Draw more samples, or larger ones.")
    return Sampling(
        value,
        size,
        resamples,
        confidence,
        math.sqrt(variance / size),
        shapes[size].distance <= shapes[size].tolerance,
        table,
        shapes,
        len(population),
        sample.n_excluded,
    )


def _measure(shared: tuple[Floats, int, tuple[int, ...], int], chunk: range) -> Floats:
    """A row per sample: each statistic at the chosen size, then the mean at each of `sizes`."""
    from dscore.stats.distributions.sampling_kernel import draw_samples

    population, size, sizes, seed = shared
    batch, rows = max(1, _BATCH // sizes[-1]), []
    for first in chunk[::batch]:
        drawn = draw_samples(population, sizes[-1], seed, first, min(batch, chunk.stop - first))
        chosen = np.sort(drawn[:, :size])
        median = (chosen[:, (size - 1) // 2] + chosen[:, size // 2]) / 2
        variance = chosen.var(axis=1)
        found = [chosen.mean(axis=1), median, chosen[:, 0], chosen[:, -1]]
        found += [variance, variance * size / (size - 1)]
        rows.append(np.column_stack(found + [drawn[:, :shown].mean(axis=1) for shown in sizes]))
    return np.concatenate(rows)
