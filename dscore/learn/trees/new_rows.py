"""Predictions for a second table, such as next month's customers."""

from collections.abc import Sequence
from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.trees.encoding import feature_values
from dscore.learn.trees.fit_summary import FitSummary, summarize_fit
from dscore.learn.trees.holdout import fit_holdout
from dscore.learn.trees.models import Model, ModelKind, predicted_values
from dscore.learn.trees.reasons import check_reasons, reasons_table, scored_list
from dscore.learn.trees.settings import Settings
from dscore.stats.summaries import Histogram, histogram
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level
from dscore.table.second_table import SecondTableCheck, check_second_table, require_columns


@with_shared_entries
@result_class
class Predicted:
    """Predictions for a second table.

    Attributes
    ----------
    table : DataFrame
        The prediction and each class's probability, the `row` number if there is no ID, any
        reasons, and then the new table's own columns.
    rows : ndarray
        The position in the new table of each row of `table`.
    counts : list of int
        How often each of `setup.classes` is predicted.
    mean : float
        The mean predicted number, or the mean probability of the positive class.
    positive : level or None
        The class of interest.
    histogram : Histogram
        For the figure: the distribution of the values behind `mean`.
    {setup}
    n_used, n_excluded : int
        The new rows, and 0: every row gets a prediction.
    cautions : tuple of str
        Reasons to doubt the result, such as levels that the model never saw.
    """

    table: pd.DataFrame
    rows: Integers = field(repr=False)
    counts: list[int]
    mean: float
    positive: Level | None
    histogram: Histogram = field(repr=False)
    setup: FitSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
@with_shared_entries
def predict_rows(
    data: pd.DataFrame,
    new: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "forest",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    ranked: bool = False,
    reasons: int = 0,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> Predicted:
    """What does the model that `evaluate_model` scores predict for the rows of `new`?

    Expect about its test score, as long as the new rows resemble the old.

    Parameters
    ----------
    {data}
    new : DataFrame
        The rows to predict. They need every feature, but not the target. A level that `data` lacks,
        or a cell that cannot be read, counts as a blank and is named in `cautions`.
    {model}
    {features}
    {positive}
    ranked : bool
        Put first the rows likeliest to be `positive`, or with the highest prediction.
    {reasons}
    {settings}
    {seed}

    Returns
    -------
    Predicted
        Its `table` holds the predictions beside the new rows.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.predict_rows(iris, iris.iloc[[0, 100]], target="species")
    >>> result.table["predicted species"].tolist()
    ['setosa', 'virginica']
    """
    check_reasons(reasons)
    holdout = fit_holdout(data, target, model, features, settings, seed)
    fitted, classes = holdout.model, holdout.target.classes
    scores, check = score_new_rows(fitted, new)
    code = holdout.target.positive_code(positive) if classes else 0
    rows = np.argsort(-scores[:, code], kind="stable") if ranked else np.arange(len(new))
    added = {f"predicted {target}": predicted_values(fitted, scores[rows]).array}
    added |= {f"probability of {name}": scores[rows, index] for index, name in enumerate(classes)}
    why = None
    if reasons:
        why = reasons_table(
            fitted, check.table.take(rows[:reasons]), classes[code] if classes else None
        )
    return Predicted(
        table=scored_list(new, rows, added, why),
        rows=rows,
        counts=np.bincount(scores.argmax(axis=1), minlength=len(classes)).tolist()[: len(classes)],
        mean=float(scores[:, code].mean()),
        positive=classes[code] if classes else None,
        histogram=histogram(scores[:, code].copy()),
        setup=summarize_fit(holdout),
        n_used=len(new),
        n_excluded=0,
        cautions=holdout.cautions + check.scoring_cautions,
    )


def score_new_rows(model: Model, new: pd.DataFrame) -> tuple[Floats, SecondTableCheck]:
    """The model's predictions for a second table, and what was amiss in that table."""
    expected = {feature.name: feature.expected for feature in model.encoding}
    require_columns(new, list(expected))
    if not len(new):
        raise InputError("The table to predict has no rows.")
    complete = [feature.name for feature in model.encoding if not feature.has_blanks]
    check = check_second_table(new, expected, complete)
    return model.predictor.scores(feature_values(check.table, model.encoding)), check
