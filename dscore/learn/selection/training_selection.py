"""Choosing features for a model without looking at the rows that will test it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from dscore.learn.features import choose_features
from dscore.learn.splits import split_rows
from dscore.learn.target import read_target
from dscore.learn.trees.holdout import resolve_split
from dscore.learn.trees.settings import Settings, read_settings
from dscore.stats.summaries import spaced

_MOST_ROWS = 50_000


def chosen_without_test_rows(
    data: pd.DataFrame,
    analysis: Callable[..., Any],
    options: dict[str, Any],
    settings: Settings,
    seed: int,
) -> tuple[str, ...]:
    """What `analysis` chooses on the training and validation rows of a model with `settings`.

    Among many columns, some fit the test rows by luck. Choosing those would flatter the model.
    K-fold tests every row, so there the default split's test rows are the ones left out.
    """
    name = options["target"]
    plan = resolve_split(data, read_settings(settings), name, options["features"])
    target = read_target(data, name, options["task"])
    method = ("group" if plan.split_by else "random") if plan.split == "k_fold" else plan.split
    split = split_rows(data, target, split=method or "random", split_by=plan.split_by, seed=seed)
    is_seen = np.zeros(len(data), dtype=bool)
    is_seen[split.train] = is_seen[split.validation] = True
    rows = np.flatnonzero(is_seen)
    # On fewer rows, a row counter would pass for a measurement, so the features are settled first.
    features = choose_features(data, name, options["features"], [plan.group])
    seen = data.iloc[rows[spaced(len(rows), _MOST_ROWS)]]
    return tuple(analysis(seen, **options | {"features": features}).chosen)
