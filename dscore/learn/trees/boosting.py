"""Gradient boosting: scikit-learn's histogram boosting, on this package's features and pool."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import run_on_threads, stop_flag
from dscore.learn.target import Target
from dscore.learn.trees.encoding import EncodedFeatures
from dscore.learn.trees.ensemble import Hyperparameters

MOST_ROUNDS = 500

_PATIENCE = 10  # rounds without a gain on the validation rows
_MOST_LEVELS = 254  # scikit-learn's limit, less a bin for blanks
_ROWS_PER_CHUNK = 20_000


@dataclass(frozen=True)
class BoostedTrees:
    estimator: Any  # None if nothing could be learned
    columns: Integers  # the features that vary in the training rows
    common: dict[int, Integers]  # by place among those, a category's codes that are kept
    seen: Integers  # the classes in the training rows, or just 0 for a numeric target
    prior: Floats  # the prediction from no features: class shares, or the mean
    scale: float | None  # a numeric target is fitted in units of its SD, as gradients are float32

    @property
    def best_round(self) -> int:
        """The number of rounds that did best on the validation rows."""
        return max(1, int(np.argmax(self.estimator.validation_score_))) if self.estimator else 1

    def matrix(self, values: Floats) -> Floats:
        """Levels past the commonest 254 become blanks."""
        matrix = np.clip(values[:, self.columns], -1e300, 1e300)
        for place, codes in self.common.items():
            matrix[~np.isin(matrix[:, place], codes), place] = np.nan
        return matrix

    def scores(self, values: Floats, rows: Integers | None = None) -> Floats:
        """For each row, the probability of each class, or the predicted number."""
        rows = np.arange(len(values)) if rows is None else rows
        if self.estimator is None or not len(rows):
            return np.tile(self.prior, (len(rows), 1))
        chunks = np.array_split(rows, 1 + len(rows) // _ROWS_PER_CHUNK)
        return np.concatenate(list(run_on_threads(_predict, (self, values), chunks)))


def usual_leaf(rows: int) -> int:
    """scikit-learn's 20 rows would leave a tiny table with no split at all."""
    return int(np.clip(rows // 10, 1, 20))


def boost(
    encoded: EncodedFeatures,
    target: Target,
    params: Hyperparameters,
    train: Integers,
    validation: Integers | None = None,
) -> BoostedTrees:
    """Add up to `params.trees` rounds, stopping early once the `validation` rows gain no more."""
    job = encoded, target, params, train, validation
    return next(run_on_threads(_boost, None, [job], lengthy=True))


def _boost(
    _: None, job: tuple[EncodedFeatures, Target, Hyperparameters, Integers, Integers | None]
) -> BoostedTrees:
    encoded, target, params, train, validation = job
    untrained = _prepare(encoded, target, train)
    is_constant = not untrained.scale if target.is_numeric else len(untrained.seen) < 2
    if is_constant or not len(untrained.columns):
        return untrained
    if validation is not None and not target.is_numeric:
        validation = validation[np.isin(target.values[validation], untrained.seen)]
    can_stop = validation is not None and len(validation) > 0
    # Scoring a row after each round is what lets the fit be cancelled.
    checked = validation if validation is not None and can_stop else train[:1]

    def inputs(rows: Integers) -> tuple[Floats, Floats, Floats | None]:
        actual, weights = target.values[rows], params.class_weights
        if untrained.scale:
            actual = (actual - untrained.prior[0]) / untrained.scale
        matrix = untrained.matrix(encoded.values[rows])
        return matrix, actual, None if weights is None else np.array(weights)[actual]

    columns = len(untrained.columns)
    estimator = _estimator_class(target.is_numeric)(
        max_iter=params.trees,
        max_depth=params.max_depth,
        min_samples_leaf=params.min_leaf,
        max_features=min(1.0, (params.features_per_split or columns) / columns),
        categorical_features=list(untrained.common) or None,
        early_stopping=True,
        n_iter_no_change=_PATIENCE if can_stop else 2**30,
        random_state=params.seed,
    )
    x_val, y_val, weights = inputs(checked)
    with _one_thread():
        estimator.fit(*inputs(train), X_val=x_val, y_val=y_val, sample_weight_val=weights)
    return replace(untrained, estimator=estimator)


def _prepare(encoded: EncodedFeatures, target: Target, train: Integers) -> BoostedTrees:
    values, actual = encoded.values[train], target.values[train]
    is_blank = np.isnan(values)
    varies = np.fmin.reduce(values) < np.fmax.reduce(values)
    columns = np.flatnonzero(varies | (is_blank.any(axis=0) & ~is_blank.all(axis=0)))
    common: dict[int, Integers] = {}
    for place in np.flatnonzero(encoded.is_category[columns]).tolist():
        counts = np.bincount(encoded.codes[train, columns[place]])[1:]
        common[place] = np.argsort(-counts, kind="stable")[:_MOST_LEVELS] + 1
    if target.is_numeric:
        mean, scale = np.array([actual.mean()]), float(actual.std())
        return BoostedTrees(None, columns, common, np.zeros(1, np.int64), mean, scale)
    shares = np.bincount(actual, minlength=len(target.classes)) / len(actual)
    return BoostedTrees(None, columns, common, np.flatnonzero(shares), shares, None)


def _predict(shared: tuple[BoostedTrees, Floats], rows: Integers) -> Floats:
    model, values = shared
    matrix, scores = model.matrix(values[rows]), np.zeros((len(rows), len(model.prior)))
    with _one_thread():
        if model.scale:
            scores[:, 0] = model.prior[0] + model.scale * model.estimator.predict(matrix)
        else:
            scores[:, model.seen] = model.estimator.predict_proba(matrix)
    return scores


@cache
def _estimator_class(numeric: bool) -> Any:
    """scikit-learn has no callback between rounds, so its test for stopping is extended."""
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    base: Any = HistGradientBoostingRegressor if numeric else HistGradientBoostingClassifier

    class Cancellable(base):  # type: ignore[misc]
        def _should_stop(self, scores: list[float]) -> bool:
            return bool(stop_flag()[0] or super()._should_stop(scores))

    return Cancellable


@contextmanager
def _one_thread() -> Iterator[None]:
    """OpenMP would take every core, for each visitor at once. The limit is this thread's alone."""
    with _openmp().limit(limits=1):
        yield


@cache
def _openmp() -> Any:
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return ThreadpoolController().select(user_api="openmp")
