"""Families for counts: Poisson, negative binomial, binomial, Zipf and Yule-Simon."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.distributions.family import Family, Parameters, Tally

_NEAR_POISSON = 1e6  # a size, or a number of trials, this many times the mean is Poisson


def binomial_with(trials: int) -> Family:
    """The binomial family whose number of trials is known."""
    return replace(
        COUNT_FAMILIES["binomial"],
        obstacle=lambda tally: "",
        fit=partial(_fit_chance, trials),
        given=1,
    )


def _likeliest(
    tally: Tally,
    log_density: Callable[..., Floats],
    parameters: Callable[[float], Parameters],
    low: float,
    high: float,
) -> Parameters:
    """Search one positive number, on a log scale, that determines all the parameters."""
    found = scipy.optimize.minimize_scalar(
        lambda log: -tally.average(log_density(tally.values, *parameters(math.exp(log)))),
        bounds=(math.log(low), math.log(high)),
        options={"xatol": 1e-6},
    )
    return parameters(math.exp(found.x))


def _needs_ones(tally: Tally) -> str:
    return "starts at 1, so filter out the zeros to try it" if tally.values[0] < 1 else ""


def _beyond(x: Floats, tail: Callable[[Floats], Floats], lowest: int = 0) -> Floats:
    """P(X > x) for any real x, from `tail(k)`, which is P(X >= k) for whole k above `lowest`."""
    return np.where(x < lowest, 1.0, tail(np.floor(np.maximum(x, lowest)) + 1))


def _poisson_log_density(x: Floats, mean: float) -> Floats:
    logs: Floats = x * math.log(mean) - mean - scipy.special.gammaln(x + 1)
    return logs


def _negative_binomial_log_density(x: Floats, mean: float, size: float) -> Floats:
    ways: Floats = -scipy.special.betaln(size, x + 1) - np.log(x + size)
    return ways - size * math.log1p(mean / size) - x * math.log1p(size / mean)


def _fit_negative_binomial(tally: Tally) -> Parameters:
    mean = tally.mean
    if tally.variance <= mean:
        return mean, _NEAR_POISSON * mean
    density = _negative_binomial_log_density
    return _likeliest(tally, density, lambda size: (mean, size), 1e-9, _NEAR_POISSON * max(mean, 1))


def _binomial_log_density(x: Floats, trials: float, chance: float) -> Floats:
    ways: Floats = -scipy.special.betaln(trials - x + 1, x + 1) - math.log1p(trials)
    return ways + x * math.log(chance) + (trials - x) * math.log1p(-chance)


def _binomial_above(x: Floats, trials: float, chance: float) -> Floats:
    inside = _beyond(
        np.minimum(x, trials - 1), lambda k: scipy.special.betainc(k, trials - k + 1, chance)
    )
    return np.where(x >= trials, 0.0, inside)


def _fit_chance(trials: float, tally: Tally) -> Parameters:
    return trials, tally.mean / trials


def _fit_binomial(tally: Tally) -> Parameters:
    most, mean = float(tally.values[-1]), tally.mean
    limit = min(_NEAR_POISSON * most, 2.0**60)
    if tally.variance >= mean:
        return limit, mean / limit
    trials = _likeliest(tally, _binomial_log_density, lambda n: (n, mean / n), most, limit)[0]
    whole = [
        _fit_chance(max(most, float(n)), tally) for n in (math.floor(trials), math.ceil(trials))
    ]
    return max(whole, key=lambda fit: tally.average(_binomial_log_density(tally.values, *fit)))


def _zipf_log_density(x: Floats, exponent: float) -> Floats:
    return -exponent * np.log(x) - math.log(scipy.special.zeta(exponent))


def _zipf_above(x: Floats, exponent: float) -> Floats:
    return _beyond(x, lambda k: scipy.special.zeta(exponent, k) / scipy.special.zeta(exponent), 1)


def _yule_simon_log_density(x: Floats, shape: float) -> Floats:
    logs: Floats = math.log(shape) + scipy.special.betaln(x, shape + 1)
    return logs


def _draw_yule_simon(random: np.random.Generator, size: int, shape: float) -> Floats:
    """A geometric count whose chance of stopping is exp(-E / shape), for exponential E."""
    chances = np.exp(-np.minimum(random.exponential(1 / shape, size), 100))
    return np.floor(random.exponential(1, size) / -np.log1p(-chances)) + 1


COUNT_FAMILIES = {
    "poisson": Family(
        "Poisson",
        ("mean",),
        obstacle=lambda tally: "",
        fit=lambda tally: (tally.mean,),
        log_density=_poisson_log_density,
        above=lambda x, mean: _beyond(x, lambda k: scipy.special.gammainc(k, mean)),
        draw=lambda random, size, mean: random.poisson(mean, size),
    ),
    "negative_binomial": Family(
        "negative binomial",
        ("mean", "size"),
        obstacle=lambda tally: (
            "" if tally.variance > tally.mean else "needs a variance above the mean"
        ),
        fit=_fit_negative_binomial,
        log_density=_negative_binomial_log_density,
        above=lambda x, mean, size: _beyond(
            x, lambda k: scipy.special.betainc(k, size, mean / (mean + size))
        ),
        draw=lambda random, count, mean, size: random.poisson(
            random.gamma(size, mean / size, count)
        ),
    ),
    "binomial": Family(
        "binomial",
        ("trials", "chance"),
        obstacle=lambda tally: (
            "" if tally.variance < tally.mean else "needs a variance below the mean"
        ),
        fit=_fit_binomial,
        log_density=_binomial_log_density,
        above=_binomial_above,
        draw=lambda random, size, trials, chance: random.binomial(int(trials), chance, size),
    ),
    "zipf": Family(
        "Zipf",
        ("exponent",),
        obstacle=_needs_ones,
        fit=lambda tally: _likeliest(tally, _zipf_log_density, lambda s: (1 + s,), 1e-3, 60),
        log_density=_zipf_log_density,
        above=_zipf_above,
        draw=lambda random, size, exponent: random.zipf(exponent, size),
    ),
    "yule_simon": Family(
        "Yule-Simon",
        ("shape",),
        obstacle=_needs_ones,
        fit=lambda tally: _likeliest(tally, _yule_simon_log_density, lambda s: (s,), 1e-3, 1e9),
        log_density=_yule_simon_log_density,
        above=lambda x, shape: _beyond(
            x, lambda k: shape * np.exp(scipy.special.betaln(k, shape)), 1
        ),
        draw=_draw_yule_simon,
    ),
}
