"""`adjusted_effect`: one feature's effect, before and after allowing for the others."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_confidence, check_number
from dscore.core.results import result_class
from dscore.stats.regression.averaging import (
    Scenario,
    Shift,
    average_predictions,
    groups_of,
    require_feature,
    typical_values,
)
from dscore.stats.regression.design import Category, Spline
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.families import FAMILIES
from dscore.stats.regression.fitting import Fit, ModelSummary, fit_model
from dscore.stats.regression.specification import RegressionSettings
from dscore.stats.regression.uncertainty import JointTest
from dscore.table.columns import Level

Measure = Literal["difference", "odds ratio", "rate ratio", "ratio of geometric means"]
_Comparison = tuple[Level | None, Level | None, float | Shift, float | Shift]

_MOST_EFFECTS = 400
_SMALLEST_STEP = 1e-7  # of half the range


@with_shared_entries
@result_class
class AdjustedEffect:
    """One feature's crude and adjusted effects, on the same rows.

    Attributes
    ----------
    feature : str
        The feature of interest.
    measure : {"difference", "odds ratio", "rate ratio", "ratio of geometric means"}
        What the estimates are.
    per : float or None
        For a number with a straight effect, the increase that the estimates are for.
    table : DataFrame
        A row for each comparison of `first` with `second`, which are levels, or a curve's upper and
        lower quartiles. With an interaction, a row for each `group` of the column `by` too.
        `estimate`, `low`, `high` and `p_value` are adjusted, and those that start with `crude_` are
        not. Beside a ratio, `difference`, `difference_low` and `difference_high` give the adjusted
        difference in the mean prediction.
    interactions : DataFrame
        Indexed by each column that the feature interacts with: the test that the effect is the same
        in all its groups, as `statistic` (F), `dof`, `denominator_dof` and `p_value`.
    p_value : float or None
        Of the test that the feature has no effect in any group. None if too few clusters can tell.
    rows_averaged : int
        How many rows the predictions were averaged over.
    confidence : float
        The level of the intervals.
    {model}
    """

    feature: str
    measure: Measure
    per: float | None
    table: pd.DataFrame
    interactions: pd.DataFrame
    p_value: float | None
    rows_averaged: int
    confidence: float
    model: ModelSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@with_shared_entries
def adjusted_effect(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str],
    feature: str,
    per: float | None = None,
    settings: RegressionSettings | None = None,
    confidence: float = 0.95,
) -> AdjustedEffect:
    """What is one feature's effect on the target, and how much of it do the others account for?

    Each level is set against the reference level, and a number against itself `per` lower.
    With an interaction the effect is given in each group, or at each quartile of a number.

    Parameters
    ----------
    {data}
    feature : str
        The feature of interest. It is added to `features` if they lack it.
    per : float, optional
        The increase in a number to give the effect for. By default 1, or a power of ten near its
        standard deviation if that is below 0.3 or above 100.
    {settings}
    {confidence}

    Returns
    -------
    AdjustedEffect
        Crude and adjusted effects side by side in `table`.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.load_sample("churn")
    >>> found = dscore.adjusted_effect(
    ...     churn, target="churned", feature="autopay", features=["contract", "support_calls"]
    ... )
    >>> found.measure, found.table.loc[0, "first"], bool(found.table.loc[0, "high"] < 1)
    ('odds ratio', 'yes', True)
    """
    check_confidence(confidence)
    if per is not None:
        check_number("per", per, 0, 1e60)
    if isinstance(features, list | tuple) and feature not in features:
        features = [feature, *features]
    fit = fit_model(data, target, features, settings)
    require_feature(fit, feature)
    fit.require_residuals()
    comparisons, per = _comparisons(fit, feature, per)
    own = [term for term in fit.design.terms if feature in term]
    partners = {name: term for term in own for name in term if name != feature}
    alone = [term for term in own if set(term) == {feature}]

    tables, rows = [], fit.n_used
    for by in partners or [None]:
        crude = fit.with_design(fit.design.only([*alone, (by,), partners[by]] if by else alone))
        table, rows = _effects(fit, feature, comparisons, per, by, confidence)
        unadjusted = _effects(crude, feature, comparisons, per, by, confidence)[0]
        ends = unadjusted[["estimate", "low", "high", "p_value"]].add_prefix("crude_")
        tables.append(pd.concat([table, ends], axis=1))
    table = pd.concat(tables, ignore_index=True)
    if table["estimate"].isna().all():
        raise InputError(
            f"The effect of '{feature}' cannot be told apart from that of the other features: it "
            "follows exactly from them (collinearity). Leave out the one that repeats it."
        )

    blank = (
        "Some effects are blank: no rows have that combination of levels, or other features "
        "follow exactly from it.",
    )
    tests = [fit.test([term]) for term in partners.values()]
    overall = fit.test(own).p_value
    return AdjustedEffect(
        feature=feature,
        measure=_measure(fit),
        per=per,
        table=table,
        interactions=pd.DataFrame(tests, pd.Index(list(partners), name="by"), JointTest._fields),
        p_value=None if math.isnan(overall) else overall,
        rows_averaged=rows,
        confidence=confidence,
        model=fit.summary,
        n_used=fit.n_used,
        n_excluded=fit.n_excluded,
        cautions=fit.cautions + (blank if table["estimate"].hasnans else ()),
    )


def _measure(fit: Fit) -> Measure:
    if fit.data.family == "linear":
        return "ratio of geometric means" if fit.asked.log_target else "difference"
    return "odds ratio" if fit.data.family == "logistic" else "rate ratio"


def _comparisons(fit: Fit, name: str, per: float | None) -> tuple[list[_Comparison], float | None]:
    """Each comparison's two labels, and their two values in a scenario."""
    predictor, values = fit.design.predictors[name], fit.data.columns[name]
    if isinstance(predictor, Category):
        base, levels = predictor.reference, predictor.levels
        return [(x, levels[base], at, base) for at, x in enumerate(levels) if at != base], None
    if isinstance(predictor, Spline) or (name, name) in fit.design.terms:
        low, *_, high = typical_values(values)
        return [(high, low, high, low)], None
    if per is None:
        spread = float(values.std())
        per = 1.0 if 0.3 <= spread <= 100 else 10.0 ** math.floor(math.log10(spread) + 0.2)
    # A far smaller step would be lost in rounding. `_effects` scales its effect down to `per`.
    return [(None, None, Shift(max(per, _SMALLEST_STEP * predictor.scale)), Shift(0))], per


