"""Families for counts: Poisson, negative binomial, binomial, Zipf and Yule-Simon."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.distributions.family import Family, Frequencies, Parameters

_NEAR_POISSON = 1e6  # a size, or a number of trials, this many times the mean is Poisson


def binomial_with(trials: int) -> Family:
    """The binomial family whose number of trials is known."""
    fit = partial(_fit_probability, trials)
    return replace(COUNT_FAMILIES["binomial"], obstacle=lambda _: "", fit=fit, fixed=1)


def _search_mle(
    counts: Frequencies,
    log_density: Callable[..., Floats],
    parameters: Callable[[float], Parameters],
    low: float,
    high: float,
) -> Parameters:
    """Search one positive number, on a log scale, that determines all the parameters."""
    found = scipy.optimize.minimize_scalar(
        lambda log: -counts.average(log_density(counts.values, *parameters(math.exp(log)))),
        bounds=(math.log(low), math.log(high)),
        options={"xatol": 1e-6},
    )
    return parameters(math.exp(found.x))


def _needs_ones(counts: Frequencies) -> str:
    return "starts at 1, so filter out the zeros to try it" if counts.values[0] < 1 else ""


def _survival(x: Floats, tail: Callable[[Floats], Floats], lowest: int = 0) -> Floats:
    """P(X > x) for any real x, from `tail(k)`, which is P(X >= k) for whole k above `lowest`."""
    return np.where(x < lowest, 1.0, tail(np.floor(np.maximum(x, lowest)) + 1))


def _poisson_log_density(x: Floats, mean: float) -> Floats:
    logs: Floats = x * math.log(mean) - mean - scipy.special.gammaln(x + 1)
    return logs


def _negative_binomial_log_density(x: Floats, mean: float, size: float) -> Floats:
    ways: Floats = -scipy.special.betaln(size, x + 1) - np.log(x + size)
    return ways - size * math.log1p(mean / size) - x * math.log1p(size / mean)


def _fit_negative_binomial(counts: Frequencies) -> Parameters:
    mean = counts.mean
    if counts.variance <= mean:
        return mean, _NEAR_POISSON * mean
    density = _negative_binomial_log_density
    return _search_mle(
        counts, density, lambda size: (mean, size), 1e-9, _NEAR_POISSON * max(mean, 1)
    )


def _binomial_log_density(x: Floats, trials: float, p: float) -> Floats:
    ways: Floats = -scipy.special.betaln(trials - x + 1, x + 1) - math.log1p(trials)
    return ways + x * math.log(p) + (trials - x) * math.log1p(-p)


def _binomial_survival(x: Floats, trials: float, p: float) -> Floats:
    inside = _survival(
        np.minimum(x, trials - 1), lambda k: scipy.special.betainc(k, trials - k + 1, p)
    )
    return np.where(x >= trials, 0.0, inside)


def _fit_probability(trials: float, counts: Frequencies) -> Parameters:
    return trials, counts.mean / trials


def _fit_binomial(counts: Frequencies) -> Parameters:
    most, mean = float(counts.values[-1]), counts.mean
    limit = min(_NEAR_POISSON * most, 2.0**60)
    if counts.variance >= mean:
        return limit, mean / limit
    trials = _search_mle(counts, _binomial_log_density, lambda n: (n, mean / n), most, limit)[0]
    whole = [
        _fit_probability(max(most, float(n)), counts)
        for n in (math.floor(trials), math.ceil(trials))
    ]
    return max(whole, key=lambda fit: counts.average(_binomial_log_density(counts.values, *fit)))


def _zipf_log_density(x: Floats, exponent: float) -> Floats:
    return -exponent * np.log(x) - math.log(scipy.special.zeta(exponent))


def _zipf_survival(x: Floats, exponent: float) -> Floats:
    return _survival(x, lambda k: scipy.special.zeta(exponent, k) / scipy.special.zeta(exponent), 1)


def _yule_simon_log_density(x: Floats, shape: float) -> Floats:
    logs: Floats = math.log(shape) + scipy.special.betaln(x, shape + 1)
    return logs


def _draw_yule_simon(random: np.random.RandomState, size: int, shape: float) -> Floats:
    """A geometric count whose chance of stopping is exp(-E / shape), for exponential E."""
    probabilities = np.exp(-np.minimum(random.exponential(1 / shape, size), 100))
    return np.floor(random.exponential(1, size) / -np.log1p(-probabilities)) + 1


COUNT_FAMILIES = {
    "poisson": Family(
        "Poisson",
        ("mean",),
        fit=lambda counts: (counts.mean,),
        log_density=_poisson_log_density,
        survival=lambda x, mean: _survival(x, lambda k: scipy.special.gammainc(k, mean)),
        draw=lambda random, size, mean: random.poisson(mean, size),
    ),
    "negative_binomial": Family(
        "negative binomial",
        ("mean", "size"),
        obstacle=lambda counts: (
            "" if counts.variance > counts.mean else "needs a variance above the mean"
        ),
        fit=_fit_negative_binomial,
        log_density=_negative_binomial_log_density,
        survival=lambda x, mean, size: _survival(
            x, lambda k: scipy.special.betainc(k, size, mean / (mean + size))
        ),
        draw=lambda random, count, mean, size: random.poisson(
            random.gamma(size, mean / size, count)
        ),
    ),
    "binomial": Family(
        "binomial",
        ("trials", "probability"),
        obstacle=lambda counts: (
            "" if counts.variance < counts.mean else "needs a variance below the mean"
        ),
        fit=_fit_binomial,
        log_density=_binomial_log_density,
        survival=_binomial_survival,
        draw=lambda random, size, trials, p: random.binomial(int(trials), p, size),
    ),
    "zipf": Family(
        "Zipf",
        ("exponent",),
        obstacle=_needs_ones,
        fit=lambda counts: _search_mle(counts, _zipf_log_density, lambda s: (1 + s,), 1e-3, 60),
        log_density=_zipf_log_density,
        survival=_zipf_survival,
        draw=lambda random, size, exponent: random.zipf(exponent, size),
    ),
    "yule_simon": Family(
        "Yule-Simon",
        ("shape",),
        obstacle=_needs_ones,
        fit=lambda counts: _search_mle(counts, _yule_simon_log_density, lambda s: (s,), 1e-3, 1e9),
        log_density=_yule_simon_log_density,
        survival=lambda x, shape: _survival(
            x, lambda k: shape * np.exp(scipy.special.betaln(k, shape)), 1
        ),
        draw=_draw_yule_simon,
    ),
}
