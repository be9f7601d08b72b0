"""Families for measurements: normal, log-normal, exponential, gamma and Pareto."""

import math
from dataclasses import replace

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.distributions.family import Family, Frequencies, Parameters

_TINY = 1e-300  # stands in for zero and below, which these families never reach


def _needs_positive(sample: Frequencies) -> str:
    if sample.values[0] < _TINY * max(1, sample.values[-1]):
        return "needs values above zero"
    narrow = sample.values[-1] < sample.values[0] * (1 + 1e-9)
    return "needs values that differ in their first nine digits" if narrow else ""


def _fit_normal(sample: Frequencies) -> Parameters:
    return sample.mean, math.sqrt(sample.variance)


def _normal_log_density(x: Floats, mean: float, sd: float) -> Floats:
    return -0.5 * ((x - mean) / sd) ** 2 - math.log(sd * math.sqrt(2 * math.pi))


def _log(x: Floats) -> Floats:
    return np.log(np.maximum(x, _TINY))


def _fit_gamma(sample: Frequencies) -> Parameters:
    """The shape k solves log k - digamma k = log of the mean - mean of the logs."""
    ratios = sample.values / sample.mean
    gap = sample.average(ratios - 1 - _log(ratios))
    shape = (3 - gap + math.sqrt((gap - 3) ** 2 + 24 * gap)) / (12 * gap)
    # That approximation is within 1.5%, and Newton steps on 1 / k finish it. For a large shape it
    # is already closer than rounding lets the equation be evaluated.
    for _ in range(4 if shape < 1e4 else 0):
        miss = math.log(shape) - scipy.special.digamma(shape) - gap
        shape = 1 / (1 / shape + miss / (shape - shape**2 * scipy.special.zeta(2, shape)))
    return float(shape), float(sample.mean / shape)


def _gamma_log_density(x: Floats, shape: float, scale: float) -> Floats:
    """Written around the mean, with Stirling's series, so that a large shape keeps its digits."""
    ratios = x / (shape * scale)
    constant = shape * math.log(shape) - shape - math.lgamma(shape)
    if shape > 1e4:
        constant = 0.5 * math.log(shape / (2 * math.pi)) - 1 / (12 * shape)
    return constant - shape * (ratios - 1 - _log(ratios)) - _log(x)


def _fit_pareto(sample: Frequencies) -> Parameters:
    return 1 / sample.average(np.log(sample.values / sample.values[0])), float(sample.values[0])


def _pareto_log_density(x: Floats, exponent: float, minimum: float) -> Floats:
    inside = math.log(exponent / minimum) - (exponent + 1) * (_log(x) - math.log(minimum))
    return np.where(x >= minimum, inside, -np.inf)


def rounded(name: str) -> Family:
    """A family for values recorded as whole numbers, whose likelihood compares with a count's."""
    family = MEASUREMENT_FAMILIES[name]

    def log_probability(x: Floats, *parameters: float) -> Floats:
        within = family.survival(x - 0.5, *parameters) - family.survival(x + 0.5, *parameters)
        # Far out in a tail the subtraction has no digits left, and the density stands in.
        return np.where(within > 1e-12, _log(within), family.log_density(x, *parameters))

    def fit_normal(sample: Frequencies) -> Parameters:
        """With Sheppard's correction for the variance that rounding adds."""
        return sample.mean, math.sqrt(max(sample.variance - 1 / 12, sample.variance / 2))

    fit = fit_normal if name == "normal" else family.fit
    return replace(family, fit=fit, log_density=log_probability)


MEASUREMENT_FAMILIES = {
    "normal": Family(
        "normal",
        ("mean", "sd"),
        fit=_fit_normal,
        log_density=_normal_log_density,
        survival=lambda x, mean, sd: scipy.special.ndtr((mean - x) / sd),
        draw=lambda random, size, mean, sd: random.normal(mean, sd, size),
    ),
    "log_normal": Family(
        "log-normal",
        ("log_mean", "log_sd"),
        obstacle=_needs_positive,
        fit=lambda sample: _fit_normal(Frequencies(np.log(sample.values), sample.shares)),
        log_density=lambda x, mean, sd: _normal_log_density(_log(x), mean, sd) - _log(x),
        survival=lambda x, mean, sd: scipy.special.ndtr((mean - _log(x)) / sd),
        draw=lambda random, size, mean, sd: random.lognormal(mean, sd, size),
    ),
    "exponential": Family(
        "exponential",
        ("mean",),
        obstacle=lambda sample: "needs values of zero or more" if sample.values[0] < 0 else "",
        fit=lambda sample: (sample.mean,),
        log_density=lambda x, mean: np.where(x >= 0, -x / mean - math.log(mean), -np.inf),
        survival=lambda x, mean: np.exp(-np.maximum(x, 0) / mean),
        draw=lambda random, size, mean: random.exponential(mean, size),
    ),
    "gamma": Family(
        "gamma",
        ("shape", "scale"),
        obstacle=_needs_positive,
        fit=_fit_gamma,
        log_density=_gamma_log_density,
        survival=lambda x, shape, scale: scipy.special.gammaincc(shape, np.maximum(x, 0) / scale),
        draw=lambda random, size, shape, scale: random.gamma(shape, scale, size),
    ),
    "pareto": Family(
        "Pareto",
        ("exponent", "minimum"),
        obstacle=_needs_positive,
        fit=_fit_pareto,
        log_density=_pareto_log_density,
        survival=lambda x, exponent, minimum: (minimum / np.maximum(x, minimum)) ** exponent,
        draw=lambda random, size, exponent, minimum: minimum * (1 + random.pareto(exponent, size)),
    ),
}
