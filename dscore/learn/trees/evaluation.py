"""How good a model is on rows that it never saw, beside the baselines and the other models."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, get_args

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_choice, check_confidence, check_number
from dscore.core.results import result_class
from dscore.learn.confusion import Confusion, count_confusion
from dscore.learn.curves.clusters import auc_score
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.leaks import Leak
from dscore.learn.scoring import held_out_score, mean_score, point_score, row_scores
from dscore.learn.trees.comparison import ModelChoice, choose_model
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import FitSummary, summarize_fit
from dscore.learn.trees.holdout import HoldoutFit, Predictions, fit_holdout
from dscore.learn.trees.models import ModelKind, out_of_bag_score
from dscore.learn.trees.rules import TreeDrawing, draw_tree
from dscore.learn.trees.settings import Settings
from dscore.learn.trees.tuning import scoring_sample
from dscore.stats.summaries import Cloud, cloud
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level

Costs = dict[str, dict[str, float]]

_LEVELS_DRAWN = 3


@with_shared_entries
@result_class
class Evaluation:
    """A model's scores on held-out rows, beside those of simpler models.

    Attributes
    ----------
    score : float
        The accuracy, or R-squared for a numeric target, on the test rows.
    interval : tuple or None
        Its confidence interval; None if a single group was tested.
    validation_score, oob_score : float or None
        The same score on the validation rows (None under k-fold), and out of bag for a forest.
    chance : float or None
        The accuracy of a blind guess: 1 / classes.
    baseline : float
        The score of always predicting the training rows' commonest class, or their mean.
    positive, auc, auc_interval
        The class of interest, and its AUC against the rest with its interval.
    rmse, mae : float or None
        The root mean squared and mean absolute errors of a numeric target.
    total_cost : float or None
        The cost of all the errors on the test rows, if `costs` were given.
    table : DataFrame
        Those scores for each model and the baseline, with `low` and `high` for `score`.
        `difference` is the chosen model's score minus that row's, with its paired interval.
    choice : ModelChoice or None
        Which of those models to use, and whether its lead is real.
    folds : DataFrame or None
        Under k-fold, the `count` of rows and the `score` of each fold.
    threshold : float or None
        The threshold given.
    by_class : DataFrame or None
        Each class's `count`, times `predicted`, `precision`, `recall` and `f1`.
    confusion : Confusion or None
        The confusion matrix of the test rows.
    leaks : list of Leak
        Features that alone nearly predict the target.
    {setup}
    confidence : float
        The level of the intervals.
    {counts}
    drawing, points
        For figures: the top of a tree, and actual against predicted numbers.
    """

    score: float
    interval: Interval | None
    validation_score: float | None
    oob_score: float | None
    chance: float | None
    baseline: float
    positive: Level | None
    auc: float | None
    auc_interval: Interval | None
    rmse: float | None
    mae: float | None
    total_cost: float | None
    table: pd.DataFrame
    choice: ModelChoice | None
    folds: pd.DataFrame | None
    threshold: float | None
    by_class: pd.DataFrame | None
    confusion: Confusion | None = field(repr=False)
    leaks: list[Leak]
    setup: FitSummary
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    drawing: TreeDrawing | None = field(repr=False)
    points: Cloud | None = field(repr=False)


@unweighted
@with_shared_entries
def evaluate_model(
    data: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "tree",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    costs: Costs | None = None,
    threshold: float | None = None,
    compare: bool | list[ModelKind] = True,
    settings: Settings | None = None,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> Evaluation:
    """How well does a model predict rows that it never saw, and does it beat simpler ones?

    The model is tuned on validation rows and scored on test rows. The intervals allow for the
    sampling of the test rows, not of the training rows. They count groups, sets of copies or
    blocks of time, where rows are not independent.

    Parameters
    ----------
    {data}
    {model}
    {features}
    {positive}
    costs : dict, optional
        ``costs[actual][predicted]`` is the cost of one such row. Errors not named cost 1.
    threshold : float, optional
        Of two classes, predict the positive one from this probability on. By default, and with more
        classes, the likeliest is predicted.
    compare : bool or list of str
        The other models to score: True for the tree, the forest and boosting, or a list of them.
        The linear model and the baseline are always scored.
    {settings}
    {confidence}
    {seed}

    Returns
    -------
    Evaluation
        The test `score` and its `interval`, and a `table` of all the models.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.evaluate_model(iris, target="species", settings={"split": "k_fold"})
    >>> round(result.score, 2), round(result.baseline, 2)
    (0.95, 0.33)
    """
    check_confidence(confidence)
    holdout = fit_holdout(data, target, model, features, settings, seed)
    found, test = holdout.target, holdout.test
    if found.is_numeric and (costs is not None or positive is not None):
        raise InputError(f"positive and costs need classes, and '{target}' is a number.")
    if found.is_numeric and not np.ptp(test.actual):
        raise InputError(
            f"'{target}' does not vary in the {holdout.held_out}. More rows are needed."
        )
    code = None if found.is_numeric else found.positive_code(positive)

    if threshold is not None:
        check_number("threshold", threshold)
        if len(found.classes) != 2:
            raise InputError(f"A threshold needs two classes, which '{target}' does not have.")
    decide = partial(_decided, positive=code or 0, threshold=threshold)

    fits = {
        kind: holdout
        if kind == model
        else fit_holdout(data, target, kind, features, settings, seed)
        for kind in _kinds(model, compare)
    }
    scoring = _Scoring(holdout, decide, confidence, code, costs)
    rows: dict[str, dict[str, Any]] = {
        kind: scoring.on_test_rows(fit.test) | scoring.before_test(fit)
        for kind, fit in fits.items()
    }
    rows["baseline"] = scoring.on_test_rows(_baseline(holdout), is_baseline=True)
    own = rows[model]
    confusion = None if found.is_numeric else _confusion(holdout, decide(test.scores))
    return Evaluation(
        score=own["score"],
        interval=None if np.isnan(own["low"]) else (own["low"], own["high"]),
        validation_score=own["validation_score"],
        oob_score=own["oob_score"],
        chance=None if found.is_numeric else 1 / len(found.classes),
        baseline=rows["baseline"]["score"],
        positive=None if code is None else found.classes[code],
        auc=own.get("auc"),
        auc_interval=(own["auc_low"], own["auc_high"]) if "auc" in own else None,
        rmse=own.get("rmse"),
        mae=own.get("mae"),
        total_cost=own.get("total_cost"),
        table=pd.DataFrame.from_dict(rows, orient="index").astype(float),
        choice=choose_model(fits, confidence),
        folds=None if holdout.validation else scoring.by_fold(),
        threshold=threshold,
        by_class=confusion.by_class() if confusion else None,
        confusion=confusion,
        leaks=holdout.leaks,
        setup=summarize_fit(holdout),
        confidence=confidence,
        n_used=holdout.n_used,
        n_excluded=holdout.n_excluded,
        cautions=holdout.cautions + _never_predicted(confusion, code),
        drawing=draw_tree(holdout, levels=_LEVELS_DRAWN) if model == "tree" else None,
        points=cloud(test.scores[:, 0], test.actual) if found.is_numeric else None,
    )


@dataclass(frozen=True)
class _Scoring:
    """How every model in the table is scored, beside the chosen one in `holdout`."""

    holdout: HoldoutFit
    decide: Callable[[Floats], Floats]
    confidence: float
    positive: int | None
    costs: Costs | None

    def on_test_rows(self, test: Predictions, *, is_baseline: bool = False) -> dict[str, float]:
        holdout, confidence, positive = self.holdout, self.confidence, self.positive
        target, groups, periods = holdout.target, holdout.groups, holdout.periods
        decided = test.scores if is_baseline else self.decide(test.scores)
        score = held_out_score(target, test.rows, decided, confidence, groups, periods)
        chosen = row_scores(target, test.rows, self.decide(holdout.test.scores), periods)
        gap = mean_score(
            chosen - row_scores(target, test.rows, decided, periods), confidence, groups
        )
        found = {"score": score.score, "low": score.low, "high": score.high}
        found |= {"difference": gap.score, "difference_low": gap.low, "difference_high": gap.high}
        if target.is_numeric:
            errors = test.actual - test.scores[:, 0]
            found["rmse"], found["mae"] = (
                math.sqrt(np.mean(errors**2)),
                float(np.abs(errors).mean()),
            )
        elif not is_baseline and 0 < np.sum(test.actual == positive) < len(test.rows):
            area = auc_score(test.actual == positive, test.scores[:, positive], confidence, groups)
            found |= {"auc": area.score, "auc_low": area.low, "auc_high": area.high}
        if self.costs is not None:
            found["total_cost"] = _confusion(holdout, decided).total_cost(self.costs)
        return found

    def before_test(self, fit: HoldoutFit) -> dict[str, float | None]:
        target, validation, forest = fit.target, fit.validation, fit.model.predictor
        tuned_on = out_of_bag = None
        if validation:
            tuned_on = point_score(target, validation.rows, self.decide(validation.scores))
        # In a time series, a row out of the bag has its neighbours in it.
        if isinstance(forest, Trees) and fit.model.kind == "forest" and not fit.dependence.serial:
            rows = scoring_sample(fit.train, target)
            votes = forest.votes(fit.encoded.values, rows, out_of_bag=True)
            out_of_bag = out_of_bag_score(target, rows, votes, self.decide)
        return {"validation_score": tuned_on, "oob_score": out_of_bag}

    def by_fold(self) -> pd.DataFrame:
        target, test, lines = self.holdout.target, self.holdout.test, []
        for fit in self.holdout.fits:
            decided = self.decide(test.scores[np.searchsorted(test.rows, fit.test)])
            lines.append((len(fit.test), point_score(target, fit.test, decided)))
        folds = pd.RangeIndex(1, len(lines) + 1, name="fold")
        return pd.DataFrame(lines, folds, ["count", "score"]).astype({"score": float})


def _kinds(model: ModelKind, compare: bool | list[ModelKind]) -> list[ModelKind]:
    every: tuple[ModelKind, ...] = get_args(ModelKind)
    others = compare if isinstance(compare, list | tuple) else every if compare else ()
    for kind in others:
        check_choice("compare", kind, ModelKind)
    return [kind for kind in every if kind in (model, "linear", *others)]


def _decided(scores: Floats, positive: int, threshold: float | None) -> Floats:
    """Scores whose largest is the class predicted."""
    if threshold is None:
        return scores
    return np.eye(2)[np.where(scores[:, positive] >= threshold, positive, 1 - positive)]


def _baseline(holdout: HoldoutFit) -> Predictions:
    """What could be said of each test row with no features at all."""
    target, scores = holdout.target, np.empty_like(holdout.test.scores)
    for fit in holdout.fits:
        known = target.values[fit.learned]
        guess = known.mean() if target.is_numeric else np.bincount(known, minlength=scores.shape[1])
        scores[np.searchsorted(holdout.test.rows, fit.test)] = guess
    return replace(holdout.test, scores=scores)


def _confusion(holdout: HoldoutFit, decided: Floats) -> Confusion:
    actual = holdout.test.actual.astype(np.int64)
    return count_confusion(actual, decided.argmax(axis=1), holdout.target.classes)


def _never_predicted(confusion: Confusion | None, code: int | None) -> tuple[str, ...]:
    if confusion is None or code is None:
        return ()
    if confusion.counts[:, code].any() or not confusion.counts[code].any():
        return ()
    return (
        f"The model never predicts '{confusion.classes[code]}', so its accuracy says nothing of "
        "that class. "
        "Judge it by the AUC, and choose a threshold on the ROC & Lift page or weigh the classes.",
    )
