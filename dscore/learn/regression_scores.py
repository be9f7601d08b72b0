"""A logistic regression's held-out probabilities, as a column that the curves can judge."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_seed
from dscore.core.pool import in_turn
from dscore.learn.dependence import Dependence, find_dependence
from dscore.learn.splits import fold_rows
from dscore.learn.target import Target
from dscore.stats.regression.docstrings import with_shared_entries
from dscore.stats.regression.equation import equation_of
from dscore.stats.regression.fitting import fit_model
from dscore.stats.regression.solving import solve
from dscore.stats.regression.specification import RegressionSettings
from dscore.table.inference.marks import carry_marks
from dscore.table.steps.checks import check_new_name


@with_shared_entries
def add_regression_scores(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    target: str,
    features: Sequence[str],
    name: str,
    settings: RegressionSettings | None = None,
    seed: int = DEFAULT_SEED,
) -> pd.DataFrame:
    """Add each row's probability from a logistic regression that never saw the row.

    The rows are dealt into five folds, and each is predicted from the others. Clusters and copies
    stay in one fold. A target that drifts in time is predicted from earlier rows only, which leaves
    the first half blank. Rows that the model leaves out are blank too.

    Parameters
    ----------
    {data}
    learn_from : DataFrame, optional
        Fit the model to all of this other table, and predict `data` from it.
    name : str
        The new column.
    {settings}
    seed : int
        Fixes the folds.

    Returns
    -------
    DataFrame
        The table with the new column, for `roc`, `lift` or `calibration`.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.load_sample("churn")
    >>> scored = dscore.add_regression_scores(
    ...     churn, target="churned", features=["contract", "support_calls"], name="score"
    ... )
    >>> dscore.roc(scored, target="churned", score="score").auc > 0.7
    True
    """
    check_seed(seed)
    fit = fit_model(data if learn_from is None else learn_from, target, features, settings)
    check_new_name(name, data.columns)
    if fit.data.family != "logistic":
        raise InputError(f"Held-out scores need a logistic model, and '{target}' has none here.")
    scored = data.copy(deep=False)
    if learn_from is not None:
        scored[name] = equation_of(fit).predict(data, 0.95)[0]["estimate"].to_numpy()
        return carry_marks(data, scored)

    problem, rows = fit.problem, np.flatnonzero(fit.data.is_used)
    dependence = Dependence(fit.data.clusters, by=fit.data.cluster_name)
    if fit.data.clusters is None:
        features, independent = list(fit.asked.features), fit.asked.independent
        dependence = find_dependence(data, target, "classes", features, independent).take(rows)
    classes = Target(target, [0, 1], problem.actual.astype(np.int32), np.arange(len(rows)))
    scores = np.full(len(data), np.nan)
    for fold in in_turn(fold_rows(classes, dependence, seed=seed)):
        if not np.ptp(problem.actual[fold.train]):
            raise InputError(f"One class of '{target}' has too few rows to hold some out.")
        weights = np.zeros(len(rows))
        weights[fold.train] = problem.weights[fold.train]
        fitted = solve(replace(problem, weights=weights)).fitted
        scores[rows[fold.held_out]] = fitted[fold.held_out]
    scored[name] = scores
    return carry_marks(data, scored)
