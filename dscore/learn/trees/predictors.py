"""The kinds of model. Each gives `scores(values, rows)`, and is read through nothing else."""

from typing import Literal

import numpy as np

from dscore.core.arrays import Flags
from dscore.learn.trees.boosting import BoostedTrees
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.linear import LinearModel

ModelKind = Literal["tree", "forest", "boosting", "linear"]
Predictor = Trees | BoostedTrees | LinearModel


def used_features(predictor: Predictor, count: int) -> Flags:
    """False for the features that are known to have no effect, which spares predictions."""
    used = np.full(count, not isinstance(predictor, Trees))
    for batch in predictor.batches if isinstance(predictor, Trees) else ():
        used[batch.nodes["feature"][batch.nodes["left"] > 0]] = True
    return used
