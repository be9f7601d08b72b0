"""Box-Cox and Yeo-Johnson: power corrections whose power is fitted by maximum likelihood."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.distributions.residuals import Sample
from dscore.stats.moments import dot

_LARGEST_EXPONENT = 100  # exp(100) is 3e43, whose fourth power is still a float
_LARGEST_PLAIN = 50  # with a larger exponent, the values are rescaled first
_LARGEST_POWER = 1_000  # values too close together for this to bend are not worth bending
_CROWDED_EXPONENT = -12  # below this, x ** power - 1 has lost a third of its digits to the 1


@dataclass(frozen=True)
class Power:
    """Values are divided by `unit` first. That only rescales the result, and is usually 1."""

    power: float
    unit: float = 1.0


def box_cox(values: Floats, fit: Power) -> Floats:
    return _of_logs(np.log(values / fit.unit), fit.power)


def yeo_johnson(values: Floats, fit: Power) -> Floats:
    logs, negative = np.log1p(np.abs(values)) - math.log(fit.unit), values < 0
    corrected = np.empty_like(logs)
    corrected[~negative] = _of_logs(logs[~negative], fit.power)
    corrected[negative] = -_of_logs(logs[negative], 2 - fit.power)
    return corrected


def fit_box_cox(sample: Sample) -> Power:
    return _fit_one_sign(sample, np.log(sample.ordered))


def fit_yeo_johnson(sample: Sample) -> Power:
    logs = np.log1p(np.abs(sample.ordered))
    if sample.ordered[0] >= 0:
        return _fit_one_sign(sample, logs)
    if sample.ordered[-1] < 0:
        mirrored = _fit_one_sign(sample, logs)
        return Power(2 - mirrored.power, mirrored.unit)
    zero = int(np.searchsorted(sample.ordered, 0))
    below, above = logs[:zero], logs[zero:]
    mean_signed_log = float(above.sum() - below.sum()) / len(logs)

    def cost(power: float) -> float:
        corrected = np.concatenate([-_of_logs(below, 2 - power), _of_logs(above, power)])
        return _log_variance(sample, corrected) - 2 * power * mean_signed_log

    reach = max(1, min(_LARGEST_POWER, _LARGEST_EXPONENT / max(below[0], above[-1]) - 1))
    return Power(_cheapest(cost, 1 - reach, 1 + reach))


def _fit_one_sign(sample: Sample, logs: Floats) -> Power:
    """Measured from their geometric mean, the values' likelihood depends on the variance alone."""
    centre = float(logs.mean())
    centred = logs - centre
    widest = float(np.abs(centred[[0, -1]]).max())
    if widest == 0:
        return Power(1.0)
    reach = min(_LARGEST_POWER, _LARGEST_EXPONENT / widest)
    power = _cheapest(lambda power: _log_variance(sample, _of_logs(centred, power)), -reach, reach)
    least, most = sorted(power * logs[[0, -1]])
    if (
        power * centre > _CROWDED_EXPONENT
        and 2 * _CROWDED_EXPONENT < least <= most < _LARGEST_PLAIN
    ):
        return Power(power)
    # The unit is the geometric mean, unless from there the far values would merge at -1 / power.
    shortfall = min(0, least - power * centre - 2 * _CROWDED_EXPONENT)
    return Power(power, math.exp(centre + shortfall / power))


def _cheapest(cost: Callable[[float], float], low: float, high: float) -> float:
    found = scipy.optimize.minimize_scalar(cost, bounds=(low, high), options={"xatol": 1e-7})
    return float(found.x)


def _of_logs(logs: Floats, power: float) -> Floats:
    """(x ** power - 1) / power, with no loss of digits as the power nears zero."""
    if power == 0:
        return logs
    corrected = logs * power
    np.expm1(corrected, out=corrected)
    corrected /= power
    return corrected


def _log_variance(sample: Sample, values: Floats) -> float:
    residuals = sample.residuals(values)
    return math.log(max(dot(residuals, residuals), 1e-300))
