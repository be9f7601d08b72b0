"""`compare_regressions`: a model against itself without some terms, on the same rows."""

import math
from collections.abc import Sequence

import pandas as pd
import scipy

from dscore.core.errors import InputError
from dscore.core.results import result_class
from dscore.stats.regression.design import Design, Term
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.fitting import Fit, ModelSummary, fit_model
from dscore.stats.regression.goodness import goodness_of_fit
from dscore.stats.regression.specification import RegressionSettings
from dscore.table.columns import listed


@with_shared_entries
@result_class
class NestedRegressions:
    """Two models on the same rows, one of which has all the terms of the other.

    Attributes
    ----------
    dropped : tuple of tuple of str
        The terms that the smaller model lacks.
    table : DataFrame
        The rows "smaller" and "full", with the columns of `Regression.fit`.
    test : {"F", "likelihood ratio", "Wald"}
        The test that the dropped terms are all 0: Wald's, as an F, wherever errors are robust.
    statistic, p_value : float
        Its F or chi-squared, and its p-value.
    dof : int
        The number of coefficients dropped.
    denominator_dof : float
        Of the F.
    {model}
    """

    dropped: tuple[Term, ...]
    table: pd.DataFrame
    test: str
    statistic: float
    dof: int
    denominator_dof: float
    p_value: float
    model: ModelSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@with_shared_entries
def compare_regressions(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str],
    without: Sequence[str | Sequence[str]],
    settings: RegressionSettings | None = None,
) -> NestedRegressions:
    """Do some terms add anything to the rest of the model?

    Both models are fitted to the rows that are complete for the full one.

    Parameters
    ----------
    {data}
    without : list
        What the smaller model lacks: features, which take their interactions with them, and
        interactions, as pairs.
    {settings}

    Returns
    -------
    NestedRegressions
        Both models' fit, and the test of the difference.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> found = dscore.compare_regressions(
    ...     iris, target="sepal_width", features=["sepal_length", "species"], without=["species"]
    ... )
    >>> found.dof, found.table["r_squared"].round(2).tolist()
    (2, [0.01, 0.57])
    """
    full = fit_model(data, target, features, settings)
    full.require_residuals()
    dropped = _dropped_terms(full, without)
    smaller = full.with_design(full.design.only(set(full.design.terms) - set(dropped)))
    count = int(full.solution.kept.sum() - smaller.solution.kept.sum())
    if not count:
        raise InputError("Those terms follow exactly from the others, so the models are the same.")
    # With the dropped terms last, any dependent columns are among theirs, and so are not tested.
    reordered = full
    if full.dependent:
        terms = (*smaller.design.terms, *dropped)
        reordered = full.with_design(Design(full.design.predictors, terms))
    statistic, _, denominator_dof, p_value = reordered.test(dropped)
    if math.isnan(p_value):
        raise InputError(f"There are too few clusters or rows to test {count:,} coefficients.")

    test = "Wald"
    if full.uncertainty.kind == "classic" and full.uncertainty.serial is None:
        if full.data.family == "linear":
            test = "F"
        elif full.is_profiled:
            test, statistic = "likelihood ratio", statistic * count
        elif not full.solution.is_firth:
            test, statistic = "likelihood ratio", max(smaller.solution.loss - full.solution.loss, 0)
            p_value = float(scipy.special.chdtrc(count, statistic))
    return NestedRegressions(
        dropped=dropped,
        table=pd.DataFrame(map(goodness_of_fit, (smaller, full)), pd.Index(["smaller", "full"])),
        test=test,
        statistic=statistic,
        dof=count,
        denominator_dof=denominator_dof,
        p_value=p_value,
        model=full.summary,
        n_used=full.n_used,
        n_excluded=full.n_excluded,
        cautions=full.cautions,
    )


def _dropped_terms(fit: Fit, without: Sequence[str | Sequence[str]]) -> tuple[Term, ...]:
    if not isinstance(without, list | tuple) or not without:
        raise InputError("Choose at least one term for the smaller model to do without.")
    dropped = set()
    for each in without:
        found = [
            term
            for term in fit.design.terms
            if (sorted(term) == sorted(each) if isinstance(each, list | tuple) else each in term)
        ]
        if not found:
            names = [":".join(term) for term in fit.design.terms]
            raise InputError(f"The model has no term {each!r}. It has {listed(names)}.")
        dropped.update(found)
    dropped.update(term for term in fit.design.terms if any((x,) in dropped for x in term))
    return tuple(term for term in fit.design.terms if term in dropped)
