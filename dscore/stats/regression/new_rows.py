"""`regression_predictions`: predictions with intervals for a second table."""

from collections.abc import Sequence
from dataclasses import field

import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_confidence
from dscore.core.results import result_class
from dscore.stats.regression.design import Category
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.equation import equation_of
from dscore.stats.regression.fitting import Fit, ModelSummary, fit_model
from dscore.stats.regression.specification import RegressionSettings
from dscore.stats.summaries import Histogram, histogram
from dscore.table.columns import listed, numbers


@with_shared_entries
@result_class
class RegressionPredictions:
    """A regression's predictions for a second table.

    Attributes
    ----------
    table : DataFrame
        The columns of `Regression.predict_intervals`, with the index of the new rows.
    rows : DataFrame
        The new rows.
    mean : float
        The mean prediction.
    histogram : Histogram
        For the figure: the distribution of the predictions.
    confidence : float
        The level of the intervals.
    {model}
    """

    table: pd.DataFrame
    rows: pd.DataFrame = field(repr=False)
    mean: float
    histogram: Histogram = field(repr=False)
    confidence: float
    model: ModelSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@with_shared_entries
def regression_predictions(
    data: pd.DataFrame,
    new: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str],
    settings: RegressionSettings | None = None,
    confidence: float = 0.95,
) -> RegressionPredictions:
    """What does the regression predict for the rows of `new`, and how surely?

    Parameters
    ----------
    {data}
    new : DataFrame
        The rows to predict. They need every feature and any exposure, but not the target. A row
        with a blank, an unreadable cell or a new level gets no prediction, and `cautions` says so.
    {settings}
    {confidence}

    Returns
    -------
    RegressionPredictions
        The predictions in `table`. `n_used` and `n_excluded` count the rows of `data`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> found = dscore.regression_predictions(
    ...     iris, iris.head(1), target="petal_width", features=["species"]
    ... )
    >>> found.table["estimate"].round(3).tolist()
    [0.246]
    """
    check_confidence(confidence)
    fit = fit_model(data, target, features, settings)
    table, check = equation_of(fit).predict(new, confidence)
    known = table["estimate"].dropna().to_numpy(copy=True)
    if not len(known):
        reasons = " ".join(check.scoring_cautions[:2])
        raise InputError(f"No new row has a value that the model knows in every feature. {reasons}")
    cautions = [*fit.cautions, *check.scoring_cautions]
    if lacking := len(table) - len(known):
        cautions.append(
            f"No prediction for {lacking:,} of the {len(table):,} new rows: a feature is blank, or "
            "has a level or a combination of levels that the model never saw."
        )
    if beyond := _beyond_the_range(fit, check.table):
        cautions.append(
            f"Some new rows lie beyond the range that the model knows in {listed(beyond, 4)}. "
            "Their predictions assume that the pattern goes on."
        )
    return RegressionPredictions(
        table=table,
        rows=new,
        mean=float(known.mean()),
        histogram=histogram(known),
        confidence=confidence,
        model=fit.summary,
        n_used=fit.n_used,
        n_excluded=fit.n_excluded,
        cautions=tuple(cautions),
    )


def _beyond_the_range(fit: Fit, new: pd.DataFrame) -> list[str]:
    names = []
    for name, predictor in fit.design.predictors.items():
        if not isinstance(predictor, Category):
            seen, values = fit.data.columns[name], numbers(new, name)
            if ((values < seen.min()) | (values > seen.max())).any():
                names.append(name)
    return names
