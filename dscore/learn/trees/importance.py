"""Permutation importance: how much worse a model gets when one feature is shuffled."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_confidence
from dscore.core.pool import run_on_threads
from dscore.core.randomness import random_state, subsample
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.scoring import mean_score, row_losses
from dscore.learn.target import Target
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import FitSummary, common_fields
from dscore.learn.trees.holdout import fit_holdout
from dscore.learn.trees.linear import LinearModel
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.settings import Settings

_MOST_ROWS = 10_000
_MOST_SHUFFLES = 10
_SHUFFLED_CELLS = 200_000  # rows x features x shuffles; there is always one shuffle
_FEATURES_PER_CHUNK = 4


@with_shared_entries
@result_class
class Importance:
    """How much a model relies on each feature.

    Attributes
    ----------
    table : DataFrame
        By feature, largest first: `importance`, the rise in loss, from `low` to `high`.
    loss : float
        The Brier score or mean squared error with nothing shuffled.
    n_scored, shuffles : int
        The held-out rows scored (10,000 at most), and how often each feature was shuffled.
    confidence : float
        The level of the intervals.
    {setup}
    {counts}
    """

    table: pd.DataFrame
    loss: float
    n_scored: int
    shuffles: int
    confidence: float = field(repr=False)
    setup: FitSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@dataclass(frozen=True)
class _HeldOut:
    predictor: Trees | LinearModel
    target: Target
    rows: Integers
    values: Floats  # of those rows
    orders: Integers  # each row of this matrix is one permutation of them
    used: set[int]  # the features that the model looks at


@with_shared_entries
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

    The importance is the rise in Brier score, or in squared error, when a feature is shuffled among
    the validation rows (under k-fold, within each held-out fold), so the test rows stay untouched.
    Features that repeat each other share their importance. It says nothing about causes.
    Unlike scikit-learn's, it keeps each row's loss, from which the interval follows.

    Parameters
    ----------
    {data}
    {model}
    {features}
    {settings}
    {confidence}
    {seed}

    Returns
    -------
    Importance
        Its `table` ranks the features.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.permutation_importance(iris, target="species")
    >>> sorted(result.table.index[:2])
    ['petal_length', 'petal_width']
    """
    check_confidence(confidence)
    holdout = fit_holdout(data, target, model, features, settings, seed)
    random, count = random_state(seed), len(holdout.features)
    held = [fit.validation if holdout.validation else fit.test for fit in holdout.fits]
    held = [subsample(rows, _MOST_ROWS // len(held), seed) for rows in held]
    scored = np.concatenate(held)
    shuffles = int(np.clip(_SHUFFLED_CELLS // (len(scored) * count), 1, _MOST_SHUFFLES))
    chunks = np.array_split(np.arange(count), -(-count // _FEATURES_PER_CHUNK))
    before, rises = [], []
    for fit, rows in zip(holdout.fits, held, strict=True):
        orders = np.array([random.permutation(len(rows)) for _ in range(shuffles)])
        used = _used(fit.predictor, count)
        part = _HeldOut(
            fit.predictor, holdout.target, rows, holdout.encoded.values[rows], orders, used
        )
        before.append(row_losses(holdout.target, rows, fit.predictor.scores(part.values)))
        rises.append(np.vstack(list(run_on_threads(_rises, (part, before[-1]), chunks))))

    groups = holdout.dependence.clusters(scored)
    means = [mean_score(rise, confidence, groups) for rise in np.hstack(rises)]
    if means[0].interval is None:
        raise InputError("Too few rows or groups are held out to shuffle. Try k-fold.")
    lines = [(mean.score, mean.low, mean.high) for mean in means]
    table = pd.DataFrame(lines, index=holdout.features, columns=["importance", "low", "high"])
    return Importance(
        table=table.sort_values("importance", ascending=False, kind="stable"),
        loss=float(np.concatenate(before).mean()),
        n_scored=len(scored),
        shuffles=shuffles,
        confidence=confidence,
        **common_fields(holdout),
    )


def _used(predictor: Trees | LinearModel, count: int) -> set[int]:
    if isinstance(predictor, LinearModel):
        return set(range(count))
    used = np.zeros(count, dtype=bool)
    for batch in predictor.batches:
        used[batch.nodes["feature"][batch.nodes["left"] > 0]] = True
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
