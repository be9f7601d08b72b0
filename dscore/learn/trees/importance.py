"""Permutation importance: how much worse a model gets when one feature is shuffled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_confidence
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.learn.scoring import mean_score, row_losses
from dscore.learn.target import Target
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import Setup, setup_of
from dscore.learn.trees.holdout import study_model
from dscore.learn.trees.linear import Linear
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.settings import Settings

_MOST_ROWS = 10_000
_MOST_SHUFFLES = 10
_SHUFFLED_CELLS = 200_000  # rows x features x shuffles; there is always one shuffle
_FEATURES_PER_CHUNK = 4


@result_class
class Importance:
    table: pd.DataFrame  # by feature, largest first: `importance`, `low`, `high`
    loss: float  # the Brier score or mean squared error with nothing shuffled
    n_scored: int
    shuffles: int
    confidence: float
    setup: Setup
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@dataclass(frozen=True)
class _HeldOut:
    predictor: Trees | Linear
    target: Target
    rows: Integers
    values: Floats  # of those rows
    orders: Integers  # a shuffle of them in each line
    used: set[int]  # the features that the model looks at


def permutation_importance(
    data: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "forest",
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> Importance:
    """Which features does the model rely on?

    `importance` is the rise in Brier score, or in squared error, when a feature is shuffled among
    the validation rows (under k-fold, within each held-out fold), so the test rows stay untouched.
    Features that repeat each other share their importance. It says nothing about causes.
    """
    check_confidence(confidence)
    study = study_model(
        data, target=target, model=model, features=features, settings=settings, seed=seed
    )
    random, count = np.random.default_rng(seed), len(study.features)
    held = [trial.validation if study.validation else trial.test for trial in study.trials]
    held = [np.sort(random.permutation(rows)[: _MOST_ROWS // len(held)]) for rows in held]
    scored = np.concatenate(held)
    shuffles = int(np.clip(_SHUFFLED_CELLS // (len(scored) * count), 1, _MOST_SHUFFLES))
    chunks = np.array_split(np.arange(count), -(-count // _FEATURES_PER_CHUNK))
    before, rises = [], []
    for trial, rows in zip(study.trials, held, strict=True):
        orders = np.array([random.permutation(len(rows)) for _ in range(shuffles)])
        used = _used(trial.predictor, count)
        part = _HeldOut(
            trial.predictor, study.target, rows, study.encoded.values[rows], orders, used
        )
        before.append(row_losses(study.target, rows, trial.predictor.scores(part.values)))
        rises.append(np.vstack(list(run_on_threads(_rises, (part, before[-1]), chunks))))

    groups = None if study.groups is None else study.groups[scored]
    means = [mean_score(rise, confidence, groups) for rise in np.hstack(rises)]
    if means[0].interval is None:
        raise InputError("Too few rows or groups are held out to shuffle. Try k-fold.")
    lines = [(mean.score, mean.low, mean.high) for mean in means]
    table = pd.DataFrame(lines, index=study.features, columns=["importance", "low", "high"])
    return Importance(
        table=table.sort_values("importance", ascending=False, kind="stable"),
        loss=float(np.concatenate(before).mean()),
        n_scored=len(scored),
        shuffles=shuffles,
        confidence=confidence,
        setup=setup_of(study),
        n_used=study.n_used,
        n_excluded=study.n_excluded,
        cautions=study.cautions,
    )


def _used(predictor: Trees | Linear, count: int) -> set[int]:
    if isinstance(predictor, Linear):
        return set(range(count))
    used = np.zeros(count, dtype=bool)
    for grove in predictor.groves:
        used[grove.nodes["feature"][grove.nodes["left"] > 0]] = True
    return set(np.flatnonzero(used).tolist())


def _rises(shared: tuple[_HeldOut, Floats], features: Integers) -> Floats:
    """For each feature and row, the rise in loss, averaged over the shuffles."""
    part, before = shared
    rises = np.zeros((len(features), len(part.rows)))
    copies, rows = np.tile(part.values, (len(part.orders), 1)), np.tile(part.rows, len(part.orders))
    for place, feature in enumerate(features):
        if feature in part.used:
            copies[:, feature] = part.values[part.orders.ravel(), feature]
            losses = row_losses(part.target, rows, part.predictor.scores(copies))
            rises[place] = (losses.reshape(part.orders.shape) - before).mean(axis=0)
            copies[:, feature] = np.tile(part.values[:, feature], len(part.orders))
    return rises
