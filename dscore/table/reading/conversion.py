"""Converting all the columns of a file. Clear columns settle how to read ambiguous ones."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

import pyarrow as pa

from dscore.core.pool import run_each
from dscore.table.reading.ambiguity import settle_decimal, settle_order
from dscore.table.reading.cells import Cells, null_markers
from dscore.table.reading.column import Conventions, Converted, convert_column
from dscore.table.reading.text import as_strings, read_text_column

_ROWS_WORTH_RELEASING = 100_000


def convert_columns(texts: dict[str, Cells], given: Conventions) -> dict[str, Converted]:
    """Every column with its `values`. Empties `texts`, so that memory is freed along the way."""
    rows = len(next(iter(texts.values())))
    columns = _for_each(list(texts), lambda n: convert_column(n, texts.pop(n), given), rows)
    settled = _settle(columns, given)
    columns |= _for_each(settled, lambda n: convert_column(n, columns[n].cells, settled[n]), rows)
    markers = {marker for column in columns.values() for marker in column.markers}
    waiting = [name for name, column in columns.items() if column.cells is not None]
    return columns | _for_each(waiting, lambda n: _as_text(columns[n], markers), rows)


def _for_each(
    names: Collection[str], work: Callable[[str], Converted], rows: int
) -> dict[str, Converted]:
    def convert(name: str) -> Converted:
        column = work(name)
        # Arrow keeps the memory of a column's text for itself, while NumPy asks for more.
        if rows > _ROWS_WORTH_RELEASING:
            pa.default_memory_pool().release_unused()
        return column

    return dict(zip(names, run_each(convert, list(names), rows), strict=True))


def _settle(columns: dict[str, Converted], given: Conventions) -> dict[str, Conventions]:
    """The conventions for each undecided column that the rest of the file settles."""
    questions = [column.question for column in columns.values() if column.question]
    decimals = {column.decimal for column in columns.values() if column.decimal}
    orders = {column.date_order for column in columns.values() if column.date_order}
    settled: dict[str, Conventions] = {}
    for mark in ".,":
        about_mark = (q for q in questions if re.search(rf"\d[{mark}]\d", q.example))
        names = [question.column for question in about_mark if question.option == "decimal"]
        undecided = [columns[name].cells for name in names]
        if names and (decimal := settle_decimal(mark, undecided, decimals, given.separator)):
            settled |= dict.fromkeys(names, replace(given, decimal=decimal))
    if order := settle_order(orders, given.decimal or min(decimals, default=None)):
        names = [question.column for question in questions if question.option == "date_order"]
        settled |= dict.fromkeys(names, replace(given, date_order=order))
    return settled


def _as_text(column: Converted, markers: set[str]) -> Converted:
    if column.question:
        return Converted(as_strings(null_markers(column.cells, [""])), question=column.question)
    return Converted(read_text_column(column.cells, markers))
