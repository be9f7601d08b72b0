"""A view's tables as HTML and as CSV, for the page and the report alike."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import Floats
from dscore.table.writing import as_clock
from dscore.views import formats
from dscore.views.view import Table
from dscore.views.wording import level_name

_MOST_ROOMY_COLUMNS = 8
_LONGEST_UNBROKEN = 16


def end_headings(confidence: float, of: str = "") -> dict[str, str]:
    """For the columns `low` and `high`. A table's second interval says what it is `of`."""
    return {end: f"{of and f'{of}, '}{formats.level(confidence)} {end}" for end in ("low", "high")}


def end_columns(rows: pd.DataFrame, confidence: float) -> dict[str, Any]:
    return {heading: rows[end].to_numpy() for end, heading in end_headings(confidence).items()}


def headed(
    rows: pd.DataFrame, headings: Mapping[str, str], confidence: float, index: str | None = None
) -> pd.DataFrame:
    """The columns named in `headings`, under those headings, led by the index if it is named."""
    shown = rows[list(headings)].rename(columns={**headings, **end_headings(confidence)})
    return shown.rename_axis(index).reset_index() if index else shown


def table_html(table: Table) -> str:
    rows, writers = table.rows, number_writers(table)
    head, columns = "", []
    for name, values in rows.items():
        style = ' class="number"' if _is_numeric(values) else ""
        head += f'<th scope="col"{style}>{escape(str(name))}</th>'
        cells = zip(values, writers.get(name, [None] * len(rows)), strict=True)
        if types.is_string_dtype(values) and any(
            len(str(text)) > _LONGEST_UNBROKEN for text in values
        ):
            style = ' class="long"'
        columns.append([f"<td{style}>{_cell_html(*cell)}</td>" for cell in cells])
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True))
    wide = ' class="wide"' if len(columns) > _MOST_ROOMY_COLUMNS else ""
    return (
        f'<div class="ds-table"><table{wide}><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def number_writers(table: Table) -> dict[Any, list[formats.Writer]]:
    """For each column of numbers, what writes each of its cells."""
    rows = table.rows
    writers: dict[Any, list[formats.Writer]] = {}
    for group in _rounded_together(table):
        values = np.array([rows[name].to_numpy(np.float64, na_value=np.nan) for name in group]).T
        if table.units and any(group[0] in headings for headings in table.together):
            units, names = pd.factorize(rows[table.units])
            own = [_writer(table, group, values[units == unit]) for unit in range(len(names))]
            cells = [own[unit] for unit in units]
        else:
            cells = [_writer(table, group, values)] * len(rows)
        writers |= dict.fromkeys(group, cells)
    return writers


def _is_numeric(values: "pd.Series[Any]") -> bool:
    return types.is_numeric_dtype(values) and not types.is_bool_dtype(values)


def _rounded_together(table: Table) -> list[list[Any]]:
    leaders = {heading: group[0] for group in table.together for heading in group}
    groups: dict[Any, list[Any]] = {}
    leader, ends = None, set[str]()
    if table.confidence:
        # A second interval in a table is named after its estimate's heading.
        for estimate in ("", *table.rows.columns):
            ends.update(end_headings(table.confidence, estimate).values())
    for heading, values in table.rows.items():
        if _is_numeric(values):
            if leader is None or heading not in ends:
                leader = leaders.get(str(heading), heading)
            groups.setdefault(leader, []).append(heading)
    return list(groups.values())


def _writer(table: Table, group: Sequence[Any], values: Floats) -> formats.Writer:
    if group[0] in table.p_values:
        return formats.p_number
    if group[0] in table.shares:
        # Decimals are added only to tell apart the extremes, or the first row's interval.
        telling = values[0] if len(group) > 1 and len(values) else []
        extremes = [
            np.fmin.reduce(values[:, 0], initial=1),
            np.fmax.reduce(values[:, 0], initial=0),
        ]
        return formats.percents([*telling, *extremes])
    if types.is_integer_dtype(table.rows[group[0]]) and len(group) == 1:
        # In users' rows a whole number may be a year or an ID too long for a float.
        return "{:d}".format if table.holds_raw_rows else "{:,d}".format
    if len(group) == 1:
        return formats.alike(values[:, 0].tolist())
    return formats.alike_in_rows(values.tolist())


def cell_text(value: Any, write: formats.Writer | None) -> str:
    if pd.isna(value):
        return formats.BLANK
    if isinstance(value, pd.Timedelta):
        return as_clock(value)
    if isinstance(value, float) and not write:  # among text
        return formats.number(value)
    return write(value) if write else level_name(value)


def _cell_html(value: Any, write: formats.Writer | None) -> str:
    return _bars_html(value) if types.is_list_like(value) else escape(cell_text(value, write))


def _bars_html(counts: Sequence[float]) -> str:
    """One clipped element. An element for each bar would be most of the page to lay out."""
    tallest, corners = max(counts, default=0) or 1, []
    for place, count in enumerate(counts):
        left, right = (f"{100 * (place + side) / len(counts):.1f}%" for side in (0, 0.85))
        top = f"{100 - 100 * count / tallest:.0f}%"
        corners += [f"{left} 100%", f"{left} {top}", f"{right} {top}", f"{right} 100%"]
    shape = f"clip-path:polygon({','.join(corners or ['0 0'])})"
    return f'<span class="ds-bars" role="img" aria-label="Histogram" style="{shape}"></span>'
