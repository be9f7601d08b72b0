"""Reading a model through its predictions. Effects, curves, adjusted means and the fan all do.

Every row is given the same value of some features, keeps its other values, and is predicted. The
predictions are then averaged (standardisation), and the delta method gives the average's error.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.pool import in_turn
from dscore.stats.groups import varies
from dscore.stats.moments import dot
from dscore.stats.regression.design import Category
from dscore.stats.regression.equation import DETERMINED
from dscore.stats.regression.families import FAMILIES
from dscore.stats.regression.fitting import Fit
from dscore.table.columns import Level, listed, some_rows

_MOST_PREDICTIONS = 10_000_000
_FEWEST_ROWS = 2_000


@dataclass(frozen=True)
class Shift:
    """Each row's own value, plus this."""

    by: float


Scenario = Mapping[str, float | Shift]  # by feature: a number, or the code of a level


@dataclass(frozen=True)
class Averages:
    """A row for each scenario. Means are in the target's units, and for one unit of exposure."""

    fit: Fit
    columns: Floats  # the mean row of the design matrix
    means: Floats
    gradients: Floats  # of the means, against the coefficients
    replicates: Floats  # the means under other coefficients: scenario, replicate
    rows: int  # how many were averaged over

    def levels(self, confidence: float) -> pd.DataFrame:
        """Each mean. Its interval is made on the link's scale, and so stays within what can be."""
        fit = self.fit
        family = FAMILIES["count" if fit.asked.log_target else fit.data.family]
        slopes = np.maximum(family.variance(self.means), 1e-300)
        linked = self._known(family.link(self.means), self.columns)
        table = fit.uncertainty.table(linked, self.gradients / slopes[:, None], confidence)
        ends = {name: family.mean(table[name].to_numpy()) for name in ("estimate", "low", "high")}
        table = table.assign(**ends, standard_error=table["standard_error"] * slopes)
        return table[["estimate", "standard_error", "low", "high"]]

    def differences(
        self, first: Sequence[int], second: Sequence[int], confidence: float
    ) -> pd.DataFrame:
        """Of the means: each of `first` minus the `second` beside it."""
        a, b = list(first), list(second)
        estimates = self._known(self.means[a] - self.means[b], self.columns[a] - self.columns[b])
        gradients = self.gradients[a] - self.gradients[b]
        return self.fit.uncertainty.table(estimates, gradients, confidence)

    def contrasts(
        self, first: Sequence[int], second: Sequence[int], confidence: float
    ) -> pd.DataFrame:
        """Likewise on the link's scale, where a difference is a log ratio unless it is linear."""
        contrasts = self.columns[list(first)] - self.columns[list(second)]
        estimates = self._known(contrasts @ self.fit.solution.coefficients, contrasts)
        return self.fit.table(estimates, contrasts, confidence)

    def _known(self, estimates: Floats, contrasts: Floats) -> Floats:
        """Blank where the answer would depend on which dependent column was left out."""
        owed = np.abs(contrasts @ self.fit.undetermined()).max(axis=1, initial=0)
        return np.where(owed < DETERMINED * np.abs(contrasts).max(axis=1), estimates, np.nan)


def average_predictions(
    fit: Fit, scenarios: Sequence[Scenario], replicates: Sequence[Floats] = ()
) -> Averages:
    """Over all the rows or, where that would be slow, a fixed random sample of them."""
    family, coefficients = fit.problem.family, fit.solution.coefficients
    most = max(_FEWEST_ROWS, _MOST_PREDICTIONS // len(scenarios))
    rows = some_rows(fit.n_used, most) if fit.n_used > most else slice(None)
    own = {name: fit.data.columns[name][rows] for name in fit.design.predictors}
    shares = fit.data.weights[rows] / fit.data.weights[rows].sum()
    others = np.reshape(replicates, (len(replicates), len(coefficients))).T

    columns, means, gradients, replicated = [], [], [], []
    for scenario in in_turn(scenarios):
        changed = {
            name: own[name] + value.by if isinstance(value, Shift) else np.full(len(shares), value)
            for name, value in scenario.items()
        }
        matrix = fit.design.matrix(own | changed, len(shares))
        predicted = family.mean(matrix.times(coefficients))
        columns.append(matrix.sums(shares))
        means.append(dot(shares, predicted))
        gradients.append(matrix.sums(shares * family.variance(predicted)))
        if len(replicates):
            # A replicate's distance from the estimate needs far fewer rows than the estimate does.
            few = some_rows(len(shares), _FEWEST_ROWS)
            moved = family.mean(matrix.take(few).sparse() @ others) - predicted[few, None]
            replicated.append(means[-1] + np.average(moved, axis=0, weights=shares[few]))

    mean, gradient, fan = np.array(means), np.array(gradients), np.array(replicated)
    if fit.asked.log_target:  # geometric means
        mean, fan = FAMILIES["count"].mean(mean), FAMILIES["count"].mean(fan)
        gradient *= mean[:, None]
    return Averages(fit, np.array(columns), mean, gradient, fan, len(shares))


def require_feature(fit: Fit, name: str) -> None:
    if name not in fit.design.predictors:
        raise InputError(
            f"'{name}' is not among the model's features, {listed(list(fit.design.predictors))}. "
            "Add it to them."
        )
    if not varies(fit.data.columns[name]):
        raise InputError(f"'{name}' does not vary in the complete rows. Pick another feature.")


def groups_of(fit: Fit, name: str) -> dict[Level, float]:
    """A category's levels, or a number's quartiles, each with its value in a scenario."""
    predictor = fit.design.predictors[name]
    if isinstance(predictor, Category):
        return {level: code for code, level in enumerate(predictor.levels)}
    return {value: value for value in typical_values(fit.data.columns[name])}


def typical_values(values: Floats) -> list[float]:
    """The quartiles as values that occur or, if most rows share one, values further out."""
    for tail in (0.25, 0.05, 0):
        found = np.unique(np.quantile(values, [tail, 0.5, 1 - tail], method="nearest"))
        if len(found) > 1:
            break
    return [int(x) if x.is_integer() and abs(x) < 2**53 else x for x in found.tolist()]
