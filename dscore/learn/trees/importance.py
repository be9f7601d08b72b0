"""Permutation importance: how much worse a model gets when one feature is shuffled."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_confidence
from dscore.core.pool import run_on_threads
from dscore.core.randomness import random_state, subsample
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.scoring import mean_score, row_losses
from dscore.learn.target import Target
from dscore.learn.trees.encoding import Feature
from dscore.learn.trees.fit_summary import FitSummary, common_fields
from dscore.learn.trees.holdout import fit_holdout
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.predictors import Predictor, used_features
from dscore.learn.trees.settings import Settings
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level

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
        `direction` runs from -1, where higher values always lower the prediction, to 1. A category
        has instead the `level` that raises it most.
    positive : level or None
        The class whose probability the directions refer to.
    dominant : str or None
        A feature that holds two thirds of all the importance, among three features or more.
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
    positive: Level | None
    dominant: str | None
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
    predictor: Predictor
    output: int
    target: Target
    rows: Integers
    values: Floats  # of those rows
    orders: Integers  # each row of this matrix is one permutation of them
    used: Flags  # the features that the model looks at


@unweighted
@with_shared_entries
def permutation_importance(
    data: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "forest",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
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
    {positive}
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
    output, encoded = holdout.target.output(positive), holdout.encoded
    before, rises, effects = [], [], []
    for fit, rows in zip(holdout.fits, held, strict=True):
        orders = np.array([random.permutation(len(rows)) for _ in range(shuffles)])
        part = _HeldOut(
            fit.predictor,
            output,
            holdout.target,
            rows,
            encoded.values[rows],
            orders,
            used_features(fit.predictor, count),
        )
        scores = fit.predictor.scores(part.values)
        before.append(row_losses(holdout.target, rows, scores))
        found = list(run_on_threads(_shuffle, (part, scores), chunks))
        rises.append(np.vstack([rise for rise, _ in found]))
        effects.append(np.vstack([effect for _, effect in found]))

    groups = holdout.dependence.clusters(scored)
    means = [mean_score(rise, confidence, groups) for rise in np.hstack(rises)]
    if means[0].interval is None:
        raise InputError("Too few rows or groups are held out to shuffle. Try k-fold.")
    lines = [(mean.score, mean.low, mean.high) for mean in means]
    table = pd.DataFrame(lines, index=holdout.features, columns=["importance", "low", "high"])
    own = zip(encoded.features, encoded.values[scored].T, np.hstack(effects), strict=True)
    table["direction"], table["level"] = zip(*(_direction(*each) for each in own), strict=True)
    table = table.sort_values("importance", ascending=False, kind="stable")
    gains, classes = table["importance"].clip(lower=0), holdout.target.classes
    dominates = count >= 3 and table["low"].iloc[0] > 0 and gains.iloc[0] > gains.sum() * 2 / 3
    return Importance(
        table=table,
        positive=classes[output] if classes else None,
        dominant=table.index[0] if dominates else None,
        loss=float(np.concatenate(before).mean()),
        n_scored=len(scored),
        shuffles=shuffles,
        confidence=confidence,
        **common_fields(holdout),
    )


def _shuffle(shared: tuple[_HeldOut, Floats], features: Integers) -> tuple[Floats, Floats]:
    """By feature and row: the rise in loss, and what the row's own value adds to its prediction."""
    part, before = shared
    rises, effects = np.zeros((2, len(features), len(part.rows)))
    losses, shape = row_losses(part.target, part.rows, before), part.orders.shape
    copies, rows = np.tile(part.values, (len(part.orders), 1)), np.tile(part.rows, len(part.orders))
    for place, feature in enumerate(features):
        if part.used[feature]:
            copies[:, feature] = part.values[part.orders.ravel(), feature]
            after = part.predictor.scores(copies)
            rises[place] = (row_losses(part.target, rows, after).reshape(shape) - losses).mean(
                axis=0
            )
            effects[place] = (before[:, part.output] - after[:, part.output].reshape(shape)).mean(
                axis=0
            )
            copies[:, feature] = np.tile(part.values[:, feature], len(part.orders))
    return rises, effects


def _direction(feature: Feature, values: Floats, effects: Floats) -> tuple[float, Level | None]:
    """The rank correlation of a feature's values with their effects, or its strongest level."""
    known = ~np.isnan(values)
    values, effects = values[known], effects[known]
    if not len(values) or not np.ptp(effects) or values.min() == values.max():
        return np.nan, None
    if feature.kind != "category":
        return float(scipy.stats.spearmanr(values, effects).statistic), None
    codes = values.astype(np.int64) - 1
    counts = np.bincount(codes)
    # One more row in each level, with no effect, keeps a level of a row or two from leading.
    means = np.where(counts > 0, np.bincount(codes, effects) / (counts + 1), -np.inf)
    return np.nan, feature.levels[int(means.argmax())]
