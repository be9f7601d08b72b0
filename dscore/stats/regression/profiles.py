"""Intervals and tests from Firth's penalised likelihood (Heinze and Schemper 2002).

Under separation the likelihood is steep on one side and flat on the other, so an estimate plus or
minus its errors can include 0 however plain the effect is.
"""

import math

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.core.pool import in_turn
from dscore.stats.intervals import critical_z
from dscore.stats.regression.solving import Problem, Solution, firth, penalised_loss

_MOST_TRIES = 50


def profile_table(
    problem: Problem, solution: Solution, wald: pd.DataFrame, contrasts: Floats, confidence: float
) -> pd.DataFrame:
    """`wald` with the profile's ends and test. `statistic` is the signed root of chi-squared."""
    table = wald.copy()
    for row in in_turn(np.flatnonzero(wald["standard_error"].notna()).tolist()):
        estimate, error = wald[["estimate", "standard_error"]].to_numpy()[row]
        contrast = contrasts[row] / error  # so that distances are in standard errors
        reach = critical_z(confidence)
        low, high = (_end(problem, solution, side * contrast, reach) for side in (-1, 1))
        root = math.copysign(math.sqrt(profile_test(problem, solution, contrast[None])), estimate)
        found = [estimate - low * error, estimate + high * error, root]
        table.loc[row, ["low", "high", "statistic"]] = found
    return table.assign(p_value=2 * scipy.special.ndtr(-table["statistic"].abs()))


def profile_test(problem: Problem, solution: Solution, contrasts: Floats) -> float:
    """The chi-squared for all the contrasts being 0."""
    # From no effects at all, since the estimates' own direction can lead far into a flat region.
    start = np.zeros(len(solution.kept))
    return _rise(solution, firth(problem, start, contrasts, solution.kept))


def _rise(best: Solution, held: Solution) -> float:
    losses = [penalised_loss(each.loss, each.gram, each.kept) for each in (held, best)]
    return max(losses[0] - losses[1], 0.0)


def _end(problem: Problem, solution: Solution, contrast: Floats, reach: float) -> float:
    """How far the contrast can rise before the root of chi-squared is `reach`: by secants."""
    now, distance, root, step = solution, 0.0, 0.0, reach / 2
    for _ in range(_MOST_TRIES):
        along = now.inverse @ contrast
        start = now.coefficients + step * along / (contrast @ along)
        now = firth(problem, start, contrast[None], solution.kept)
        distance, before, root = distance + step, root, math.sqrt(_rise(solution, now))
        slope = (root - before) / step
        step = (reach - root) / slope if slope > 0 else math.copysign(distance, reach - root)
        step = min(max(step, -distance / 2), distance)
        if abs(step) < 1e-8 * distance:
            break
    return distance + step
