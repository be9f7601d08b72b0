"""`adjusted_predictions`: the model's curve over a number, or its adjusted means for a category."""

from collections.abc import Sequence
from dataclasses import field, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_confidence, check_seed, check_whole
from dscore.core.pool import in_turn
from dscore.core.randomness import random_state
from dscore.core.results import result_class
from dscore.stats.hypothesis.studentized_range import largest_t_of_all_pairs
from dscore.stats.regression.averaging import (
    Averages,
    Scenario,
    average_predictions,
    groups_of,
    require_feature,
)
from dscore.stats.regression.design import Category
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.fitting import Fit, ModelSummary, fit_model
from dscore.stats.regression.solving import solve
from dscore.stats.regression.specification import RegressionSettings
from dscore.table.columns import Level

MOST_CURVES = 200
MOST_GROUPS = 12
MOST_COMPARED = 20
_POINTS = 30
_FEWEST_BLOCKS = 8


@with_shared_entries
@result_class
class AdjustedPredictions:
    """The mean prediction at each value of a feature, with the others as they are.

    Attributes
    ----------
    feature : str
        The feature that is varied.
    by : str or None
        The feature whose groups each get their own predictions.
    is_category : bool
        Whether the values are levels, so that the estimates are adjusted means.
    table : DataFrame
        `group`, `value`, `estimate`, `standard_error`, `low` and `high`: a mean, a probability, a
        count for one unit of exposure or, after a log, a geometric mean.
    pairs : DataFrame
        For up to 20 levels, each pair within each `group`: `first` minus `second`, with
        `estimate`, `standard_error`, `low`, `high`, `p_value` and `p_adjusted`. The intervals
        and `p_adjusted` allow for all the pairs, by Tukey's method.
    fan : ndarray
        A row for each row of `table`, and a column for each bootstrap refit.
    rows_averaged : int
        How many rows the predictions were averaged over.
    confidence : float
        The level of the intervals.
    {model}
    """

    feature: str
    by: str | None
    is_category: bool
    table: pd.DataFrame
    pairs: pd.DataFrame
    fan: Floats = field(repr=False)
    rows_averaged: int
    confidence: float
    model: ModelSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@with_shared_entries
def adjusted_predictions(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str],
    feature: str,
    by: str | None = None,
    fan: int = 0,
    settings: RegressionSettings | None = None,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> AdjustedPredictions:
    """What would the target be on average, if every row had this value of the feature?

    Each row keeps its other features, so the groups are compared on the same mix of rows.

    Parameters
    ----------
    {data}
    feature : str
        The one of `features` to vary: over its levels, or from its lowest to its highest value.
    by : str, optional
        Another of them, whose levels or quartiles each get their own predictions.
    fan : int
        How many bootstrap refits to draw the predictions of, up to 200.
    {settings}
    {confidence}
    seed : int
        Fixes the bootstrap.

    Returns
    -------
    AdjustedPredictions
        The predictions in `table`, and for a category its pairwise comparisons in `pairs`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> means = dscore.adjusted_predictions(
    ...     iris, target="sepal_width", features=["species", "sepal_length"], feature="species"
    ... )
    >>> means.table["estimate"].round(2).tolist()
    [3.72, 2.74, 2.71]
    """
    check_confidence(confidence)
    check_whole("fan", fan, 0, MOST_CURVES)
    check_seed(seed)
    fit = fit_model(data, target, features, settings)
    require_feature(fit, feature)
    fit.require_residuals()
    groups, values = _groups(fit, feature, by), _values(fit, feature)
    scenarios = [{**fixed, feature: x} for fixed in groups.values() for x in values.values()]
    averages = average_predictions(fit, scenarios, _refits(fit, fan, seed))

    is_category = isinstance(fit.design.predictors[feature], Category)
    labels = [(group, value) for group in groups for value in values]
    named = pd.DataFrame(labels, columns=["group", "value"], dtype=object)
    if not is_category:
        named = named.astype({"value": float})
    table = pd.concat([named, averages.levels(confidence)], axis=1)
    if table["estimate"].isna().all():
        raise InputError(
            f"'{feature}' cannot be varied by itself: other features follow exactly from it "
            "(collinearity), or a combination of levels has no rows. Use fewer terms."
        )
    compared = len(values) if is_category and len(values) <= MOST_COMPARED else 0
    blank = ("Some predictions are blank, since no rows have that combination of levels.",)
    return AdjustedPredictions(
        feature=feature,
        by=by,
        is_category=is_category,
        table=table,
        pairs=_pairs(averages, labels, compared, confidence) if compared else pd.DataFrame(),
        fan=averages.replicates.reshape(len(table), fan),
        rows_averaged=averages.rows,
        confidence=confidence,
        model=fit.summary,
        n_used=fit.n_used,
        n_excluded=fit.n_excluded,
        cautions=fit.cautions + (blank if table["estimate"].hasnans else ()),
    )


