"""Sends rows down trees and gathers the leaves' votes."""

from typing import Any

import numpy as np

from dscore.arrays import Floats, Integers
from dscore.jit import kernel
from dscore.learn.trees.machine import lean
from dscore.learn.trees.structures import MASK_BITS, Nodes

_BATCH = 512
_ANY_DEPTH = 2**62


@kernel
def find_nodes(tree: Nodes, values: Floats, rows: Integers, depth: int) -> Integers:
    """The node that each row has reached after at most `depth` splits."""
    reached = np.empty(len(rows), np.uint32)
    moving = np.empty(_BATCH, np.uint32)
    for start in range(0, len(rows), _BATCH):
        batch = slice(start, start + _BATCH)
        _descend(tree, values, rows[batch], depth, reached[batch], moving)
    return reached


@kernel
def add_votes(
    forest: Nodes,
    starts: Integers,
    unseen: Integers,
    values: Floats,
    rows: Integers,
    hard: bool,
    votes: Floats,
) -> None:
    """Add the trees' votes to `votes`, whose last column counts the trees that voted.

    `starts` has each tree's first node and label. If `unseen` has columns, a tree votes only on the
    rows whose bit is set in its line: those that were out of its bag.
    """
    places, chosen = np.empty(_BATCH + 1, np.uint32), np.empty(_BATCH + 1, rows.dtype)
    reached, moving = np.empty(_BATCH, np.uint32), np.empty(_BATCH, np.uint32)
    for index in range(len(starts)):
        node, label = starts[index, 0], starts[index, 1]
        tree = Nodes(forest.nodes[node:], forest.labels[label:], forest.amounts[label:])
        count = 0
        for place in range(len(rows)):
            row = rows[place]
            places[count], chosen[count] = place, row
            count += (unseen[index, row >> 3] >> (row & 7)) & 1 if unseen.shape[1] else 1
            if count == _BATCH or place == len(rows) - 1:
                _descend(tree, values, chosen[:count], _ANY_DEPTH, reached, moving)
                for each in range(count):
                    _vote(tree, tree.nodes[reached[each]], hard, votes, places[each])
                count = 0


@lean
def _descend(
    tree: Nodes, values: Floats, rows: Integers, depth: int, reached: Integers, moving: Integers
) -> None:
    """All the rows take one step at a time, so the processor never waits for a single node."""
    for place in range(len(rows)):
        reached[place], moving[place] = 0, place
    count = len(rows) if tree.nodes[0].left else 0
    while count and depth:
        still = np.uint64(0)
        for index in range(count):
            place = moving[index]
            node = tree.nodes[reached[place]]
            value = values[np.uint64(rows[place]), node.feature]
            child = node.left + goes_right(tree, node, value)
            reached[place] = child if node.left else reached[place]
            moving[still] = place
            still += np.uint64(node.left != 0)
        count, depth = np.int64(still), depth - 1


@lean
def goes_right(tree: Nodes, node: Any, value: float) -> np.uint32:
    code = np.uint32(np.int64(value if 0.0 < value < 2.0**31 else 0.0))
    if (node.count != 0) & (node.left != 0):
        low, high = np.int64(node.detail), np.int64(node.detail) + np.int64(node.count) - 1
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if tree.labels[middle] < code else (low, middle)
        return np.uint32(tree.labels[low] == code)
    by_code = np.isnan(value) | np.isnan(node.threshold)
    bit = (node.detail >> (code & np.uint32(MASK_BITS - 1))) & np.uint32(1)
    return np.uint32((value > node.threshold) | (by_code & (bit != 0)))


@lean
def _vote(tree: Nodes, leaf: Any, hard: bool, votes: Floats, place: int) -> None:
    votes[place, votes.shape[1] - 1] += 1
    best = np.uint64(leaf.detail)
    for entry in range(best, best + np.uint64(leaf.count)):
        if not hard:
            votes[place, tree.labels[entry]] += tree.amounts[entry] / leaf.threshold
        elif tree.amounts[entry] > tree.amounts[best]:
            best = entry
    if hard:
        votes[place, tree.labels[best]] += 1
