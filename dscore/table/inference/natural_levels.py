"""Gives a table that was just read its levels' natural order, and its rating scales."""

from collections import defaultdict
from typing import Any

import pandas as pd

from dscore.table.inference import vocabulary
from dscore.table.inference.kinds import MANY
from dscore.table.inference.marks import Marks, as_plain, is_plain, marks_of, with_marks
from dscore.table.inference.order import is_scale, natural_order, scale_name, scale_scores

_FIRST_ROWS = 2_000


def with_natural_levels(data: pd.DataFrame, *, keep_categories: bool = False) -> pd.DataFrame:
    """`keep_categories` is for a format that stores their order: only its plain text is touched."""
    if is_plain(data):
        return data
    changed = data.copy(deep=False)
    scales: dict[str | None, dict[str, list[str]]] = defaultdict(dict)
    for name, dtype in zip(data.columns, data.dtypes, strict=True):
        is_category = isinstance(dtype, pd.CategoricalDtype)
        if (keep_categories if is_category else dtype != "str") or marks_of(data, name).get("kind"):
            continue
        labels = _text_levels(data[name])
        order = natural_order(labels)
        if order != labels:
            changed[name] = data[name].astype("category").cat.reorder_categories(order)
        scales[scale_name(order)][name] = order
    marks: dict[str, Marks] = {}
    for scale, items in scales.items():
        # The items of a questionnaire share a scale, though not every item gets every answer.
        answers = list(dict.fromkeys(label for order in items.values() for label in order))
        if scale is None or not is_scale(answers):
            continue
        scores = scale_scores(answers) or {}
        for name, order in items.items():
            if len(order) > 2 or not vocabulary.TWO_GROUPS.issuperset(map(str.lower, order)):
                changed[name] = changed[name].astype("category").cat.set_categories(order, True)
                marks[name] = {"scores": {label: scores[label] for label in order}}
    return with_marks(changed, marks)


def described_like(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """A second table with the first one's order of levels, scores, labels and roles.

    Levels that the first lacks follow the others, or take their place on the same scale.
    """
    changed = as_plain(second) if is_plain(first) else second.copy(deep=False)
    marks: dict[str, Marks] = {}
    for name in second.columns.intersection(first.columns.tolist()):
        known, values = first[name], second[name]
        marks[name] = marks_of(first, name).copy()
        if not (
            known.dtype == "category" and (values.dtype == "category" or values.dtype == "str")
        ):
            continue
        values = values.astype("category")
        order = list(dict.fromkeys([*known.cat.categories, *values.cat.categories]))
        scores = marks[name].get("scores")
        if scores and len(order) > len(scores) and (whole := scale_scores(list(map(str, order)))):
            marks[name]["scores"] = {**whole, **scores}
            order.sort(key=lambda label: whole[str(label)])
        is_whole = len(order) == len(marks[name].get("scores") or known.cat.categories)
        changed[name] = values.cat.set_categories(order, known.cat.ordered and is_whole)
    return with_marks(changed, marks)


def _text_levels(values: "pd.Series[Any]") -> list[str]:
    """Empty for a column that is not of a few repeated texts."""
    if values.dtype == "category":
        return values.cat.categories.tolist() if values.cat.categories.dtype == "str" else []
    early = values.iloc[:_FIRST_ROWS]
    few = early.nunique() <= min(MANY, len(early) / 2)
    return sorted(values.dropna().unique()) if few else []
