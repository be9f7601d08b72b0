"""What a tree would predict had it stopped at a lesser depth, so one fit serves every depth."""

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.jit import kernel
from dscore.learn.trees.intrinsics import signed
from dscore.learn.trees.predicting import goes_right, listed_in
from dscore.learn.trees.structures import LISTS, TreeArrays


@kernel
def node_predictions(tree: TreeArrays, outputs: int) -> Floats:
    """Each node's class shares, or its mean, from the leaves below it."""
    sums = np.zeros((len(tree.nodes), outputs))
    weights = np.zeros(len(tree.nodes))
    for number in range(len(tree.nodes) - 1, -1, -1):  # children come after their parent
        node = tree.nodes[number]
        if node.left:
            weights[number] = weights[node.left] + weights[node.left + 1]
            for output in range(outputs):
                sums[number, output] = sums[node.left, output] + sums[node.left + 1, output]
        else:
            weights[number] = node.threshold
            start, count = listed_in(node)
            for entry in range(start, start + count):
                sums[number, tree.labels[entry]] = tree.amounts[entry]
    for number in range(len(tree.nodes)):
        for output in range(outputs):
            sums[number, output] /= weights[number]
    return sums


@kernel
def add_predictions_by_depth(
    tree: TreeArrays, values: Floats, rows: Integers, depths: Integers, sums: Floats
) -> None:
    """Add to `sums` (row, depth, output) the tree's scores when cut at each of rising `depths`."""
    scores = node_predictions(tree, sums.shape[2])
    for place in range(len(rows)):
        number = depth = 0
        for index in range(len(depths)):
            while depth < depths[index] and tree.nodes[number].left:
                node = tree.nodes[number]
                number = signed(
                    node.left + goes_right(tree, node, values[rows[place], node.feature], LISTS)
                )
                depth += 1
            for output in range(sums.shape[2]):
                sums[place, index, output] += scores[number, output]
