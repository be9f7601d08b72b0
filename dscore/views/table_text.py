"""A view's table as plain text, rounded as the page shows it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from pandas.api import types

from dscore.views.table_html import cell_text as cell_text
from dscore.views.table_html import number_writers
from dscore.views.view import Table


@dataclass(frozen=True)
class TextColumn:
    heading: str
    cells: list[str]
    is_number: bool


def text_columns(table: Table) -> list[TextColumn]:
    """Without any column of small histograms."""
    writers = number_writers(table)
    columns = []
    for name, values in table.rows.items():
        if not holds_histograms(values):
            cells = zip(values, writers.get(name, [None] * len(values)), strict=True)
            columns.append(TextColumn(str(name), [cell_text(*c) for c in cells], name in writers))
    return columns


def holds_histograms(values: "pd.Series[Any]") -> bool:
    return values.dtype == object and any(map(types.is_list_like, values.iloc[:200]))
