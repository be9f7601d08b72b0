"""Several columns, end to end, as one."""

from collections.abc import Sequence
from typing import Any, cast

import pandas as pd

from dscore.core.errors import InputError
from dscore.table.columns import listed
from dscore.table.inference.marks import Marks, marks_of

_HOLDS = dict.fromkeys("biuf", "numbers") | {"M": "dates", "m": "durations"}


def one_column(parts: Sequence["pd.Series[Any]"], scores: dict[str, float] | None = None) -> Any:
    """Levels follow their `scores`. Without those, a level that only a later part has is last."""
    filled = [part for part in parts if part.notna().any()] or parts
    holds = [_HOLDS.get(part.dtype.kind, "text") for part in filled]
    if len(set(holds)) > 1:
        first, second, *_ = dict.fromkeys(holds)
        some, others = (
            listed([p.name for p, kind in zip(filled, holds, strict=True) if kind == wanted], 3)
            for wanted in (first, second)
        )
        raise InputError(
            f"{first.capitalize()} ({some}) cannot share a column with {second} ({others}). "
            "Leave some out, or change their kind."
        )
    blank = filled[0].iloc[:0].reset_index(drop=True)
    parts = [part if part.notna().any() else blank.reindex(range(len(part))) for part in parts]
    joined = pd.concat(parts, ignore_index=True)
    if joined.dtype == "category":
        return joined.array
    if holds[0] == "text" and any(part.dtype == "category" for part in parts):
        texts = joined.astype("str")
        known = [part.cat.categories.astype("str") for part in parts if part.dtype == "category"]
        order = pd.Index([], dtype="str").append([*known, pd.Index(texts.dropna().unique())])
        labels = list(order.unique())
        if scores and scores.keys() >= set(labels):
            return pd.Categorical(texts, sorted(labels, key=scores.__getitem__), ordered=True)
        return pd.Categorical(texts, labels)
    if joined.dtype != object:
        return joined.array
    if holds[0] == "dates":  # in different time zones
        return pd.to_datetime(joined, utc=True).array
    if all(part.dtype.kind == "b" for part in filled):
        return joined.astype("boolean").array
    return joined.astype("float64" if holds[0] == "numbers" else "str").array


def shared_marks(columns: Sequence[tuple[pd.DataFrame, str]]) -> Marks:
    """What is stated about all these columns alike, and the scores of all their levels."""
    first, *others = (cast(dict[str, Any], marks_of(data, name)) for data, name in columns)
    shared = {key: mark for key, mark in first.items() if all(o.get(key) == mark for o in others)}
    scores: dict[str, float] = {}
    for marks in (first, *others):
        own = marks.get("scores") or {}
        if not own or any(scores.get(level, score) != score for level, score in own.items()):
            return cast(Marks, shared)
        scores |= own
    return cast(Marks, shared | {"scores": scores})
