"""Chooses a depth and a leaf size on the held-out rows of one fold or several."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import run_on_threads
from dscore.core.randomness import subsample
from dscore.learn.scoring import row_losses
from dscore.learn.splits import Fold
from dscore.learn.target import Target
from dscore.learn.trees.encoding import EncodedFeatures
from dscore.learn.trees.ensemble import Hyperparameters, Trees, grow_trees

UNLIMITED = 2**31
DEPTHS = (*range(1, 11), 12, 14, 16, 20, 25, UNLIMITED)
TUNING_TREES = 32  # while tuning, a forest of this size stands in for the full one

_LEAF_SIZES = (1, 5, 20, 80)
_FINER_LEAF_SIZES = (1, 5, 10, 20, 40, 80)
_ROWS_PER_LEAF_STEP = 100_000  # a huge table has no use for leaves of one row, which fill memory
_ROWS_PER_CHUNK = 13_000
_MOST_SCORES = 100_000  # rows times classes, for each depth


def tune(
    encoded: EncodedFeatures,
    target: Target,
    params: Hyperparameters,
    folds: Sequence[Fold],
    min_leaf: int | None,
) -> Hyperparameters:
    """Fill in `params.max_depth` and `min_leaf`, where they are None, by the Brier score.

    A forest takes the best. A tree is for reading, so it takes the smallest that is within one
    standard error of the best.
    """
    if params.max_depth and min_leaf:
        return replace(params, min_leaf=min_leaf)
    train = folds[0].train
    step = 1 + len(train) // _ROWS_PER_LEAF_STEP
    sizes = [size * step for size in _LEAF_SIZES if size == 1 or 10 * size <= len(train)]
    is_cross_validated = len(folds) > 1
    if is_cross_validated:
        sizes = [size for size in _FINER_LEAF_SIZES if size == 1 or 8 * size <= len(train)]
    sizes = [min_leaf] if min_leaf else sizes[::-1]
    depths = [params.max_depth] if params.max_depth else list(DEPTHS)
    jobs = [(fold, size) for fold in folds for size in sizes]
    shared = encoded, target, params, depths, is_cross_validated
    if params.trees is None:
        found = list(run_on_threads(_losses_by_depth, shared, jobs))
    else:  # a forest fills the pool by itself, and can be cancelled between its chunks
        found = [_losses_by_depth(shared, job) for job in jobs]
    losses = np.stack([np.vstack(found[at :: len(sizes)]) for at in range(len(sizes))], axis=2)
    losses = losses.reshape(len(losses), -1)  # from the shallowest, and then the largest leaves
    chosen = int(losses.mean(axis=0).argmin())
    if params.trees is None:
        excess = losses - losses[:, [chosen]]
        chosen = int(np.argmax(excess.mean(axis=0) <= excess.std(axis=0) / np.sqrt(len(losses))))
    depth, size = depths[chosen // len(sizes)], sizes[chosen % len(sizes)]
    return replace(params, max_depth=None if depth == UNLIMITED else depth, min_leaf=size)


def grow_for_tuning(
    encoded: EncodedFeatures, target: Target, params: Hyperparameters, train: Integers
) -> Trees:
    most = TUNING_TREES if len(train) < 2 * _ROWS_PER_LEAF_STEP else TUNING_TREES // 2
    fewer = params.trees and min(params.trees, most)
    return grow_trees(encoded, target, replace(params, trees=fewer), rows=train)


def scores_by_depth(trees: Trees, values: Floats, rows: Integers, depths: Sequence[int]) -> Floats:
    """The predictions of the trees cut off at each depth, indexed by row, depth and class."""
    chunks = np.array_split(rows, 1 + len(rows) // _ROWS_PER_CHUNK)
    parts = run_on_threads(_sums_by_depth, (trees, values, np.array(depths)), chunks)
    return np.asarray(np.concatenate(list(parts)) / len(trees))


def scoring_sample(rows: Integers, target: Target) -> Integers:
    """A random sample, where there are more rows than a comparison of models needs."""
    return subsample(rows, _MOST_SCORES // max(2, len(target.classes)))


def _losses_by_depth(
    shared: tuple[EncodedFeatures, Target, Hyperparameters, list[int], bool], job: tuple[Fold, int]
) -> Floats:
    (encoded, target, params, depths, shrink), (fold, min_leaf) = shared, job
    train, rows = fold.train, scoring_sample(fold.held_out, target)
    trees = grow_for_tuning(encoded, target, replace(params, min_leaf=min_leaf), train)
    scores = scores_by_depth(trees, encoded.values, rows, depths)
    by_depth = [_shrunk(target, rows, each) if shrink else each for each in scores.swapaxes(0, 1)]
    losses = np.column_stack([row_losses(target, rows, each) for each in by_depth])
    if params.class_weights is not None:
        losses *= np.array(params.class_weights)[target.values[rows], None]
    return losses


def _shrunk(target: Target, rows: Integers, scores: Floats) -> Floats:
    """The predictions, drawn towards their mean by the least-squares factor for these rows.

    Small leaves overstate what they have found. Unforgiven, that makes a single split win whenever
    the features are weak, though a deeper tree sorts the rows far better.
    """
    actual = target.values[rows]
    outcomes = actual[:, None] if target.is_numeric else np.eye(scores.shape[1])[actual]
    centre = scores.mean(axis=0)
    spread = np.square(scores - centre).sum()
    factor = np.clip(((scores - centre) * outcomes).sum() / spread, 0, 1) if spread else 1
    return np.asarray(centre + factor * (scores - centre))


def _sums_by_depth(shared: tuple[Trees, Floats, Integers], rows: Integers) -> Floats:
    from dscore.learn.trees.pruning import add_predictions_by_depth

    trees, values, depths = shared
    sums = np.zeros((len(rows), len(depths), trees.outputs))
    for tree in trees:
        add_predictions_by_depth(tree, values, rows, depths, sums)
    return sums
