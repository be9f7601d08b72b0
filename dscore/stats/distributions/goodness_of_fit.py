"""Whether a fitted family describes the values: a K-S test by parametric bootstrap.

SciPy's `goodness_of_fit` takes neither counts nor rounded measurements.
"""

import math
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.pool import run_on_threads
from dscore.core.randomness import random_state
from dscore.stats.distributions.family import Family, Frequencies, Parameters, frequencies
from dscore.stats.summaries import spaced

_MOST_DRAWN = 1_000
_MOST_COMPARED = 50_000
_CHUNK = 50


@dataclass(frozen=True)
class FittedFamily:
    family: Family
    parameters: Parameters
    step: float  # what the values are rounded to: 1 for counts, 0 if they are not rounded
    origin: float  # one of the values, which places the steps


def ks_statistic(model: FittedFamily, observed: Frequencies) -> float:
    """The largest gap between the CDFs. A rounded value stands for the whole of its step."""
    beyond = 1 - np.cumsum(observed.shares)
    points = spaced(len(beyond), _MOST_COMPARED)
    values, beyond, shares = observed.values[points], beyond[points], observed.shares[points]
    survival, half_step = model.family.survival, model.step / 2
    after = survival(values + half_step, *model.parameters)
    before = survival(values - half_step, *model.parameters) if half_step else after
    return float(max(np.abs(after - beyond).max(), np.abs(before - beyond - shares).max()))


def fit_p_value(
    model: FittedFamily, statistic: float, size: int, resamples: int, seed: int
) -> float:
    """How often a sample drawn from the model lies this far from its own refitted model.

    The K-S statistic shrinks as 1 / sqrt(size), so smaller samples, rescaled, stand in for large.
    """
    # The Dvoretzky-Kiefer-Wolfowitz inequality bounds the chance of so large a statistic, and
    # refitting only lowers it. If no resample is likely to reach it, none need be drawn.
    if resamples * 2 * math.exp(-2 * size * statistic**2) < 0.01:
        return 1 / (resamples + 1)
    drawn = min(size, max(_MOST_DRAWN, _enough_for_rare_values(model)))
    chunks = [range(start, min(start + _CHUNK, resamples)) for start in range(0, resamples, _CHUNK)]
    simulated = np.concatenate(
        list(run_on_threads(_simulated_statistics, (model, drawn, seed), chunks))
    )
    threshold = _scaled(np.array(statistic), size, model) * (1 - 1e-6)
    as_wide = _scaled(simulated, drawn, model) >= threshold
    return (1 + int(as_wide.sum())) / (1 + len(simulated))


def _enough_for_rare_values(model: FittedFamily) -> int:
    """A sample size that gives 500 rows above the lowest value, on which the statistic depends."""
    rest = float(model.family.survival(np.array(model.origin + model.step / 2), *model.parameters))
    return int(min(100_000, 0.5 * _MOST_DRAWN / max(rest, 1e-9)))


def _scaled(simulated: Floats, size: int, model: FittedFamily) -> Floats:
    """The statistics times sqrt(size), with a small-sample term if the values are continuous."""
    return math.sqrt(size) * simulated + (0 if model.step else 1 / (6 * math.sqrt(size)))


def _simulated_statistics(shared: tuple[FittedFamily, int, int], chunk: range) -> Floats:
    model, size, seed = shared
    family, random, simulated = model.family, random_state(seed, chunk.start), []
    for _ in chunk:
        values = np.sort(family.draw(random, size, *model.parameters)).astype(np.float64)
        positive = values[0] > 0
        if model.step:
            values = model.origin + model.step * np.rint((values - model.origin) / model.step)
        if positive and model.origin > 0 >= values[0] - model.step / 1e6:
            # The real values were never rounded down to zero, which some families cannot fit.
            values = np.maximum(values, min(model.origin, model.step))
        sample = frequencies(values)
        if len(sample.values) > 1:
            simulated.append(
                ks_statistic(FittedFamily(family, family.fit(sample), model.step, 0), sample)
            )
    return np.array(simulated)
