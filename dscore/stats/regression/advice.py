"""Changes to a model that its diagnostics call for. Each is tried before it is offered."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.pool import in_turn
from dscore.core.results import result_class
from dscore.stats.moments import moments
from dscore.stats.regression.design import Design, Number, Spline
from dscore.stats.regression.fitting import Fit
from dscore.stats.regression.reading import spline_knots
from dscore.stats.regression.solving import solve
from dscore.stats.regression.uncertainty import dispersion, pearson_residuals

HIGH_INFLATION = 10
HIGH_INFLUENCE = 1
_ALPHA = 0.01  # shared among all that are tried of one kind
_MOST_TRIED = 12
_MOST_ADDED = 12


@result_class
class RegressionAdvice:
    """A fault that the diagnostics found, and the change that answers it.

    Attributes
    ----------
    finding : str
        What was found, as a sentence.
    action : str
        The change, in a few words.
    changes : dict
        The options of `regression` to give in place of the present ones.
    rows : tuple of int
        Or else the rows to leave out, counted from 1.
    """

    finding: str
    action: str
    changes: dict[str, Any]
    rows: tuple[int, ...] = ()


def advise(
    fit: Fit, inflation: "pd.Series[float]", influence: pd.DataFrame, is_miscalibrated: bool
) -> tuple[RegressionAdvice, ...]:
    """A log changes every other diagnostic of shape, so the rest are tried only without one."""
    shape = [*_log(fit)] or [*(_interaction(fit) if is_miscalibrated else ()), *_curves(fit)]
    return (*shape, *_errors(fit), *_collinearity(fit, inflation), *_influence(influence))


def _log(fit: Fit) -> Iterator[RegressionAdvice]:
    actual, target = fit.data.actual, fit.asked.target
    if fit.data.family != "linear" or fit.asked.log_target or actual.min() <= 0:
        return
    if not moments(pearson_residuals(fit.problem, fit.solution)).skew > 0.5:
        return
    logs = np.log(actual)
    loss = max(solve(replace(fit.problem, actual=logs)).loss, 1e-300)
    # Twice the gain in Box and Cox's log-likelihood, from the power 1 to the power 0.
    gain = np.log(fit.solution.loss / loss) - 2 * np.average(logs, weights=fit.data.weights)
    if fit.n_used * gain > 10:
        finding = f"The residuals have a long upper tail, and the log of '{target}' fits better."
        yield RegressionAdvice(finding, f"Use the log of '{target}'", {"log_target": True})


def _curves(fit: Fit) -> Iterator[RegressionAdvice]:
    design = fit.design
    straight = [
        name
        for name, each in design.predictors.items()
        if isinstance(each, Number) and (name, name) not in design.terms
    ][:_MOST_TRIED]
    for name in in_turn(straight):
        with suppress(InputError):  # too few values, or no convergence
            # Beside the line, all that the spline's independent columns add is its bend.
            bend, values = f"{name}\0", fit.data.columns[name]
            spline = Spline(bend, spline_knots(name, values))
            wider = Design(design.predictors | {bend: spline}, (*design.terms, (bend,)))
            data = replace(fit.data, columns=fit.data.columns | {bend: values})
            if _p_of_last_term(replace(fit, data=data), wider) < _ALPHA / len(straight):
                changes = {"splines": [*fit.asked.splines, name]}
                finding = f"The effect of '{name}' is not a straight line."
                yield RegressionAdvice(finding, f"Fit a curve for '{name}'", changes)


def _interaction(fit: Fit) -> Iterator[RegressionAdvice]:
    design, tried = fit.design, {}
    pairs = [
        (a, b)
        for a, b in combinations(design.predictors, 2)
        if not {(a, b), (b, a)} & set(design.terms)
        and len(design.predictors[a].parts()) * len(design.predictors[b].parts()) <= _MOST_ADDED
    ][:_MOST_TRIED]
    for pair in in_turn(pairs):
        with suppress(InputError):
            p_value = _p_of_last_term(fit, replace(design, terms=(*design.terms, pair)))
            if p_value < _ALPHA / len(pairs):
                tried[pair] = p_value
    if tried:
        a, b = min(tried, key=tried.__getitem__)
        finding = f"The predictions are off, and the effect of '{a}' depends on '{b}'."
        changes = {"interactions": [*map(list, fit.asked.interactions), [a, b]]}
        yield RegressionAdvice(finding, f"Let '{a}' and '{b}' interact", changes)


def _p_of_last_term(fit: Fit, wider: Design) -> float:
    if wider.width >= fit.n_used:
        return 1.0
    return fit.with_design(wider).test(wider.terms[-1:]).p_value


def _errors(fit: Fit) -> Iterator[RegressionAdvice]:
    if fit.asked.errors != "classic" or fit.data.family == "logistic":
        return
    if fit.data.family == "count":
        spread = dispersion(fit.problem, fit.solution)
        finding = f"The counts vary {spread:.3g} times as much as classic errors assume."
    else:
        classic = np.diag(fit.uncertainty.covariance)[fit.solution.kept]
        other = replace(fit.asked, errors="robust")
        robust = np.diag(fit.refitted(other).uncertainty.covariance)[fit.solution.kept]
        spread = float((robust / classic).max())
        finding = "The spread of the residuals is uneven, so classic errors are too small."
    if spread > 1.5:
        yield RegressionAdvice(finding, "Use robust errors", {"errors": "robust"})


def _collinearity(fit: Fit, inflation: "pd.Series[float]") -> Iterator[RegressionAdvice]:
    if len(inflation) < 2 or inflation.max() < HIGH_INFLATION:
        return
    # Two features that repeat each other have much the same inflation: the later one goes.
    name, asked = inflation.index[inflation >= 0.8 * inflation.max()][-1], fit.asked
    changes = {
        "features": [other for other in asked.features if other != name],
        "interactions": [list(pair) for pair in asked.interactions if name not in pair],
        "splines": [other for other in asked.splines if other != name],
        "reference": {other: x for other, x in asked.reference.items() if other != name},
    }
    finding = (
        f"'{name}' mostly repeats other features (collinearity), so their separate effects are "
        "uncertain. Keep it if you must adjust for it."
    )
    yield RegressionAdvice(finding, f"Leave out '{name}'", changes)


def _influence(influence: pd.DataFrame) -> Iterator[RegressionAdvice]:
    rows = tuple(influence.index[influence["cooks_distance"] > HIGH_INFLUENCE].tolist())
    if rows:
        which = f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows))}"
        finding = (
            f"The estimates lean heavily on {which}. Check for a mistake there, and report the "
            "result both ways."
        )
        yield RegressionAdvice(finding, f"Leave out {which}", {}, rows)
