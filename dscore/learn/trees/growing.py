"""Grows one tree, depth first, by splitting its bag of rows in place."""

import numpy as np

from dscore.arrays import Integers
from dscore.jit import kernel
from dscore.learn.trees.binning import BLANK
from dscore.learn.trees.histograms import sort_by_key
from dscore.learn.trees.impurity import summarise, weight_of
from dscore.learn.trees.machine import lean
from dscore.learn.trees.splitting import best_split
from dscore.learn.trees.structures import (
    MASK_BITS,
    ROW_SHIFT,
    VARIANCE,
    WEIGHT_SHIFT,
    Cut,
    Nodes,
    Problem,
    Summary,
    Workspace,
)
from dscore.stats.resampling.generator import State, below, stream


@kernel
def grow(
    problem: Problem,
    work: Workspace,
    tree: Nodes,
    pool: Integers,
    drawn: Integers,
    seed: int,
    index: int,
) -> tuple[int, int]:
    """Grow the forest's tree number `index` on the rows in `pool`, or on a bootstrap of them.

    Leaves in `drawn` how often each row was used. Returns how many nodes and labels it wrote.
    """
    state = stream(seed, index)
    drawn[:] = 0
    for place in range(len(pool)):
        if problem.bagged:
            state, place = below(state, len(pool))
        drawn[pool[np.uint64(place)]] += 1
    size = 0
    for row in range(len(drawn)):
        entry = np.uint64(row) << ROW_SHIFT | np.uint64(drawn[row]) << WEIGHT_SHIFT
        work.bag[size] = entry | np.uint64(problem.labels[row])
        size += drawn[row] > 0
    for place in range(len(work.columns)):
        work.columns[place] = problem.columns[place]
    return _grow_nodes(problem, work, tree, size, state)


@lean
def _grow_nodes(
    problem: Problem, work: Workspace, tree: Nodes, size: int, state: State
) -> tuple[int, int]:
    waiting = _wait(work, 0, 0, 0, size, 0)
    nodes, listed = 1, 0
    while waiting:
        waiting -= 1
        number, start = work.pending[waiting, 0], work.pending[waiting, 1]
        end, depth = work.pending[waiting, 2], work.pending[waiting, 3]
        bag = work.bag[start:end]
        node = summarise(problem, work, bag)
        cut = Cut(0.0, 0, 0, 0, 0, True)
        if node.impurity > 0 and depth < problem.max_depth and node.weight >= 2 * problem.min_leaf:
            state, cut = best_split(problem, work, node, bag, state)
        if cut.place == 0:
            listed = _write_leaf(problem, work, node, bag, tree, number, listed)
            continue
        listed = _write_split(problem, work, node, bag, cut, tree, number, listed)
        middle = start + _partition(work, bag, cut)
        tree.nodes[number].left = nodes
        waiting = _wait(work, waiting, nodes + 1, middle, end, depth + 1)
        waiting = _wait(work, waiting, nodes, start, middle, depth + 1)
        nodes += 2
    return nodes, listed


@lean
def _wait(work: Workspace, waiting: int, number: int, start: int, end: int, depth: int) -> int:
    work.pending[waiting, 0], work.pending[waiting, 1] = number, start
    work.pending[waiting, 2], work.pending[waiting, 3] = end, depth
    return waiting + 1


@lean
def _write_leaf(
    problem: Problem,
    work: Workspace,
    node: Summary,
    bag: Integers,
    tree: Nodes,
    number: int,
    listed: int,
) -> int:
    leaf = tree.nodes[number]
    leaf.threshold, leaf.feature, leaf.left = node.mass, 0, 0
    leaf.detail, leaf.count = listed, node.classes
    for index in range(node.classes):
        label = work.present[index]
        tree.labels[listed + index] = label
        tree.amounts[listed + index] = problem.class_weights[label] * work.totals[label]
    if problem.criterion == VARIANCE:
        total = 0.0
        for place in range(len(bag)):
            total += weight_of(bag[place]) * problem.numbers[bag[place] >> ROW_SHIFT]
        tree.amounts[listed] = total
    return listed + node.classes


@lean
def _write_split(
    problem: Problem,
    work: Workspace,
    node: Summary,
    bag: Integers,
    cut: Cut,
    tree: Nodes,
    number: int,
    listed: int,
) -> int:
    """Also flags the bins that go right in `work.occupied`, for the partition.

    What the node never saw, be it a blank or a level, will go to its heavier child.
    """
    order, row_bins = work.order[cut.slot, : cut.bins], work.row_bins[cut.slot]
    right = order[cut.place :]
    for place in range(len(right)):
        work.occupied[right[place]] = 1
    right_weight = 0
    for place in range(len(bag)):
        right_weight += weight_of(bag[place]) * work.occupied[row_bins[place]]
    right_is_heavier = 2 * right_weight > node.weight

    split = tree.nodes[number]
    split.feature, split.detail, split.count = cut.feature, 0, 0
    if not problem.is_category[cut.feature]:
        split.threshold = _midpoint(problem, bag, row_bins, cut, order)
        split.detail = order[-1] == BLANK or (order[0] != BLANK and right_is_heavier)
        return listed

    split.threshold = np.nan
    if right_is_heavier:
        right = order[: cut.place]
        for place in range(len(order)):
            work.occupied[order[place]] ^= 1
    if problem.bins[cut.feature] < MASK_BITS:
        for place in range(len(right)):
            split.detail |= 1 << right[place]
        return listed
    split.detail, split.count = listed, len(right)
    for place in range(len(right)):
        work.keys[place] = tree.labels[listed + place] = right[place]
        tree.amounts[listed + place] = 0
    sort_by_key(work.keys, tree.labels[listed:], len(right))
    return listed + len(right)


@lean
def _midpoint(
    problem: Problem, bag: Integers, row_bins: Integers, cut: Cut, order: Integers
) -> float:
    """Halfway between the node's two values beside the cut."""
    below_cut, above_cut = order[cut.place - 1], order[cut.place]
    if above_cut == BLANK:
        return np.inf
    lower = upper = np.uint32(0)
    for place in range(len(bag)):
        lower = max(lower, np.uint32(place if row_bins[place] == below_cut else 0))
        upper = max(upper, np.uint32(place if row_bins[place] == above_cut else 0))
    low = problem.values[bag[lower] >> ROW_SHIFT, cut.feature]
    high = problem.values[bag[upper] >> ROW_SHIFT, cut.feature]
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


@lean
def _partition(work: Workspace, bag: Integers, cut: Cut) -> int:
    """Move the rows that go left to the front, in order, and count them.

    Each row is written to both sides and only one side advances, so there is no branch to guess.
    """
    row_bins = work.row_bins[cut.slot]
    left = right = np.uint64(0)
    for place in range(len(bag)):
        goes_right = np.uint64(work.occupied[row_bins[place]])
        work.spare[right] = bag[left] = bag[place]
        left += np.uint64(1) - goes_right
        right += goes_right
    for place in range(right):
        bag[left + place] = work.spare[place]
    for place in range(cut.bins):
        work.occupied[work.order[cut.slot, place]] = 0
    return np.int64(left)
