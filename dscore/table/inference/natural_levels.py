"""Gives a table that was just read its levels' natural order, and its rating scales."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from dscore.table.inference import vocabulary
from dscore.table.inference.kinds import MANY
from dscore.table.inference.marks import Marks, as_plain, is_plain, marks_of, with_marks
from dscore.table.inference.order import (
    MOST_LEVELS,
    is_scale,
    natural_order,
    scale_name,
    scale_scores,
)

_FIRST_ROWS = 2_000
_USUAL_STEPS = 5


def with_natural_levels(data: pd.DataFrame, *, keep_categories: bool = False) -> pd.DataFrame:
    """`keep_categories` is for a format that stores their order: only its plain text is touched."""
    if is_plain(data):
        return data
    orders: dict[str, list[str]] = {}
    items: dict[str, list[str]] = {}
    known: dict[
        tuple[str, ...], tuple[list[str], list[str]]
    ] = {}  # many columns share their levels
    for name, dtype in zip(data.columns, data.dtypes, strict=True):
        is_category = isinstance(dtype, pd.CategoricalDtype)
        if (keep_categories if is_category else dtype != "str") or marks_of(data, name).get("kind"):
            continue
        labels = tuple(_text_levels(data[name]))
        if labels not in known:
            known[labels] = natural_order(labels), _scale_answers(labels)
        order, answers = known[labels]
        if answers:
            items[name] = answers
        if answers or order != list(labels):
            orders[name] = order
    scores = _shared_scores(items)
    changed = data.copy(deep=False)
    for name, order in orders.items():
        # With a "Don't know" still among its levels, an item is not ordered.
        ordered = len(scores.get(name, ())) == len(order)
        order = sorted(order, key=scores[name].__getitem__) if ordered else order
        changed[name] = pd.Categorical(data[name].array).set_categories(order, ordered)
    return with_marks(changed, {name: {"scores": own} for name, own in scores.items()})


def _scale_answers(labels: Sequence[str]) -> list[str]:
    """The levels that are steps of a rating scale. Empty if the others do not allow for one."""
    answers = [label for label in labels if not vocabulary.NON_ANSWER.match(label)]
    two_groups = len(answers) <= 2 and vocabulary.TWO_GROUPS.issuperset(map(str.lower, answers))
    return answers if not two_groups and scale_name(answers) else []


def _shared_scores(items: dict[str, list[str]]) -> dict[str, dict[str, float]]:
    """The items of a questionnaire share a scale, though not every item gets every answer."""
    scales: list[list[str]] = []
    scale_of: dict[tuple[str, ...], list[str]] = {}
    for answers in sorted(dict.fromkeys(map(tuple, items.values())), key=len, reverse=True):
        places = set((scale_scores(answers) or {}).values())
        # An item with all of five steps is not part of another's seven.
        is_whole = _USUAL_STEPS <= len(places) == max(places)
        for scale in [] if is_whole else scales:
            if scale_name(scale) == scale_name(pooled := list(dict.fromkeys([*scale, *answers]))):
                scale[:] = pooled
                break
        else:
            scales.append(scale := list(answers))
        scale_of[answers] = scale
    found = {key: scale_scores(scale) for key, scale in scale_of.items() if is_scale(scale)}
    return {
        name: {answer: scores[answer] for answer in answers}
        for name, answers in items.items()
        if (scores := found.get(tuple(answers)))
    }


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
        names = values.cat.categories
        return names.tolist() if names.dtype == "str" and len(names) <= MOST_LEVELS else []
    early = values.iloc[:_FIRST_ROWS]
    few = early.nunique() <= min(MANY, len(early) / 2)
    return sorted(texts) if few and len(texts := values.dropna().unique()) <= MOST_LEVELS else []
