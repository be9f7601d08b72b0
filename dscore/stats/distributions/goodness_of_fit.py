"""Whether a fitted family describes the values: a K-S test that allows for the fitting."""

import math
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.pool import run_on_threads
from dscore.stats.distributions.family import Family, Parameters, Tally
from dscore.stats.ranks import count_runs
from dscore.stats.summaries import spaced

_MOST_DRAWN = 1_000
_MOST_COMPARED = 50_000
_CHUNK = 50


@dataclass(frozen=True)
class Model:
    family: Family
    parameters: Parameters
    step: float  # what the values are rounded to: 1 for counts, 0 if they are not rounded
    origin: float  # one of the values, which places the steps


def tally_of(ordered: Floats) -> Tally:
    values, counts = count_runs(ordered)
    return Tally(values, counts / len(ordered))


def cdf_gap(model: Model, observed: Tally) -> float:
    """The largest gap between the CDFs. A rounded value stands for the whole of its step."""
    beyond = 1 - np.cumsum(observed.shares)
    points = spaced(len(beyond), _MOST_COMPARED)
    values, beyond, shares = observed.values[points], beyond[points], observed.shares[points]
    after = model.family.above(values + model.step / 2, *model.parameters)
    before = model.family.above(values - model.step / 2, *model.parameters) if model.step else after
    return float(max(np.abs(after - beyond).max(), np.abs(before - beyond - shares).max()))


def fit_p_value(model: Model, gap: float, size: int, resamples: int, seed: int) -> float:
    """How often a sample drawn from the model lies this far from its own refitted model.

    Gaps shrink as 1 / sqrt(size), so smaller samples, with their gaps scaled, stand in for large.
    """
    # By the DKW inequality hardly any run would see a gap this wide, even without the refitting
    # that narrows gaps further.
    if resamples * 2 * math.exp(-2 * size * gap**2) < 0.01:
        return 1 / (resamples + 1)
    drawn = min(size, max(_MOST_DRAWN, _enough_for_rare_values(model)))
    chunks = [range(start, min(start + _CHUNK, resamples)) for start in range(0, resamples, _CHUNK)]
    gaps = np.concatenate(list(run_on_threads(_simulated_gaps, (model, drawn, seed), chunks)))
    as_wide = _scaled(gaps, drawn, model) >= _scaled(np.array(gap), size, model) * (1 - 1e-6)
    return (1 + int(as_wide.sum())) / (1 + len(gaps))


def _enough_for_rare_values(model: Model) -> int:
    """Where nearly every row holds the lowest value, the gap depends on the few that do not."""
    rest = float(model.family.above(np.array(model.origin + model.step / 2), *model.parameters))
    return int(min(100_000, 0.5 * _MOST_DRAWN / max(rest, 1e-9)))


def _scaled(gaps: Floats, size: int, model: Model) -> Floats:
    """With the first correction term for continuous values, which makes sizes comparable."""
    return math.sqrt(size) * gaps + (0 if model.step else 1 / (6 * math.sqrt(size)))


def _simulated_gaps(shared: tuple[Model, int, int], chunk: range) -> Floats:
    model, size, seed = shared
    family, random, gaps = model.family, np.random.default_rng([seed, chunk.start]), []
    for _ in chunk:
        values = np.sort(family.draw(random, size, *model.parameters)).astype(np.float64)
        positive = values[0] > 0
        if model.step:
            values = model.origin + model.step * np.rint((values - model.origin) / model.step)
        if positive and model.origin > 0 >= values[0] - model.step / 1e6:
            # The real values were never rounded down to zero, which some families cannot fit.
            values = np.maximum(values, min(model.origin, model.step))
        sample = tally_of(values)
        if len(sample.values) > 1:
            gaps.append(cdf_gap(Model(family, family.fit(sample), model.step, 0), sample))
    return np.array(gaps)
