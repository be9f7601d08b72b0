"""The records that the grower's kernels share. Kernels allocate nothing, so all is made here."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dscore.core.arrays import Flags, Floats, Integers

ENTROPY, GINI, VARIANCE = range(3)

# A row goes right if its value is above `threshold`, or if the bit of its code is set in `detail`
# (a blank is bit 0; a category's threshold is NaN). A category with too many levels for that lists
# the codes that go right in `Nodes.labels`. A leaf has no `left`: it lists its classes and their
# amounts, and `threshold` is their total weight. For a list, `detail` is its length and its start.
NODE = np.dtype(
    [
        ("threshold", np.float64),
        ("detail", np.uint64),
        ("feature", np.uint32),
        ("left", np.uint32),  # the right child is the next node
    ]
)
MASK_BITS = 63
IS_LIST, EVERY_CODE, HALF = np.uint64(2**MASK_BITS), np.uint64(2**MASK_BITS - 1), np.uint64(32)
THRESHOLDS, MASKS, LISTS = range(3)  # each includes the ones before

# A row of a tree's bag is one word, so that a split moves one array: row, weight, class.
ROW_SHIFT, WEIGHT_SHIFT = np.uint64(32), np.uint64(12)
WEIGHT_MASK, CLASS_MASK = np.uint64(2**20 - 1), np.uint64(2**12 - 1)


class Nodes(NamedTuple):
    nodes: NDArray[Any]
    labels: Integers
    amounts: Floats


class Grove(NamedTuple):
    """Trees that were grown one after another, end to end in the same arrays."""

    nodes: NDArray[Any]
    labels: Integers
    amounts: Floats
    starts: Integers  # each tree's first node and first label, and then where the last one ends
    unseen: Integers  # for each tree, a bit for each row of the table that was not in its bag


class Problem(NamedTuple):
    """What all the trees of one fit have in common. Never written to."""

    values: Floats
    codes: Integers
    codes_by_feature: Integers
    bins: Integers
    mixed: Flags
    is_category: Flags
    columns: Integers  # the features that may be used
    labels: Integers  # each row's class; all 0 for a numeric target
    numbers: Floats  # a numeric target
    fixed_point: Integers  # the same as whole numbers, whose sums are exact in any order
    class_weights: Floats
    n_log_n: Floats  # for each count; empty unless the criterion is entropy
    weighted: bool
    criterion: int
    max_depth: int
    min_leaf: int
    tries: int  # features tried at each split
    bagged: bool  # a forest's tree, on a bootstrap sample and with features in random order


class Workspace(NamedTuple):
    """One thread's scratch arrays. Two slots hold the best split and the one on trial."""

    drawn: Integers  # for each row of the table, how often it is in the bag
    bag: Integers
    spare: Integers
    amounts: Integers  # for each place in the node, its weight times its numeric target
    row_bins: Integers  # slot, place in the node
    order: Integers  # slot, the occupied bins from left to right
    histogram: Integers  # class, bin; for a numeric target weights, then sums. All 0 between uses
    occupied: Integers  # a flag for each bin; all 0 between uses
    side: Integers  # for each bin, whether it goes right
    example: Integers  # for each bin, one of its rows
    purity: Floats  # for each cut
    mass: Floats  # on the left of each cut
    keys: Floats  # for sorting, with `items`
    items: Integers
    totals: Integers  # the node's count of each class
    present: Integers  # the classes that the node holds
    columns: Integers
    beside: Integers  # for each split of a number: its node, and a row on either side of the cut
    leaf_of: Integers  # for each place in the bag, where its leaf keeps a numeric target's sum
    pending: Integers  # node, start, end, depth
    constant: Integers  # beside each of those, a bit for each early feature known not to vary


class Summary(NamedTuple):
    """A node's rows, taken together."""

    classes: int  # how many are present
    weight: int  # rows, counted as often as they were drawn
    mass: float  # the same under class weights
    total: int  # the sum of `Workspace.amounts`
    purity: float  # a split's gain is its purity less this
    impurity: float  # the most that a split could gain
    clumping: float  # how many times more a bag's sums vary than those of independent rows


class Cut(NamedTuple):
    """A split of `order[slot, :bins]`, whose first `place` bins go left."""

    gain: float
    feature: int
    slot: int
    bins: int
    place: int
    exact: bool  # each bin beside the cut holds a single value


def new_workspace(problem: Problem, rows: int) -> Workspace:
    classes = len(problem.class_weights)
    bins = (
        max(int(problem.bins.max()) + 1, rows + 3, classes) // 64 * 64 + 72
    )  # whole words, and unaligned
    return Workspace(
        drawn=np.empty(len(problem.labels), np.uint32),
        bag=np.empty(rows, np.uint64),
        spare=np.empty(rows, np.uint64),
        amounts=np.empty(rows, np.int64),
        row_bins=np.empty((2, rows), np.uint32),
        order=np.empty((2, bins), np.uint32),
        histogram=np.zeros((max(2, classes), bins), np.int64),
        occupied=np.zeros(bins, np.uint8),
        side=np.empty(bins, np.uint8),
        example=np.empty(bins, np.uint64),
        purity=np.zeros(bins),
        mass=np.zeros(bins),
        keys=np.empty(bins),
        items=np.empty(bins, np.uint32),
        totals=np.zeros(classes, np.int64),
        present=np.empty(classes, np.uint32),
        columns=problem.columns.copy(),
        beside=np.empty((rows, 3), np.uint32),
        leaf_of=np.empty(rows, np.uint32),
        pending=np.empty((rows + 1, 4), np.uint32),
        constant=np.empty(rows + 1, np.uint64),
    )


def new_grove(problem: Problem, rows: int, trees: int) -> Grove:
    """Room for the largest possible trees. Memory that is never written to costs nothing."""
    # Each time that a row's level is listed the weight of its node halves: 32 times at most.
    listing = (problem.is_category & (problem.bins >= MASK_BITS)).any()
    listed = trees * rows * (1 + 32 * int(listing))
    return Grove(
        nodes=np.empty(2 * rows * trees, NODE),
        labels=np.empty(listed, np.uint32),
        amounts=np.empty(listed),
        starts=np.zeros((trees + 1, 2), np.int64),
        unseen=np.zeros((trees, len(problem.labels) // 8 + 1), np.uint8),
    )
