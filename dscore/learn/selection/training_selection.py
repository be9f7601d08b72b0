"""Choosing features for a model without looking at the rows that will test it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from dscore.learn.dependence import find_dependence
from dscore.learn.features import choose_features
from dscore.learn.target import Task, read_target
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
    given = (
        options["target"],
        options["task"],
        options["features"],
        options.get("independent", False),
    )
    seen, features = without_test_rows(data, *given, selected_with)
    seen = seen.iloc[spaced(len(seen), _MOST_ROWS)]
    return tuple(analysis(seen, **options | {"features": features}).chosen)


def without_test_rows(
    data: pd.DataFrame,
    target: str,
    task: Task,
    features: Sequence[str] | None,
    independent: bool,
    split: dict[str, Any],
) -> tuple[pd.DataFrame, list[str]]:
    """The table without that split's test rows, and the features as the whole table has them."""
    settings = read_settings({"task": task, "independent": independent, "selected_with": split})
    group = split.get("split_by") if split.get("split") != "time" else None
    subjects = find_dependence(data, target, task, features, independent).group
    # On fewer rows, a row counter would pass for a measurement.
    names = choose_features(data, target, features, [group, subjects])
    is_seen = np.ones(len(data), dtype=bool)
    is_seen[selection_split(data, read_target(data, target, task), names, settings).test] = False
    return data[is_seen], names