def _effects(
    fit: Fit,
    feature: str,
    comparisons: list[_Comparison],
    per: float | None,
    by: str | None,
    confidence: float,
) -> tuple[pd.DataFrame, int]:
    groups: dict[Any, Scenario] = {None: {}}
    if by is not None:
        groups = {label: {by: value} for label, value in groups_of(fit, by).items()}
    if by is not None and len(groups) * len(comparisons) > _MOST_EFFECTS:
        raise InputError(
            f"'{feature}' and '{by}' make {len(groups) * len(comparisons):,} effects, and the "
            f"limit is {_MOST_EFFECTS}. Merge some levels."
        )
    labels, scenarios = [], []
    for group, fixed in groups.items():
        for first, second, *values in comparisons:
            labels.append((by, group, first, second))
            scenarios += [{**fixed, feature: value} for value in values]
    averages = average_predictions(fit, scenarios)
    sides = range(0, len(scenarios), 2), range(1, len(scenarios), 2)
    ends = ["estimate", "low", "high"]
    table = averages.contrasts(*sides, confidence)[[*ends, "p_value"]]
    step = comparisons[0][2]
    share = per / step.by if per and isinstance(step, Shift) else 1
    table[ends] *= share
    if _measure(fit) != "difference":
        table[ends] = FAMILIES["count"].mean(table[ends].to_numpy())
        names = ["difference", "difference_low", "difference_high"]
        differences = share * averages.differences(*sides, confidence)[ends].to_numpy()
        table[names] = np.clip(differences, -1, 1) if fit.data.family == "logistic" else differences
    named = pd.DataFrame(labels, columns=["by", "group", "first", "second"], dtype=object)
    return pd.concat([named, table], axis=1), averages.rows
