"""Partial dependence: how a model's prediction moves with one feature."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED
from dscore.core.randomness import subsample
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.trees.encoding import Feature, FeatureKind
from dscore.learn.trees.fit_summary import FitSummary, common_fields
from dscore.learn.trees.holdout import fit_holdout
from dscore.learn.trees.predictors import ModelKind, Predictor
from dscore.learn.trees.settings import Settings
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level, column, listed

_MOST_ROWS = 1_000
_MOST_VALUES = 40
_MOST_CURVES = 50
_TAIL = 0.025  # so few rows lie beyond that the model knows little there
_CELLS_PER_BLOCK = 4_000_000


@with_shared_entries
@result_class
class PartialDependence:
    """A model's mean prediction, with one feature set to each of several values.

    Attributes
    ----------
    feature : str
        The feature that was varied.
    kind : {"number", "date", "category", "ordered"}
        What it holds.
    positive : level or None
        The class whose probability is predicted.
    table : DataFrame
        For each `value`, the `estimate`: the mean probability, or the mean in the target's units.
    n_averaged : int
        The training rows averaged over: all, or a random 1,000.
    curves : ndarray
        The individual curves (ICE) of up to 50 of those rows, by row and value.
    {setup}
    {counts}
    """

    feature: str
    kind: FeatureKind
    positive: Level | None
    table: pd.DataFrame
    n_averaged: int
    curves: Floats = field(repr=False)
    setup: FitSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
@with_shared_entries
def partial_dependence(
    data: pd.DataFrame,
    *,
    target: str,
    feature: str,
    model: ModelKind = "forest",
    positive: Level | None = None,
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> PartialDependence:
    """How does the model's prediction change with one feature?

    The feature is set to each value in turn for the training rows, and the predictions are
    averaged. The values are ones that occur: up to 40 quantiles of the central 95%, or a category's
    40 commonest levels. Blanks are not among them. It describes the model and not a cause, and a
    feature that is tied to another gives some rows that could not exist.

    Parameters
    ----------
    {data}
    feature : str
        The feature to vary.
    {model}
    {positive}
    {features}
    {settings}
    {seed}

    Returns
    -------
    PartialDependence
        Its `table` has the `estimate` at each `value`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> options = {"target": "petal_width", "feature": "species", "features": ["species"]}
    >>> dscore.partial_dependence(iris, **options).table["estimate"].round().tolist()
    [0.0, 1.0, 2.0]
    """
    holdout = fit_holdout(data, target, model, features, settings, seed)
    cells = column(data, feature)
    if feature not in holdout.features:
        raise InputError(f"'{feature}' is no feature. The model has {listed(holdout.features)}.")
    index, output = holdout.features.index(feature), holdout.target.output(positive)
    described, values = holdout.encoded.features[index], holdout.encoded.values
    grid, places = _grid(described, values[holdout.train, index])
    rows = subsample(holdout.train, _MOST_ROWS, seed)
    curves = individual_curves(holdout.model.predictor, output, values[rows], index, grid)
    shown: Any = cells.iloc[holdout.train[places]].reset_index(drop=True)
    if cells.dtype.kind == "m":  # in the column's unit
        shown = grid
    elif described.levels:
        shown = [described.levels[int(code) - 1] for code in grid]
    return PartialDependence(
        feature=feature,
        kind=described.kind,
        positive=holdout.target.classes[output] if holdout.target.classes else None,
        table=pd.DataFrame({"value": shown, "estimate": curves.mean(axis=0)}),
        n_averaged=len(rows),
        curves=curves[subsample(np.arange(len(rows)), _MOST_CURVES, seed)],
        **common_fields(holdout),
    )


def individual_curves(
    predictor: Predictor, output: int, values: Floats, feature: int, grid: Floats
) -> Floats:
    """By row and grid value. All go to the model at once, with a row's copies side by side.

    Those copies take nearly the same path down a tree, so its nodes stay in the cache.
    """
    blocks = np.array_split(values, 1 + values.size * len(grid) // _CELLS_PER_BLOCK)
    curves = []
    for block in blocks:
        copies = np.repeat(block, len(grid), axis=0)
        copies[:, feature] = np.tile(grid, len(block))
        curves.append(predictor.scores(copies)[:, output].reshape(len(block), len(grid)))
    return np.vstack(curves)


def _grid(feature: Feature, values: Floats) -> tuple[Floats, Any]:
    """The values to try, in rising order, and the place of a row that holds each."""
    known = np.flatnonzero(np.isfinite(values))
    distinct, first, counts = np.unique(values[known], return_index=True, return_counts=True)
    if len(distinct) < 2:
        raise InputError(f"'{feature.name}' does not vary in the training rows. Pick another.")
    if feature.kind == "category" or len(distinct) <= _MOST_VALUES:
        kept = np.sort(np.argsort(-counts, kind="stable")[:_MOST_VALUES])
    else:
        shares = np.linspace(_TAIL, 1 - _TAIL, _MOST_VALUES)
        kept = np.unique(np.searchsorted(np.cumsum(counts), shares * len(known)))
        if len(kept) < _MOST_VALUES / 4:  # one value fills the column, as zero does for rare gains
            kept = np.union1d(kept, (shares * len(distinct)).astype(int))
    return distinct[kept], known[first[kept]]
