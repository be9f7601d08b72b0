"""A fitted model without its rows, which predicts for a second table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats
from dscore.stats.intervals import critical_t
from dscore.stats.regression.design import Category, Design
from dscore.stats.regression.families import FAMILIES, FamilyName
from dscore.stats.regression.fitting import Fit
from dscore.stats.regression.reading import log_exposure
from dscore.stats.regression.uncertainty import dispersion
from dscore.table.columns import levels, numbers
from dscore.table.second_table import (
    Expected,
    SecondTableCheck,
    check_second_table,
    places_among,
    require_columns,
)

DETERMINED = 1e-6  # the most that a prediction may owe to a change that no fitted value shows


@dataclass(frozen=True)
class Equation:
    design: Design
    family: FamilyName
    log_target: bool
    exposure: str | None
    coefficients: Floats
    covariance: Floats
    undetermined: Floats
    dof: float
    residual_variance: float | None  # of a linear model

    def predict(
        self, rows: pd.DataFrame, confidence: float
    ) -> tuple[pd.DataFrame, SecondTableCheck]:
        """In the target's units. Blank where a feature is, or where the model cannot tell."""
        expected: dict[str, Expected] = {
            name: each.levels if isinstance(each, Category) else "number"
            for name, each in self.design.predictors.items()
        }
        if self.exposure is not None:
            expected.setdefault(self.exposure, "number")
        require_columns(rows, list(expected))
        check = check_second_table(rows, expected)
        columns, is_known = self._read(check.table)
        matrix = self.design.matrix(columns, len(rows))
        for change in self.undetermined.T:
            is_known &= np.abs(matrix.times(change)) < DETERMINED
        linear = np.where(is_known, matrix.times(self.coefficients), np.nan)
        if self.exposure is not None:
            linear += log_exposure(numbers(check.table, self.exposure), self.exposure)

        variances, reach = matrix.variances(self.covariance), critical_t(self.dof, confidence)
        margin = reach * np.sqrt(variances)
        ends = {"estimate": linear, "low": linear - margin, "high": linear + margin}
        if self.residual_variance is not None:
            margin = reach * np.sqrt(variances + self.residual_variance)
            ends |= {"row_low": linear - margin, "row_high": linear + margin}
        mean = FAMILIES["count" if self.log_target else self.family].mean
        return pd.DataFrame({name: mean(end) for name, end in ends.items()}, rows.index), check

    def _read(self, rows: pd.DataFrame) -> tuple[dict[str, Any], Flags]:
        columns: dict[str, Any] = {}
        is_known = np.ones(len(rows), dtype=bool)
        for name, predictor in self.design.predictors.items():
            if isinstance(predictor, Category):
                found = levels(rows, name)
                places = np.append(places_among(predictor.levels, found.labels), -1)
                columns[name] = places[found.codes]
                is_known &= columns[name] >= 0
            else:
                values = numbers(rows, name)
                columns[name] = np.nan_to_num(values)
                is_known &= ~np.isnan(values)
        return columns, is_known


def equation_of(fit: Fit) -> Equation:
    """A prediction gets the least `dof` of any coefficient, which errs on the safe side."""
    solution, uncertainty = fit.solution, fit.uncertainty
    dof = min(uncertainty.dof_of(row[None]) for row in np.eye(fit.design.width)[solution.kept])
    return Equation(
        design=fit.design,
        family=fit.data.family,
        log_target=fit.asked.log_target,
        exposure=fit.asked.exposure,
        coefficients=solution.coefficients,
        covariance=uncertainty.covariance,
        undetermined=fit.undetermined(),
        dof=dof,
        residual_variance=dispersion(fit.problem, solution)
        if fit.data.family == "linear"
        else None,
    )
