"""Choosing features for a model without looking at the rows that will test it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dscore.learn.features import choose_features
from dscore.learn.target import read_target
from dscore.learn.trees.partitions import selection_split
from dscore.learn.trees.settings import read_settings
from dscore.stats.summaries import spaced

_MOST_ROWS = 50_000


def chosen_without_test_rows(
    data: pd.DataFrame,
    analysis: Callable[..., Any],
    options: dict[str, Any],
    selected_with: dict[str, Any],
) -> tuple[str, ...]:
    """What `analysis` chooses on the training and validation rows of the split `selected_with`.

    Among many columns, some fit the test rows by luck. Choosing those would flatter the model.
    Given the same split as its setting `selected_with`, a model scores no other rows.
    """
    name, checked = (
        options["target"],
        read_settings({"task": options["task"], "independent": options.get("independent", False)}),
    )
    target = read_target(data, name, options["task"])
    # On fewer rows, a row counter would pass for a measurement, so the features are settled first.
    group = selected_with["split_by"] if selected_with["split"] != "time" else None
    features = choose_features(data, name, options["features"], [group])
    split = selection_split(data, target, features, replace(checked, selected_with=selected_with))
    is_seen = np.zeros(len(data), dtype=bool)
    is_seen[split.train] = is_seen[split.validation] = True
    rows = np.flatnonzero(is_seen)
    seen = data.iloc[rows[spaced(len(rows), _MOST_ROWS)]]
    return tuple(analysis(seen, **options | {"features": features}).chosen)