def _groups(fit: Fit, feature: str, by: str | None) -> dict[Any, Scenario]:
    if by is None:
        return {None: {}}
    require_feature(fit, by)
    if by == feature:
        raise InputError(f"'{by}' is already on the axis. Group by another feature.")
    if len(found := groups_of(fit, by)) > MOST_GROUPS:
        raise InputError(
            f"'{by}' has {len(found):,} levels, and a figure can show {MOST_GROUPS} groups. Put it "
            "on the axis, or merge some levels."
        )
    return {label: {by: value} for label, value in found.items()}


def _values(fit: Fit, feature: str) -> dict[Level, float]:
    if isinstance(fit.design.predictors[feature], Category):
        return groups_of(fit, feature)
    column = fit.data.columns[feature]
    return {x: x for x in np.linspace(column.min(), column.max(), _POINTS).tolist()}


def _pairs(
    averages: Averages, labels: list[tuple[Any, Level]], count: int, confidence: float
) -> pd.DataFrame:
    starts = range(0, len(labels), count)
    pairs = [pair for start in starts for pair in combinations(range(start, start + count), 2)]
    first, second = zip(*pairs, strict=True)
    table = averages.differences(first, second, confidence)
    table["p_adjusted"] = table["p_value"]
    if count > 2 and (known := table["p_value"].notna()).any():
        tukey, rows = largest_t_of_all_pairs(count), table[known]
        dofs = rows["dof"].to_numpy()
        distinct, places = np.unique(np.minimum(dofs, 1e9), return_inverse=True)
        margins = tukey.quantile(confidence, distinct)[places] * rows["standard_error"]
        table["low"], table["high"] = rows["estimate"] - margins, rows["estimate"] + margins
        table.loc[known, "p_adjusted"] = tukey.tail(rows["statistic"].abs().to_numpy(), dofs)
    names = [(*labels[a], labels[b][1]) for a, b in pairs]
    named = pd.DataFrame(names, columns=["group", "first", "second"], dtype=object)
    return pd.concat([named, table], axis=1)


def _refits(fit: Fit, count: int, seed: int) -> list[Floats]:
    """Rubin's Bayesian bootstrap: its weights are never 0, so no refit loses a rare level."""
    if not count:
        return []
    units, refits = _resampled_units(fit), []
    start = None if fit.solution.is_firth else fit.solution.coefficients
    for replicate in in_turn(range(count)):
        draws = random_state(seed, replicate).standard_exponential(int(units.max()) + 1)
        problem = replace(fit.problem, weights=fit.problem.weights * (draws / draws.mean())[units])
        refits.append(solve(problem, start).coefficients)
    return refits


def _resampled_units(fit: Fit) -> Integers:
    """Clusters, blocks of time that are long beside the serial correlation, or else rows."""
    if fit.data.clusters is not None:
        return fit.data.clusters
    units, serial = np.arange(fit.n_used), fit.uncertainty.serial
    if serial is not None and fit.timeline is not None:
        times, blocks = fit.timeline.times, max(_FEWEST_BLOCKS, int(serial.effective_size / 4))
        units += blocks  # a row without a time stays by itself
        units[fit.timeline.rows] = np.searchsorted(times, times) * blocks // len(times)
    return units
