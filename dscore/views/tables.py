"""A view's tables as HTML and as CSV, for the page and the report alike."""

from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.views import formats
from dscore.views.view import Table

# What a spreadsheet would run. A signed number is only a number, and stays as it is.
_FORMULA = r"\s*[=+\-@]|[\t\r]"
_SIGNED_NUMBER = r"[+-][\d.]+(?:[eE][+-]?\d+)?"


def table_html(table: Table) -> str:
    rows = table.rows
    classes = [' class="number"' if _is_numeric(values) else "" for _, values in rows.items()]
    head = "".join(
        f'<th scope="col"{style}>{escape(str(name))}</th>'
        for name, style in zip(rows.columns, classes, strict=True)
    )
    columns = [
        [f"<td{style}>{_cell_html(value, cell_format(table, name))}</td>" for value in values]
        for (name, values), style in zip(rows.items(), classes, strict=True)
    ]
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True))
    return (
        f'<div class="ds-table"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def cell_format(table: Table, heading: object) -> Callable[[Any], str]:
    if heading in table.p_values:
        return lambda p: formats.BLANK if pd.isna(p) else formats.p_number(p)
    if heading in table.shares:
        return lambda share: formats.BLANK if pd.isna(share) else formats.percent(share)
    return _cell


def csv_bytes(rows: pd.DataFrame) -> bytes:
    """CSV in which text never becomes a formula. The BOM tells Excel that it is UTF-8."""
    safe = rows.copy(deep=False)
    for position, (_, values) in enumerate(rows.items()):
        if not _is_numeric(values) and not types.is_datetime64_any_dtype(values):
            safe.isetitem(position, _defused(values).array)
    safe.columns = pd.Index(_defused(pd.Series(rows.columns)))
    # With CRLF as the line end, a cell holding either character is quoted.
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _defused(values: "pd.Series[Any]") -> "pd.Series[str]":
    text = values.astype("str")
    risky = text.str.match(_FORMULA) & ~text.str.fullmatch(_SIGNED_NUMBER)
    return text.mask(risky, "'" + text)


def _is_numeric(values: "pd.Series[Any]") -> bool:
    return types.is_numeric_dtype(values) and not types.is_bool_dtype(values)


def _cell_html(value: Any, as_text: Callable[[Any], str]) -> str:
    if not types.is_list_like(value):
        return escape(as_text(value))
    tallest = max(value, default=0) or 1
    bars = "".join(f'<i style="height:{100 * count / tallest:.0f}%"></i>' for count in value)
    return f'<span class="ds-bars" role="img" aria-label="Histogram">{bars}</span>'


def _cell(value: Any) -> str:
    if pd.isna(value):
        return formats.BLANK
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    return formats.number(float(value)) if isinstance(value, float | np.floating) else str(value)
