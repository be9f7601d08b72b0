"""Reading a second file as the first was read, so that the two can be scored or compared."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from dscore.table.reading.files import read_file
from dscore.table.reading.report import Reading

_ANSWERS = ("decimal", "date_order", "censored", "bare_percent", "short_years", "durations")


def options_like(
    content: bytes, first: pd.DataFrame, reading: Reading | None, given: Mapping[str, Any]
) -> dict[str, Any]:
    """The options that read `content` with the conventions and column kinds of `first`.

    `first` is that table before any step, with its `reading` and the options `given` for it. A
    convention gives way only where the second file's own cells contradict it.
    """
    shared = {name: given.get(name) or getattr(reading, name, None) for name in _ANSWERS}
    marks = [",", "."] if shared["decimal"] == "," else [".", ","]
    best: tuple[int, dict[str, Any]] | None = None
    for order in dict.fromkeys([shared["date_order"], None]):
        for mark in marks:
            options: dict[str, Any] = shared | {"decimal": mark, "date_order": order}
            kinds, misfits = _compare(first, read_file(content, **options), not shared["decimal"])
            if best is None or misfits < best[0]:
                best = (
                    misfits,
                    {n: value for n, value in (options | {"kinds": kinds}).items() if value},
                )
            if not misfits:
                return best[1]
    return best[1] if best else {}


def _compare(first: pd.DataFrame, second: Reading, whole: bool) -> tuple[dict[str, str], int]:
    """The kinds to insist on, and how many cells do not fit the first table's."""
    kinds, misfits = {}, sum(cells.count for cells in second.unreadable)
    asked = {question.column for question in second.questions}
    for name in first.columns.intersection(second.table.columns):
        wanted, values = _kind(first[name]), second.table[name]
        if wanted and wanted != _kind(values) and values.count() and name not in asked:
            kinds[name], misfits = wanted, misfits + int(values.count())
        elif whole and first[name].dtype.kind == "i" and values.dtype.kind == "f":
            misfits += int((values % 1 > 0).sum())  # 2,896 among whole numbers
    return kinds, misfits


def _kind(values: "pd.Series[Any]") -> str | None:
    if not values.count():
        return None
    if isinstance(values.dtype, pd.CategoricalDtype):
        return "text" if values.dtype.categories.dtype == "str" else None
    kinds = {"i": "number", "u": "number", "f": "number", "M": "date", "m": "duration", "O": "text"}
    return kinds.get(values.dtype.kind)
