"""The covariance of the coefficients, and the intervals and tests that follow from it."""

import math
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import in_turn
from dscore.stats.intervals import critical_t
from dscore.stats.moments import dot
from dscore.stats.regression.clusters import ClusterShares, cluster_covariance
from dscore.stats.regression.solving import Problem, Solution
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    Timeline,
    serial_in_line,
    serial_in_mean,
)

ErrorKind = Literal["classic", "HC3", "CR2", "CR1"]

_FULL_LEVERAGE = 1 - 1e-8
_CELLS_ALWAYS_SEARCHED = 2_000_000


class JointTest(NamedTuple):
    statistic: float  # F
    dof: int
    denominator_dof: float
    p_value: float


@dataclass(frozen=True)
class Uncertainty:
    kind: ErrorKind
    covariance: Floats
    dof: float
    lone_units: int = 0  # rows or clusters that settle some coefficient by themselves
    clusters: ClusterShares | None = None
    serial: SerialCorrelation | None = None  # of the coefficient that it affects most
    # The columns' means, and with them the dof of the mean prediction and of each slope.
    serial_dofs: tuple[Floats, Floats] | None = None

    def dof_of(self, contrasts: Floats) -> float:
        """For testing these combinations of the coefficients together."""
        if self.clusters is not None:
            return self.clusters.dof(contrasts) - len(contrasts) + 1
        if self.serial_dofs is not None:
            means, dofs = self.serial_dofs
            centred = contrasts - np.outer(contrasts[:, 0], np.append(0, means[1:]))
            sizes = np.abs(centred).max(axis=0)
            return float(dofs[sizes >= 1e-9 * sizes.max()].min())
        return float(self.dof)

    def table(self, estimates: Floats, gradients: Floats, confidence: float) -> pd.DataFrame:
        """Intervals and tests against 0. A row of `gradients` is an estimate's contrast."""
        # Scaled first, since units such as 1e-50 squared twice would underflow.
        sizes = np.abs(gradients).max(axis=1, initial=0)
        unit = gradients / np.where(sizes > 0, sizes, 1)[:, None]
        errors = sizes * np.sqrt(np.maximum(np.sum(unit @ self.covariance * unit, axis=1), 0))
        errors = np.where((errors > 0) & ~np.isnan(estimates), errors, np.nan)
        pairs = zip(unit, errors, strict=True)
        dofs = np.array([self.dof_of(row[None]) if error > 0 else np.nan for row, error in pairs])
        margins, statistics = critical_t(dofs, confidence) * errors, estimates / errors
        columns = {"estimate": estimates, "standard_error": errors}
        columns |= {"low": estimates - margins, "high": estimates + margins}
        columns |= {"statistic": statistics, "dof": dofs}
        return pd.DataFrame(columns | {"p_value": 2 * scipy.special.stdtr(dofs, -abs(statistics))})

    def test(self, coefficients: Floats, contrasts: Floats) -> JointTest:
        """Wald's test that all the contrasts are 0. Blank where too few clusters can tell."""
        count, covariance = len(contrasts), contrasts @ self.covariance @ contrasts.T
        errors = np.sqrt(np.maximum(np.diag(covariance), 0))
        if not count or not (errors > 0).all():
            return JointTest(math.nan, count, math.nan, math.nan)
        correlation, z = covariance / np.outer(errors, errors), contrasts @ coefficients / errors
        dof = self.dof_of(contrasts)
        if dof <= 0 or np.linalg.eigvalsh(correlation)[0] < 1e-13:
            return JointTest(math.nan, count, math.nan, math.nan)
        wald = float(z @ np.linalg.solve(correlation, z))
        if math.isinf(dof):
            return JointTest(wald / count, count, dof, float(scipy.special.chdtrc(count, wald)))
        statistic = wald / count * (dof / (dof + count - 1) if self.clusters else 1)  # Hotelling
        return JointTest(statistic, count, dof, float(scipy.special.fdtrc(count, dof, statistic)))


def working_weights(problem: Problem, solution: Solution) -> Floats:
    return np.asarray(problem.weights * problem.family.variance(solution.fitted))


def leverages(problem: Problem, solution: Solution) -> Floats:
    return working_weights(problem, solution) * problem.matrix.variances(solution.inverse)


