"""Which of several models to use, and whether its lead is real."""

from collections.abc import Mapping

import numpy as np

from dscore.core.arrays import Floats, Interval
from dscore.core.results import result_class
from dscore.learn.scoring import mean_score, row_losses
from dscore.learn.trees.holdout import HoldoutFit, Predictions
from dscore.learn.trees.predictors import ModelKind


@result_class
class ModelChoice:
    """The model to use, by the Brier score or squared error, which is steadier than accuracy.

    Attributes
    ----------
    best, runner_up : {"tree", "forest", "boosting", "linear"}
        The two with the least loss on the validation rows, or out of fold under k-fold.
    lead : float
        The share of the runner-up's loss that the best one saves, on the test rows.
    interval : tuple or None
        Its interval, paired row by row.
    is_clear : bool
        Whether that interval lies above zero.
    """

    best: ModelKind
    runner_up: ModelKind
    lead: float
    interval: Interval | None
    is_clear: bool


def choose_model(fits: Mapping[ModelKind, HoldoutFit], confidence: float) -> ModelChoice | None:
    """The test rows confirm the lead, and have no say in the choice unless there are no others."""
    if len(fits) < 2:
        return None
    tuned_on = {kind: _losses(fit, fit.validation or fit.test).mean() for kind, fit in fits.items()}
    best, runner_up = sorted(fits, key=tuned_on.__getitem__)[:2]
    ours, theirs = (_losses(fits[kind], fits[kind].test) for kind in (best, runner_up))
    lead = mean_score((theirs - ours) / (theirs.mean() or np.inf), confidence, fits[best].groups)
    return ModelChoice(best, runner_up, lead.score, lead.interval, lead.low > 0)


def _losses(fit: HoldoutFit, predictions: Predictions) -> Floats:
    losses = row_losses(fit.target, predictions.rows, predictions.scores)
    weights = fit.params.class_weights
    return losses if weights is None else losses * np.array(weights)[predictions.actual]
