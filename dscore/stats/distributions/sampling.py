"""What samples from a column would look like, were it the whole population."""

import math
from dataclasses import field

import numpy as np
import pandas as pd
import scipy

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
from dscore.stats.distributions.residuals import take_sample
from dscore.stats.distributions.shape import Outline, normal_scores, outline
from dscore.stats.groups import varies
from dscore.stats.moments import moments

STATISTICS = ("mean", "median", "minimum", "maximum", "variance_n", "variance_n_minus_1")
DEFAULT_RESAMPLES = 4_000
LARGEST_SIZE = 5_000

_LADDER = (1, 5, 30, 200)
_MOST_DRAWS = 10**9
_BATCH = 200_000  # values held at once


@result_class
class Sampling:
    value: str
    size: int
    resamples: int
    confidence: float
    standard_error: float  # of the mean, in theory
    near_normal: bool  # whether the means of samples of this size are
    table: pd.DataFrame  # a row per statistic; `low` and `high` bound the simulated bias
    means: dict[int, Outline] = field(repr=False)  # by sample size
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...] = ()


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
    """
    check_whole("size", size, 2, LARGEST_SIZE)
    check_resamples(resamples)
    check_confidence(confidence)
    check_seed(seed)
    # The chosen size takes the place of the rung nearest to it, but the population's own stays.
    nearest = min(_LADDER[1:], key=lambda rung: abs(math.log(rung / size)))
    sizes = tuple(size if rung == nearest else rung for rung in _LADDER)
    if resamples * sizes[-1] > _MOST_DRAWS:
        raise InputError(
            f"That takes over {_MOST_DRAWS:,} draws. Ask for fewer or smaller samples."
        )
    sample = take_sample(data, value, None, 2)
    whole = moments(sample.ordered)
    population = sample.ordered - whole.mean
    drawn = run_resamples(_measure, (population, size, sizes, seed), resamples, sizes[-1])
    estimates, means = drawn[:, : len(STATISTICS)], np.sort(drawn[:, len(STATISTICS) :].T)
    variance = whole.sd**2 * (1 - 1 / len(population))
    middle = population[(len(population) - 1) // 2 : len(population) // 2 + 1].mean()
    truths = np.array([0, middle, population[0], population[-1], variance, variance])
    shifts = np.array([whole.mean] * 4 + [0, 0])
    bias, spread = estimates.mean(axis=0) - truths, estimates.var(axis=0, ddof=1)
    margin = scipy.special.stdtrit(resamples - 1, (1 + confidence) / 2) * np.sqrt(
        spread / resamples
    )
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
        rung: outline(found, scores)
        for rung, found in zip(sizes, means + whole.mean, strict=True)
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
        median, variance = (
            (chosen[:, (size - 1) // 2] + chosen[:, size // 2]) / 2,
            chosen.var(axis=1),
        )
        found = [chosen.mean(axis=1), median, chosen[:, 0], chosen[:, -1]]
        found += [variance, variance * size / (size - 1)]
        rows.append(np.column_stack(found + [drawn[:, :rung].mean(axis=1) for rung in sizes]))
    return np.concatenate(rows)
