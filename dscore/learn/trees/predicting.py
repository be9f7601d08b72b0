"""Sends rows down trees and gathers the leaves' votes."""

from typing import Any

import numpy as np

from dscore.arrays import Floats, Integers
from dscore.jit import kernel
from dscore.learn.trees.machine import lean
from dscore.learn.trees.structures import LISTS, MASK_BITS, THRESHOLDS, Nodes

_BATCH = 512
_STEPS = 4  # taken by all the rows of a batch before those at a leaf are set aside


@kernel
def find_leaves(tree: Nodes, values: Floats, rows: Integers) -> Integers:
    leaves = np.empty(len(rows), np.uint32)
    moving = np.empty((3, _BATCH), np.uint32)
    for start in range(0, len(rows), _BATCH):
        batch = slice(start, start + _BATCH)
        _descend(tree, values, rows[batch], leaves[batch], moving, LISTS)
    return leaves


@kernel
def add_votes(
    forest: Nodes,
    starts: Integers,
    unseen: Integers,
    values: Floats,
    rows: Integers,
    tests: int,
    hard: bool,
    votes: Floats,
) -> None:
    """Add the trees' votes to `votes`, whose last column counts the trees that voted.

    `starts` has each tree's first node and label. `values` holds just the table's `rows`. If
    `unseen` has columns, a tree votes only on the rows whose bit is set in its line.
    """
    places = np.arange(len(rows) + 1)
    leaves, moving = np.empty(_BATCH, np.uint32), np.empty((3, _BATCH), np.uint32)
    shares = np.empty(_BATCH)
    for index in range(len(starts)):
        node, label = starts[index, 0], starts[index, 1]
        tree = Nodes(forest.nodes[node:], forest.labels[label:], forest.amounts[label:])
        count = np.uint64(0 if unseen.shape[1] else len(rows))
        for place in range(len(rows) if unseen.shape[1] else 0):
            row = np.uint64(rows[place])
            places[count] = place
            count += np.uint64(unseen[index, row >> np.uint64(3)] >> (row & np.uint64(7)) & 1)
        for start in range(0, np.int64(count), _BATCH):
            batch = slice(start, min(start + _BATCH, np.int64(count)))
            _descend(tree, values, places[batch], leaves, moving, tests)
            _vote(tree, leaves, places[batch], hard, moving[0], shares, votes)


@lean
def _descend(
    tree: Nodes, values: Floats, rows: Integers, leaves: Integers, moving: Integers, tests: int
) -> None:
    """Many rows take one step at a time, so the processor never waits for a single node."""
    places, at, row = moving[0], moving[1], moving[2]
    for index in range(len(rows)):
        places[index], at[index], row[index], leaves[index] = index, 0, rows[index], 0
    count = len(rows) if tree.nodes[0].left else 0
    while count:
        for _ in range(_STEPS):
            for index in range(count):
                node = tree.nodes[at[index]]
                child = node.left + goes_right(tree, node, values[row[index], node.feature], tests)
                at[index] = max(at[index], np.uint32(child))  # a leaf's "child" is never past it
        still = np.uint64(0)
        for index in range(count):
            number, place = at[index], places[index]
            leaves[place] = number
            places[still], at[still], row[still] = place, number, row[index]
            still += np.uint64(tree.nodes[number].left != 0)
        count = np.int64(still)


@lean
def goes_right(tree: Nodes, node: Any, value: float, tests: int) -> np.uint32:
    """`tests` says which kinds of test can occur, so that the compiler drops the others."""
    if tests == THRESHOLDS:
        return np.uint32(value > node.threshold)
    # Adding 2**52 puts a whole number in a float's low bits, and leaves those of a blank at 0.
    code = np.uint32(np.float64(value + 2.0**52).view(np.uint64))
    if tests == LISTS and min(node.count, node.left):
        place, span = np.uint64(node.detail), np.uint64(node.count)
        while span > 1:
            half = span >> np.uint64(1)
            place += half * np.uint64(tree.labels[place + half] <= code)
            span -= half
        return np.uint32(tree.labels[place] == code)
    by_code = np.uint32(np.isnan(value) | np.isnan(node.threshold))
    bit = node.detail >> (code & np.uint32(MASK_BITS - 1))
    return np.uint32(np.uint32(value > node.threshold) | (by_code & bit))


@lean
def _vote(
    tree: Nodes,
    leaves: Integers,
    places: Integers,
    hard: bool,
    labels: Integers,
    shares: Floats,
    votes: Floats,
) -> None:
    """A leaf lists its heaviest class first, and most have no other.

    Fetching and adding are separate loops, so that the fetches overlap.
    """
    for index in range(len(places)):
        leaf = tree.nodes[leaves[index]]
        labels[index] = tree.labels[leaf.detail]
        shares[index] = 1.0 if hard else tree.amounts[leaf.detail] / leaf.threshold
    for index in range(len(places)):
        tally, leaf = votes[np.uint64(places[index])], tree.nodes[leaves[index]]
        tally[len(tally) - 1] += 1
        tally[labels[index]] += shares[index]
        for entry in range(leaf.detail + 1, leaf.detail + (0 if hard else leaf.count)):
            tally[tree.labels[entry]] += tree.amounts[entry] / leaf.threshold
