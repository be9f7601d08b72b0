"""`regression`: the coefficients, a test for each term, and the fit."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.options import check_confidence
from dscore.core.results import result_class
from dscore.stats.regression.design import Part
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.equation import Equation, equation_of
from dscore.stats.regression.families import FamilyName
from dscore.stats.regression.fitting import ModelSummary, fit_model
from dscore.stats.regression.goodness import goodness_of_fit
from dscore.stats.regression.specification import Errors
from dscore.stats.weights import WeightsOption
from dscore.table.columns import Level


@with_shared_entries
@result_class
class Regression:
    """A fitted linear, logistic or count model.

    Attributes
    ----------
    family : {"linear", "logistic", "count"}
        The kind of model.
    table : DataFrame
        The coefficients, indexed as `Intercept`, `bmi`, `smoker[yes]` and `bmi:smoker[yes]`:
        `estimate` on the link's scale, `standard_error`, `low`, `high`, `statistic`, `dof` and
        `p_value`. A column that depends on earlier ones has a blank row.
    terms : DataFrame
        Wald's type II test of each feature and interaction: `statistic` (F), `dof`,
        `denominator_dof` and `p_value`. A feature is tested apart from its interactions.
    r_squared : float
        The share of the deviance that is explained. For a logistic model, McFadden's pseudo-R².
    fit : dict
        `coefficients`, `deviance`, `null_deviance` and `r_squared`; `aic` unless rows are weighted;
        `adjusted_r_squared` and `residual_sd` if linear; `dispersion` for counts.
    parts : list
        For each row of `table`, the features and levels that its column is made of.
    equation : object
        What `predict` needs.
    confidence : float
        The level of the intervals.
    {model}
    """

    family: FamilyName
    table: pd.DataFrame
    terms: pd.DataFrame
    r_squared: float
    fit: dict[str, float]
    parts: list[tuple[Part, ...]] = field(repr=False)
    equation: Equation = field(repr=False)
    confidence: float
    model: ModelSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]

    def predict(self, rows: pd.DataFrame) -> "pd.Series[Any]":
        """Each row's mean, probability or expected count; after a log, its geometric mean.

        A row with a blank or a level that the model never saw gets a blank.
        """
        return self.predict_intervals(rows)["estimate"]

    def predict_intervals(self, rows: pd.DataFrame) -> pd.DataFrame:
        """`estimate` as from `predict`, with `low` and `high` for that mean.

        A linear model adds `row_low` and `row_high`, between which a single row should fall.
        """
        return self.equation.predict(rows, self.confidence)[0]


@with_shared_entries
def regression(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str],
    interactions: Sequence[Sequence[str]] | None = None,
    splines: Sequence[str] | None = None,
    family: FamilyName | None = None,
    log_target: bool = False,
    reference: Mapping[str, Level] | None = None,
    positive: Level | None = None,
    errors: Errors | None = None,
    cluster: str | None = None,
    weights: WeightsOption = None,
    exposure: str | None = None,
    independent: bool = False,
    serial: bool = True,
    confidence: float = 0.95,
) -> Regression:
    """How does the target change with each feature, when the others are held fixed?

    A coefficient is the change for one more unit, or for a level minus its reference: in the mean,
    the log odds or the log rate. It is an association, and a cause only if nothing that drives both
    was left out. Under separation the estimates are Firth's. `adjusted_effect` puts one feature's
    effect in the target's own units.

    Parameters
    ----------
    {data}
    interactions : list of pairs of str, optional
        Features whose effects depend on each other. A number paired with itself gives its square.
    splines : list of str, optional
        Numbers to fit as curves: natural cubic splines with 3 degrees of freedom.
    family : {"linear", "logistic", "count"}, optional
        By default logistic for two classes, counts if there is an exposure or the target looks
        like counts, and otherwise linear.
    log_target : bool
        Fit a linear model to the target's log, so that effects are ratios.
    reference : dict, optional
        From a column to the level that the others are compared with; by default its first.
        A column of numbers that is named here is taken as a category.
    positive : level, optional
        The class that counts as 1; by default the one that means yes, or else the last.
    errors : {"robust", "classic"}, optional
        "robust" is HC3, which allows for uneven spread and overdispersion, or CR2 with clusters.
        "classic" trusts the model, as R's `lm` and `glm` do, and takes rows as independent.
        The default is robust, except for a logistic model without clusters or weights.
    cluster : str, optional
        The column whose rows belong together; by default a column of subjects that repeat.
    weights : str or bool, optional
        A column of sampling weights; by default the one marked as the weight. False for none.
    exposure : str, optional
        For counts, the time or size over which each was counted. Effects are then on the rate.
    independent : bool
        Take the rows as independent, even if a subject repeats or neighbours in time are alike.
    serial : bool
        Allow for serial correlation along the table's time column, if there is any.
    {confidence}

    Returns
    -------
    Regression
        The coefficients in `table`, a test of each term in `terms`, and `predict`.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.load_sample("churn")
    >>> model = dscore.regression(churn, target="churned", features=["autopay", "support_calls"])
    >>> model.family, model.table.index.tolist()
    ('logistic', ['Intercept', 'autopay[yes]', 'support_calls'])
    """
    check_confidence(confidence)
    settings: dict[str, Any] = {
        "interactions": interactions,
        "splines": splines,
        "family": family,
        "log_target": log_target,
        "reference": reference,
        "positive": positive,
        "errors": errors,
        "cluster": cluster,
        "weights": weights,
        "exposure": exposure,
        "independent": independent,
        "serial": serial,
    }
    fit = fit_model(data, target, features, settings)
    design, to_units = fit.design, fit.design.to_units()
    estimates = np.where(fit.solution.kept, to_units @ fit.solution.coefficients, np.nan)
    table = fit.table(estimates, to_units, confidence)
    term_names = pd.Index([":".join(map(str, term)) for term in design.terms], name="term")
    goodness = goodness_of_fit(fit)
    return Regression(
        family=fit.data.family,
        table=table.set_axis(pd.Index(design.names(), name="coefficient")),
        terms=pd.DataFrame([fit.test([term]) for term in design.terms], term_names),
        r_squared=goodness["r_squared"],
        fit=goodness,
        parts=design.parts(),
        equation=equation_of(fit),
        confidence=confidence,
        model=fit.summary,
        n_used=fit.n_used,
        n_excluded=fit.n_excluded,
        cautions=fit.cautions,
    )