def pearson_residuals(problem: Problem, solution: Solution) -> Floats:
    variance = np.maximum(problem.family.variance(solution.fitted), 1e-300)
    return np.asarray((problem.actual - solution.fitted) * np.sqrt(problem.weights / variance))


def residual_dof(solution: Solution) -> int:
    return len(solution.fitted) - int(solution.kept.sum())


def dispersion(problem: Problem, solution: Solution) -> float:
    """The residuals' variance, over that which the family assumes."""
    if problem.family_name == "linear":
        return solution.loss / residual_dof(solution)
    residuals = pearson_residuals(problem, solution)
    return dot(residuals, residuals) / residual_dof(solution)


def model_based(problem: Problem, solution: Solution) -> Uncertainty:
    if problem.family_name != "linear":
        return Uncertainty("classic", solution.inverse, math.inf)
    covariance = dispersion(problem, solution) * solution.inverse
    return Uncertainty("classic", covariance, residual_dof(solution))


def robust(problem: Problem, solution: Solution, clusters: Integers | None) -> Uncertainty:
    """The sandwich: HC3 for independent rows, and CR2 for clusters."""
    scores, inverse = problem.weights * (problem.actual - solution.fitted), solution.inverse
    spread = 1.0 if problem.family_name == "logistic" else dispersion(problem, solution)
    if clusters is not None:
        weights = working_weights(problem, solution)
        covariance, shares = cluster_covariance(
            problem.matrix, solution.root, weights, scores, clusters, spread
        )
        lone = int(shares.is_alone.any(axis=1).sum()) if shares else 0
        found = Uncertainty("CR2" if shares else "CR1", covariance, clusters.max(), lone, shares)
    else:
        leverage = leverages(problem, solution)
        squares = np.square(scores / (1 - np.minimum(leverage, _FULL_LEVERAGE)))
        # A row that is fitted exactly has no residual, so it gets the variance of the others.
        if (is_lone := leverage > _FULL_LEVERAGE).any():
            squares[is_lone] = spread * working_weights(problem, solution)[is_lone]
        covariance = inverse @ problem.matrix.gram(squares) @ inverse
        found = Uncertainty("HC3", covariance, residual_dof(solution), int(is_lone.sum()))
    if not solution.is_firth:
        return found
    # Separated rows have next to no residuals, so the sandwich alone would claim near certainty.
    whitening = np.linalg.pinv(solution.root).T
    sizes, directions = np.linalg.eigh(whitening.T @ found.covariance @ whitening)
    turned = solution.root @ directions
    return replace(found, covariance=turned * np.maximum(sizes, 1) @ turned.T)


def allowing_for_time(
    found: Uncertainty, problem: Problem, solution: Solution, timeline: Timeline
) -> Uncertainty:
    """Widens the error of the mean, and of each slope, by its own serial correlation.

    A coefficient is the slope on what the other columns leave of its own (Frisch, Waugh and
    Lovell), so the allowance for a simple line applies to it.
    """
    residuals, inverse = pearson_residuals(problem, solution), solution.inverse
    allowances = {0: serial_in_mean(timeline, residuals)}
    if allowances[0] or len(residuals) * len(inverse) <= _CELLS_ALWAYS_SEARCHED:
        root_weights = np.sqrt(working_weights(problem, solution))
        for column in in_turn(np.flatnonzero(solution.kept)[1:].tolist()):
            left = root_weights * problem.matrix.times(inverse[column] / inverse[column, column])
            allowances[column] = serial_in_line(timeline, left, residuals)
    made = {column: each for column, each in allowances.items() if each}
    if not made:
        return found
    factors, dofs = np.ones(len(inverse)), np.full(len(inverse), float(found.dof))
    for column, each in made.items():
        factors[column], dofs[column] = each.variance_factor, min(each.dof, found.dof)
    means = solution.gram[0] / solution.gram[0, 0]
    centring = np.vstack([means, np.eye(len(means))[1:]])
    widening = np.linalg.solve(centring, np.sqrt(factors)[:, None] * centring)
    return replace(
        found,
        covariance=widening @ found.covariance @ widening.T,
        serial=min(made.values(), key=lambda each: each.effective_size),
        serial_dofs=(means, dofs),
    )
