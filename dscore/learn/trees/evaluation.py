"""How good a model is on rows that it never saw, beside the baselines and the other models."""

from collections.abc import Sequence
from dataclasses import field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Interval
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_confidence
from dscore.core.results import result_class
from dscore.learn.confusion import Confusion, count_confusion
from dscore.learn.leaks import Leak
from dscore.learn.scoring import held_out_score, mean_score, point_score, row_scores
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import Setup, setup_of
from dscore.learn.trees.holdout import Predictions, Study, study_model
from dscore.learn.trees.models import ModelKind, out_of_bag_score
from dscore.learn.trees.rules import TreeDrawing, draw_tree
from dscore.learn.trees.settings import Settings
from dscore.learn.trees.tuning import thinned
from dscore.stats.summaries import Cloud, cloud
from dscore.table.columns import Level

Costs = dict[str, dict[str, float]]

_LEVELS_DRAWN = 3


@result_class
class Evaluation:
    score: float  # accuracy, or R-squared for a numeric target, on the test rows
    interval: Interval | None
    validation_score: float | None
    oob_score: float | None
    chance: float | None  # the accuracy of a blind guess: 1 / classes
    baseline: float  # the score of always giving the training rows' commonest class, or their mean
    positive: Level | None
    auc: float | None  # of the positive class against the rest
    auc_interval: Interval | None
    rmse: float | None
    mae: float | None
    total_cost: float | None
    # A row per model and one for the baseline. `lead` is the chosen model's score less that row's.
    table: pd.DataFrame
    by_class: pd.DataFrame | None
    confusion: Confusion | None
    leaks: list[Leak]
    setup: Setup
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    drawing: TreeDrawing | None = field(repr=False)
    points: Cloud | None = field(repr=False)  # actual against predicted numbers


def evaluate_model(
    data: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "tree",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    costs: Costs | None = None,
    compare: bool = True,
    settings: Settings | None = None,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> Evaluation:
    """How well does a model predict rows that it never saw, and does it beat simpler ones?

    It is tuned on validation rows and scored on test rows, beside the baselines and the linear
    model, and with `compare` beside both the tree and the forest. `costs[actual][predicted]` prices
    an error. Intervals cover the luck of the test rows, for this fitted model. Rows with a blank
    target are left out. `settings` is described in `dscore.learn.trees.settings.Plan`.
    """
    check_confidence(confidence)
    fit = partial(study_model, data, target=target, features=features, settings=settings, seed=seed)
    study = fit(model=model)
    found, test = study.target, study.test
    if found.is_numeric and (costs is not None or positive is not None):
        raise InputError(f"positive and costs need classes, and '{target}' is a number.")
    if found.is_numeric and not np.ptp(test.actual):
        raise InputError(f"'{target}' does not vary in the {study.held_out}. More rows are needed.")
    code = None if found.is_numeric else found.positive_code(positive)

    kinds: list[ModelKind] = ["tree", "forest", "linear"]
    rows: dict[str, dict[str, Any]] = {}
    for kind in [each for each in kinds if compare or each in (model, "linear")]:
        other = study if kind == model else fit(model=kind)
        rows[kind] = _measure(study, other.test, confidence, code, costs) | _before_test(other)
    rows["baseline"] = _measure(study, _baseline(study), confidence, None, costs)
    own = rows[model]
    confusion = None if found.is_numeric else _confusion(study, test)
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
        by_class=confusion.by_class() if confusion else None,
        confusion=confusion,
        leaks=study.leaks,
        setup=setup_of(study),
        confidence=confidence,
        n_used=study.n_used,
        n_excluded=study.n_excluded,
        cautions=study.cautions + _never_predicted(confusion, code),
        drawing=draw_tree(study, levels=_LEVELS_DRAWN) if model == "tree" else None,
        points=cloud(test.scores[:, 0], test.actual) if found.is_numeric else None,
    )


def _measure(
    study: Study, test: Predictions, confidence: float, positive: int | None, costs: Costs | None
) -> dict[str, Any]:
    from dscore.learn.curves.auc import auc_with_interval

    target = study.target
    groups = None if study.groups is None else study.groups[test.rows]
    score = held_out_score(target, test.rows, test.scores, confidence, groups)
    chosen, other = (row_scores(target, test.rows, each.scores) for each in (study.test, test))
    lead = mean_score(chosen - other, confidence, groups)
    found = {"score": score.score, "low": score.low, "high": score.high}
    found |= {"lead": lead.score, "lead_low": lead.low, "lead_high": lead.high}
    if target.is_numeric:
        errors = test.actual - test.scores[:, 0]
        found |= {"rmse": float(np.sqrt(np.mean(errors**2))), "mae": float(np.abs(errors).mean())}
    if positive is not None and 0 < np.sum(test.actual == positive) < len(test.rows):
        area = auc_with_interval(test.actual == positive, test.scores[:, positive], confidence)
        found |= {"auc": area.auc, "auc_low": area.interval[0], "auc_high": area.interval[1]}
    if costs is not None:
        found["total_cost"] = _confusion(study, test).total_cost(costs)
    return found


def _before_test(study: Study) -> dict[str, float | None]:
    target, validation, forest = study.target, study.validation, study.model.predictor
    out_of_bag = None
    if isinstance(forest, Trees) and study.model.kind == "forest":
        rows = thinned(study.train, target)
        votes = forest.votes(study.encoded.values, rows, out_of_bag=True)
        out_of_bag = out_of_bag_score(target, rows, votes)
    tuned_on = point_score(target, validation.rows, validation.scores) if validation else None
    return {"validation_score": tuned_on, "oob_score": out_of_bag}


def _baseline(study: Study) -> Predictions:
    """What could be said of each test row with no features at all."""
    target, scores = study.target, np.empty_like(study.test.scores)
    for trial in study.trials:
        known = target.values[trial.train]
        guess = known.mean() if target.is_numeric else np.bincount(known, minlength=scores.shape[1])
        scores[np.searchsorted(study.test.rows, trial.test)] = guess
    return replace(study.test, scores=scores)


def _confusion(study: Study, test: Predictions) -> Confusion:
    actual = test.actual.astype(np.int64)
    return count_confusion(actual, test.scores.argmax(axis=1), study.target.classes)


def _never_predicted(confusion: Confusion | None, code: int | None) -> tuple[str, ...]:
    if confusion is None or code is None or len(confusion.classes) > 2:
        return ()
    if confusion.counts[:, code].any() or not confusion.counts[code].any():
        return ()
    return (
        f"The model never predicts '{confusion.classes[code]}', so its accuracy says nothing. "
        "Judge it by the AUC, and choose a threshold on the ROC & Lift page or weigh the classes.",
    )
