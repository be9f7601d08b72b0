"""Box-Cox and Yeo-Johnson: power transforms whose power is fitted by maximum likelihood.

SciPy cannot fit the power within groups, and on values such as years its result nears 1e304.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.distributions.residuals import SortedValues
from dscore.stats.moments import dot

_LARGEST_EXPONENT = 100  # exp(100) is 3e43, whose fourth power is still a float
_LARGEST_PLAIN = 50  # with a larger exponent, the values are rescaled first
_LARGEST_POWER = 1_000  # values that need more are too close together for a power to matter
_CROWDED_EXPONENT = -12  # below this, x ** power - 1 has lost a third of its digits to the 1


@dataclass(frozen=True)
class Power:
    """A fitted Box-Cox or Yeo-Johnson transform.

    Attributes
    ----------
    power : float
        The exponent, lambda.
    unit : float
        What the values are divided by first. That only rescales the result, and is usually 1.
    """

    power: float
    unit: float = 1.0


def box_cox(values: Floats, fit: Power) -> Floats:
    return np.asarray(scipy.special.boxcox(values / fit.unit, fit.power))


def yeo_johnson(values: Floats, fit: Power) -> Floats:
    logs, negative = np.log1p(np.abs(values)) - math.log(fit.unit), values < 0
    corrected = np.empty_like(logs)
    corrected[~negative] = _from_logs(logs[~negative], fit.power)
    corrected[negative] = -_from_logs(logs[negative], 2 - fit.power)
    return corrected


def fit_box_cox(sample: SortedValues) -> Power:
    return _fit_one_sign(sample, np.log(sample.ordered))


def fit_yeo_johnson(sample: SortedValues) -> Power:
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
        corrected = np.concatenate([-_from_logs(below, 2 - power), _from_logs(above, power)])
        return _log_variance(sample, corrected) - 2 * power * mean_signed_log

    limit = max(1, min(_LARGEST_POWER, _LARGEST_EXPONENT / max(below[0], above[-1]) - 1))
    return Power(_minimise(cost, 1 - limit, 1 + limit))


def _fit_one_sign(sample: SortedValues, logs: Floats) -> Power:
    """Box-Cox's power, from the logs of the values.

    Once the values are divided by their geometric mean, the likelihood's Jacobian term is zero, so
    the best power is the one that minimises the variance of the result.
    """
    centre = float(logs.mean())
    centred = logs - centre
    widest = float(np.abs(centred[[0, -1]]).max())
    if widest == 0:
        return Power(1.0)
    limit = min(_LARGEST_POWER, _LARGEST_EXPONENT / widest)
    power = _minimise(
        lambda power: _log_variance(sample, _from_logs(centred, power)), -limit, limit
    )
    least, most = sorted(power * logs[[0, -1]])
    if (
        power * centre > _CROWDED_EXPONENT
        and 2 * _CROWDED_EXPONENT < least <= most < _LARGEST_PLAIN
    ):
        return Power(power)
    # Divide by the geometric mean. If the far values would then all round to the transform's limit,
    # -1 / power, move the unit towards them until they stay distinct.
    shortfall = min(0, least - power * centre - 2 * _CROWDED_EXPONENT)
    return Power(power, math.exp(centre + shortfall / power))


def _minimise(cost: Callable[[float], float], low: float, high: float) -> float:
    found = scipy.optimize.minimize_scalar(cost, bounds=(low, high), options={"xatol": 1e-7})
    return float(found.x)


def _from_logs(logs: Floats, power: float) -> Floats:
    """(x ** power - 1) / power, with no loss of digits as the power nears zero."""
    if power == 0:
        return logs
    corrected = logs * power
    np.expm1(corrected, out=corrected)
    corrected /= power
    return corrected


def _log_variance(sample: SortedValues, values: Floats) -> float:
    residuals = sample.residuals(values)
    return math.log(max(dot(residuals, residuals), 1e-300))
