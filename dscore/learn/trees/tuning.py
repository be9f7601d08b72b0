"""Chooses a depth and a leaf size on validation rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import run_on_threads
from dscore.learn.scoring import row_losses as row_losses
from dscore.learn.target import Target
from dscore.learn.trees.encoding import Encoded
from dscore.learn.trees.ensemble import Growth, Trees, grow_trees

UNLIMITED = 2**31
DEPTHS = (*range(1, 11), 12, 14, 16, 20, 25, UNLIMITED)
TRIAL_TREES = 32  # a forest of this size stands in for the full one

_LEAF_SIZES = (1, 5, 20, 80)
_ROWS_PER_LEAF_STEP = 100_000  # a huge table has no use for leaves of one row, which fill memory
_ROWS_PER_CHUNK = 13_000
_MOST_SCORES = 100_000  # rows times classes, for each depth


def tune(
    encoded: Encoded,
    target: Target,
    growth: Growth,
    train: Integers,
    validation: Integers,
    min_leaf: int | None,
) -> Growth:
    """Fill in `growth.max_depth` and `min_leaf`, where they are None, by the Brier score.

    A forest takes the best. A tree is for reading, so it takes the smallest that is within one
    standard error of the best.
    """
    if growth.max_depth and min_leaf:
        return replace(growth, min_leaf=min_leaf)
    step = 1 + len(train) // _ROWS_PER_LEAF_STEP
    sizes = [size * step for size in _LEAF_SIZES if size == 1 or 10 * size <= len(train)]
    sizes = [min_leaf] if min_leaf else sizes[::-1]
    depths = [growth.max_depth] if growth.max_depth else list(DEPTHS)
    rows = thinned(validation, target)
    shared = encoded, target, growth, train, rows, depths
    if growth.trees is None:
        by_size = list(run_on_threads(_losses_by_depth, shared, sizes))
    else:  # a forest fills the pool by itself, and can be cancelled between its chunks
        by_size = [_losses_by_depth(shared, size) for size in sizes]
    losses = np.stack(by_size, axis=2)
    losses = losses.reshape(len(rows), -1)  # from the shallowest, and then the largest leaves
    chosen = int(losses.mean(axis=0).argmin())
    if growth.trees is None:
        excess = losses - losses[:, [chosen]]
        chosen = int(np.argmax(excess.mean(axis=0) <= excess.std(axis=0) / np.sqrt(len(rows))))
    depth, size = depths[chosen // len(sizes)], sizes[chosen % len(sizes)]
    return replace(growth, max_depth=None if depth == UNLIMITED else depth, min_leaf=size)


def trial_trees(encoded: Encoded, target: Target, growth: Growth, train: Integers) -> Trees:
    most = TRIAL_TREES if len(train) < 2 * _ROWS_PER_LEAF_STEP else TRIAL_TREES // 2
    fewer = growth.trees and min(growth.trees, most)
    return grow_trees(encoded, target, replace(growth, trees=fewer), rows=train)


def scores_by_depth(trees: Trees, values: Floats, rows: Integers, depths: Sequence[int]) -> Floats:
    """Row, depth, class."""
    chunks = np.array_split(rows, 1 + len(rows) // _ROWS_PER_CHUNK)
    parts = run_on_threads(_sums_by_depth, (trees, values, np.array(depths)), chunks)
    return np.asarray(np.concatenate(list(parts)) / len(trees))


def thinned(rows: Integers, target: Target) -> Integers:
    """A random sample, where there are more rows than a comparison of models needs."""
    most = _MOST_SCORES // max(2, len(target.classes))
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def _losses_by_depth(
    shared: tuple[Encoded, Target, Growth, Integers, Integers, list[int]], min_leaf: int
) -> Floats:
    encoded, target, growth, train, rows, depths = shared
    trees = trial_trees(encoded, target, replace(growth, min_leaf=min_leaf), train)
    scores = scores_by_depth(trees, encoded.values, rows, depths)
    losses = np.column_stack([row_losses(target, rows, each) for each in scores.swapaxes(0, 1)])
    if growth.class_weights is not None:
        losses *= np.array(growth.class_weights)[target.values[rows], None]
    return losses


def _sums_by_depth(shared: tuple[Trees, Floats, Integers], rows: Integers) -> Floats:
    from dscore.learn.trees.pruning import add_scores_by_depth

    trees, values, depths = shared
    sums = np.zeros((len(rows), len(depths), trees.outputs))
    for tree in trees:
        add_scores_by_depth(tree, values, rows, depths, sums)
    return sums
