"""The confusion matrix and what follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.options import check_number
from dscore.table.columns import Level, Levels


@dataclass(frozen=True)
class Confusion:
    """A confusion matrix.

    Attributes
    ----------
    classes : list
        The classes, in the order of the rows and columns.
    counts : ndarray
        The number of rows, by actual class (row) and predicted class (column).
    accuracy : float
        The share of rows predicted correctly.
    shares : ndarray
        `counts` as shares of each actual class.
    """

    classes: Sequence[Level]
    counts: Integers

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.counts) / self.counts.sum())

    @property
    def shares(self) -> Floats:
        """How each actual class was predicted; 0 for a class with no rows."""
        return np.asarray(self.counts / np.maximum(1, self.counts.sum(axis=1, keepdims=True)))

    def by_class(self) -> pd.DataFrame:
        """Precision is blank for a class never predicted, and recall for one that never occurs."""
        right = pd.Series(np.diag(self.counts), index=list(self.classes))
        actual, predicted = self.counts.sum(axis=1), self.counts.sum(axis=0)
        return pd.DataFrame(
            {
                "count": actual,
                "predicted": predicted,
                "precision": right / predicted,
                "recall": right / actual,
                "f1": 2 * right / (actual + predicted),
            }
        )

    def total_cost(self, costs: Mapping[str, Mapping[str, float]]) -> float:
        """`costs[actual][predicted]` is the cost of one such row. Errors not named cost 1."""
        named = Levels("the target", np.zeros(0, np.int32), list(self.classes))
        matrix = 1 - np.eye(len(self.classes))
        for actual, by_prediction in costs.items():
            for predicted, cost in by_prediction.items():
                check_number("a cost", cost, -1e15, 1e15)
                matrix[named.code_of(actual), named.code_of(predicted)] = cost
        return float((matrix * self.counts).sum())


def count_confusion(actual: Integers, predicted: Integers, classes: Sequence[Level]) -> Confusion:
    """`actual` and `predicted` are indexes into `classes`."""
    size = len(classes)
    cells = actual.astype(np.int64) * size + predicted
    return Confusion(classes, np.bincount(cells, minlength=size * size).reshape(size, size))
