"""Why one row gets its prediction, and what it would get with other values."""

from collections.abc import Sequence

import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.trees.fit_summary import FitSummary, summarize_fit
from dscore.learn.trees.holdout import HoldoutFit, fit_holdout
from dscore.learn.trees.models import Model, ModelKind
from dscore.learn.trees.new_rows import score_new_rows
from dscore.learn.trees.reasons import shown_values, value_in_words
from dscore.learn.trees.settings import Settings
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level, listed
from dscore.table.second_table import require_columns

Changes = dict[str, Level | None]


@with_shared_entries
@result_class
class RowExplanation:
    """One row's prediction, as a base plus a contribution from each feature.

    Attributes
    ----------
    row : int
        The row's position in its table, from 1.
    prediction : float
        The probability of the positive class, or the predicted number, after any changes.
    original : float
        The same before the changes.
    base : float
        The mean prediction for 100 training rows. The contributions take it to `prediction`.
    positive : level or None
        The class of interest.
    table : DataFrame
        By feature, largest first: its `value` in words, and its `contribution`.
    changed : tuple of str
        The features whose values were changed.
    {setup}
    n_used, n_excluded : int
        1 and 0.
    cautions : tuple of str
        Reasons to doubt the result, such as a level that the model never saw.
    """

    row: int
    prediction: float
    original: float
    base: float
    positive: Level | None
    table: pd.DataFrame
    changed: tuple[str, ...]
    setup: FitSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
@with_shared_entries
def explain_row(
    data: pd.DataFrame,
    *,
    target: str,
    row: int = 1,
    changes: Changes | None = None,
    model: ModelKind = "forest",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> RowExplanation:
    """Why does the model give this row its prediction, and what would change it?

    The contributions are Shapley values, as in `Model.contributions`. A positive one raises the
    prediction. They describe the model, and not what would happen if the world were changed.

    Parameters
    ----------
    {data}
    {row}
    {model}
    {features}
    {positive}
    {settings}
    {seed}

    Returns
    -------
    RowExplanation
        The `prediction`, and each feature's contribution in `table`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.explain_row(iris, target="species", row=101, positive="virginica")
    >>> round(result.prediction, 1), sorted(result.table.index[:2])
    (1.0, ['petal_length', 'petal_width'])
    """
    holdout = fit_holdout(data, target, model, features, settings, seed)
    check_whole("row", row, 1, len(data))
    return _explain(holdout, holdout.model_of(row - 1), data, row, changes, positive)


@unweighted
@with_shared_entries
def explain_new_row(
    data: pd.DataFrame,
    new: pd.DataFrame,
    *,
    target: str,
    row: int = 1,
    changes: Changes | None = None,
    model: ModelKind = "forest",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> RowExplanation:
    """Why does the model give a row of a second table its prediction? As `explain_row`.

    Parameters
    ----------
    {data}
    new : DataFrame
        The table that holds the row. It needs every feature, but not the target.
    {row}
    {model}
    {features}
    {positive}
    {settings}
    {seed}

    Returns
    -------
    RowExplanation
        The `prediction`, and each feature's contribution in `table`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> changes = {"petal_length": 1.4, "petal_width": 0.2}
    >>> result = dscore.explain_new_row(iris, iris.tail(1), target="species", changes=changes)
    >>> result.prediction < result.original
    True
    """
    holdout = fit_holdout(data, target, model, features, settings, seed)
    require_columns(new, holdout.features)
    check_whole("row", row, 1, len(new))
    return _explain(holdout, holdout.model, new, row, changes, positive)


def _explain(
    holdout: HoldoutFit,
    model: Model,
    table: pd.DataFrame,
    row: int,
    changes: Changes | None,
    positive: Level | None,
) -> RowExplanation:
    if not isinstance(changes, dict | None):
        raise InputError(f"changes must be a dict of features and values, not {changes!r}.")
    original, output = table.iloc[[row - 1]], holdout.target.output(positive)
    changed = original.copy()
    for name, value in (changes or {}).items():
        if name not in model.features:
            raise InputError(f"'{name}' is no feature. The model has {listed(model.features)}.")
        if not isinstance(value, Level | None):
            raise InputError(f"'{name}' must be changed to a number, a text or None.")
        changed[name] = pd.Series([value], changed.index, object)
    scores, check = score_new_rows(model, changed)
    for name in check.unreadable.keys() & (changes or {}).keys():
        raise InputError(
            f"'{name}' cannot be {check.unreadable[name].iloc[0]!r}. Type a number with a decimal "
            "point, and a date as 2024-12-31."
        )
    found = model.contributions(check.table, positive=positive)
    values = [value_in_words(cells.iloc[0]) for _, cells in shown_values(model, changed).items()]
    parts = pd.DataFrame({"value": values, "contribution": found.table.iloc[0]})
    return RowExplanation(
        row=row,
        prediction=float(scores[0, output]),
        original=float(score_new_rows(model, original)[0][0, output]),
        base=found.base,
        positive=found.positive,
        table=parts.sort_values("contribution", key=abs, ascending=False, kind="stable"),
        changed=tuple(changes or ()),
        setup=summarize_fit(holdout),
        n_used=1,
        n_excluded=0,
        cautions=holdout.cautions + check.scoring_cautions,
    )
