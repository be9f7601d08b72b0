"""Reads a single tree back: what each node asks, holds and gains."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.learn.target import Target
from dscore.learn.trees.conditions import Condition, as_rule, both_sides
from dscore.learn.trees.encoding import EncodedFeatures
from dscore.learn.trees.ensemble import Criterion, Hyperparameters, Trees
from dscore.table.columns import Level

MOST_SPLITS = 255


@dataclass(frozen=True)
class Node:
    number: int
    parent: int | None
    depth: int
    condition: str  # what sent rows here from the parent
    rule: str  # every condition from the root, those on one feature merged
    count: int
    counts: tuple[int, ...]  # of each class; empty for a numeric target
    prediction: Level
    impurity: float  # entropy in bits, Gini impurity or variance
    is_leaf: bool
    # These describe the node's own split, if that was read.
    feature: str | None = None
    threshold: float | None = None
    gain: float | None = None


def top_splits(tree: Trees, start: int = 0, levels: int = MOST_SPLITS) -> set[int]:
    """The numbers of the splits within `levels` of node `start`, as far as a person could read."""
    left = next(iter(tree)).nodes["left"]
    found: set[int] = set()
    level = [start]
    for _ in range(levels):
        level = [number for number in level if left[number]]
        if not level or len(found) + len(level) > MOST_SPLITS:
            break
        found.update(level)
        level = [int(left[number]) + side for number in level for side in (0, 1)]
    return found


def ancestors(tree: Trees, number: int) -> set[int]:
    left = next(iter(tree)).nodes["left"]
    found = set()
    while number:
        number = int(np.argmax(left == number - 1 + number % 2))  # left children are odd
        found.add(number)
    return found


def path_of(tree: Trees, values: Floats, row: int) -> list[int]:
    """The nodes that a row passes, from the root to its leaf."""
    from dscore.learn.trees.predicting import sent_right

    whole, path = next(iter(tree)), [0]
    while left := int(whole.nodes["left"][path[-1]]):
        path.append(left + int(sent_right(whole, path[-1], values, np.array([row]))[0]))
    return path


def read_nodes(
    tree: Trees,
    encoded: EncodedFeatures,
    target: Target,
    params: Hyperparameters,
    rows: Integers,
    opened: Collection[int],
) -> list[Node]:
    """The root and the children of the `opened` nodes, depth first, counted on `rows`."""
    from dscore.learn.trees.predicting import sent_right

    whole, read, masses = next(iter(tree)), {}, {}
    waiting: list[tuple[int, int | None, Integers, list[Condition]]] = [(0, None, rows, [])]
    while waiting:
        number, parent, here, conditions = waiting.pop()
        record = whole.nodes[number]
        counts, prediction, impurity, masses[number] = _node_statistics(target, params, here)
        read[number] = Node(
            number=number,
            parent=parent,
            depth=len(conditions),
            condition=str(conditions[-1]) if conditions else "",
            rule=as_rule(conditions),
            count=len(here),
            counts=counts,
            prediction=prediction,
            impurity=impurity,
            is_leaf=not record["left"],
        )
        if record["left"] and number in opened:
            right = sent_right(whole, number, encoded.values, here)
            values = encoded.values[:, record["feature"]]
            parts = here.compress(~right), here.compress(right)
            feature = encoded.features[record["feature"]]
            sides = both_sides(
                feature, float(record["threshold"]), values[parts[0]], values[parts[1]], values
            )
            for side in (1, 0):
                child = int(record["left"]) + side
                waiting.append((child, number, parts[side], [*conditions, sides[side]]))

    for number, node in read.items():
        record = whole.nodes[number]
        if record["left"] and number in opened:
            children = int(record["left"]), int(record["left"]) + 1
            after = sum(masses[child] * read[child].impurity for child in children) / masses[number]
            read[number] = replace(
                node,
                feature=encoded.features[record["feature"]].name,
                threshold=None if np.isnan(record["threshold"]) else float(record["threshold"]),
                gain=max(0.0, float(node.impurity - after)),
            )
    return list(read.values())


def node_table(nodes: Sequence[Node], classes: Sequence[Level]) -> pd.DataFrame:
    """A row per node. `counts` follows the order of the classes."""
    table = pd.DataFrame([vars(node) for node in nodes]).set_index("number")
    return table.drop(columns=["parent"] if classes else ["parent", "counts"])


def class_impurity(counts: Floats, criterion: Criterion) -> Floats:
    """Entropy in bits or Gini impurity, along the last axis."""
    total = counts.sum(axis=-1, keepdims=True)
    shares = counts / np.where(total > 0, total, 1)
    if criterion == "gini":
        return np.asarray((shares * (1 - shares)).sum(axis=-1))
    return np.asarray((shares * np.log2(1 / np.where(shares > 0, shares, 1))).sum(axis=-1))


def _node_statistics(
    target: Target, params: Hyperparameters, rows: Integers
) -> tuple[tuple[int, ...], Level, float, float]:
    """The class counts, prediction, impurity and weight of these rows."""
    actual = target.values[rows]
    if target.is_numeric:
        return (), float(actual.mean()), float((actual - actual[0]).var()), len(rows)
    counts = np.bincount(actual, minlength=len(target.classes))
    weighted = counts * np.array(params.class_weights or 1.0)
    impurity = float(class_impurity(weighted, params.criterion_for(target)))
    return tuple(counts.tolist()), target.classes[weighted.argmax()], impurity, weighted.sum()
