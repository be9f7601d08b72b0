"""`check_regression`: residuals, influence, collinearity and calibration, ending in advice."""

from collections.abc import Sequence
from dataclasses import field

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.core.results import result_class
from dscore.stats.regression.advice import RegressionAdvice, advise
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.fitting import Fit, ModelSummary, fit_model
from dscore.stats.regression.solving import independent_columns
from dscore.stats.regression.specification import RegressionSettings
from dscore.stats.regression.uncertainty import dispersion, leverages, pearson_residuals
from dscore.stats.summaries import Cloud, QuantilePlot, cloud, quantile_plot

_ROWS_LISTED = 5
_BINS = 10
_MISCALIBRATED = 0.01


@with_shared_entries
@result_class
class RegressionChecks:
    """A regression's diagnostics.

    Attributes
    ----------
    advice : tuple of RegressionAdvice
        What to change, if anything.
    influence : DataFrame
        The five rows with the largest `cooks_distance`, counted from 1, with their `leverage` and
        standardised `residual`. A row that settles a coefficient alone has none.
    collinearity : DataFrame
        Each feature's variance `inflation`, interactions aside. For a feature with several
        columns, the generalised VIF to the power 1 / columns.
    calibration : DataFrame
        For each tenth of the rows by prediction: `count`, and the mean `predicted` and `observed`.
    calibration_p_value : float or None
        Hosmer and Lemeshow's test, for a logistic model of independent, unweighted rows.
    residuals : Cloud
        For the figure: standardised Pearson residuals against fitted values.
    quantiles : QuantilePlot
        For the figure: their normal Q-Q plot.
    {model}
    """

    advice: tuple[RegressionAdvice, ...]
    influence: pd.DataFrame
    collinearity: pd.DataFrame
    calibration: pd.DataFrame
    calibration_p_value: float | None
    residuals: Cloud = field(repr=False)
    quantiles: QuantilePlot = field(repr=False)
    model: ModelSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@with_shared_entries
def check_regression(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str],
    settings: RegressionSettings | None = None,
) -> RegressionChecks:
    """Does the model suit the data, and if not, what should change?

    No diagnostic can show that a confounder is missing. A model that was changed on this advice
    has p-values that are somewhat too small, as after any choice made on the same data.

    Parameters
    ----------
    {data}
    {settings}

    Returns
    -------
    RegressionChecks
        The diagnostics, and `advice` with the options that apply it.

    Examples
    --------
    >>> import dscore
    >>> shop = dscore.load_sample("ab_test")
    >>> checks = dscore.check_regression(shop, target="revenue", features=["variant"])
    >>> checks.advice[0].changes
    {'log_target': True}
    """
    fit = fit_model(data, target, features, settings)
    fit.require_residuals()
    problem, solution = fit.problem, fit.solution
    spread = 1.0 if fit.data.family == "logistic" else dispersion(problem, solution) or 1.0
    leverage = leverages(problem, solution)
    left = np.where(leverage < 1 - 1e-8, 1 - leverage, np.inf)
    residuals = pearson_residuals(problem, solution) / np.sqrt(spread * left)
    distances = residuals**2 * leverage / left / solution.kept.sum()
    largest = np.argsort(-distances, kind="stable")[:_ROWS_LISTED]
    influence = pd.DataFrame(
        {
            "cooks_distance": distances[largest],
            "leverage": leverage[largest],
            "residual": residuals[largest],
        },
        pd.Index(np.flatnonzero(fit.data.is_used)[largest] + 1, name="row"),
    )
    inflation = _variance_inflation(fit)
    calibration, p_value = _calibration(fit)
    is_plain = not (fit.data.weight_name or fit.data.cluster_name or fit.uncertainty.serial)
    return RegressionChecks(
        advice=advise(fit, inflation, influence, p_value < _MISCALIBRATED),
        influence=influence,
        collinearity=inflation.to_frame("inflation"),
        calibration=calibration,
        calibration_p_value=p_value
        if fit.data.family == "logistic" and is_plain and len(calibration) > 2
        else None,
        residuals=cloud(solution.fitted, residuals),
        quantiles=quantile_plot(np.sort(residuals)),
        model=fit.summary,
        n_used=fit.n_used,
        n_excluded=fit.n_excluded,
        cautions=fit.cautions,
    )


def _variance_inflation(fit: Fit) -> "pd.Series[float]":
    """Fox and Monette's generalised VIF. It is infinite for a dependent feature."""
    spans = {term[0]: span for term, span in fit.design.spans().items() if len(term) == 1}
    width = 1 + sum(map(len, spans.values()))
    gram = fit.solution.gram[:width, :width]
    kept = independent_columns(gram)
    centred = gram - np.outer(gram[0], gram[0]) / gram[0, 0]
    inverse = np.zeros_like(gram)
    inverse[np.ix_(kept, kept)] = np.linalg.inv(gram[np.ix_(kept, kept)])

    def inflation(span: range) -> float:
        own = [column for column in span if kept[column]]
        if not own:
            return np.inf
        blocks: list[Floats] = [each[np.ix_(own, own)] for each in (centred, inverse)]
        return float(np.exp(sum(np.linalg.slogdet(block)[1] for block in blocks) / len(own)))

    found = {name: inflation(span) for name, span in spans.items() if span}
    return pd.Series(found, dtype=float).rename_axis("feature")


def _calibration(fit: Fit) -> tuple[pd.DataFrame, float]:
    """The bins, and the p-value of their misses, which for any other family only prompts advice."""
    problem, fitted = fit.problem, fit.solution.fitted
    edges = np.quantile(fitted, np.arange(1, _BINS) / _BINS)
    bins = np.searchsorted(edges, fitted)
    counts = np.bincount(bins)
    sizes, *totals = (
        np.bincount(bins, problem.weights * each)[counts > 0]
        for each in (1, fitted, problem.actual)
    )
    predicted, observed = (total / sizes for total in totals)
    spread = 1.0 if fit.data.family == "logistic" else dispersion(problem, fit.solution)
    variances = np.maximum(spread * problem.family.variance(predicted) / sizes, 1e-300)
    statistic = np.sum((observed - predicted) ** 2 / variances)
    table = {"count": counts[counts > 0], "predicted": predicted, "observed": observed}
    return pd.DataFrame(table), float(scipy.special.chdtrc(max(len(sizes) - 2, 1), statistic))
