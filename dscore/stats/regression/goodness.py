"""How well a model fits, beside the model with no features on the same rows."""

import math

import numpy as np
import scipy

from dscore.stats.moments import dot
from dscore.stats.regression.fitting import Fit
from dscore.stats.regression.matrix import over_chunks
from dscore.stats.regression.uncertainty import dispersion, residual_dof


def goodness_of_fit(fit: Fit) -> dict[str, float]:
    """`r_squared` is the share of the deviance explained: McFadden's, for a logistic model."""
    problem, solution, family = fit.problem, fit.solution, fit.problem.family
    intercept = problem.intercept_alone()

    def losses(rows: slice) -> tuple[float, float]:
        actual, weights = problem.actual[rows], problem.weights[rows]
        linear = intercept + problem.offset[rows]
        alone = family.loss(actual, linear, family.mean(linear))
        return dot(weights, family.least_loss(actual)), dot(weights, alone)

    least, alone = np.sum(list(over_chunks(losses, fit.n_used)), axis=0).tolist()
    deviance, null_deviance = max(solution.loss - least, 0), max(alone - least, 0)
    unexplained = deviance / null_deviance if null_deviance else 1.0
    found = {
        "coefficients": int(solution.kept.sum()),
        "deviance": deviance,
        "null_deviance": null_deviance,
        "r_squared": 1 - unexplained,
    }
    if problem.family_name == "linear":
        found["adjusted_r_squared"] = 1 - unexplained * (fit.n_used - 1) / residual_dof(solution)
        found["residual_sd"] = math.sqrt(dispersion(problem, solution))
    if problem.family_name == "count":
        found["dispersion"] = dispersion(problem, solution)
    if fit.data.weight_name is None and not fit.is_exact:  # sampling weights give no likelihood
        found["aic"] = _minus_twice_log_likelihood(fit) + 2 * found["coefficients"]
    return found


def _minus_twice_log_likelihood(fit: Fit) -> float:
    loss, rows = fit.solution.loss, fit.n_used
    if fit.data.family == "linear":  # the 2 is for the variance, as in R
        return rows * (math.log(2 * math.pi * loss / rows) + 1) + 2
    if fit.data.family == "count":
        return loss + 2 * float(scipy.special.gammaln(fit.data.actual + 1).sum())
    return loss
