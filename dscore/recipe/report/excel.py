"""Every table of a report's results on a sheet of its own, in full and shown as on the page."""

import io
import math
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd
import xlsxwriter  # type: ignore[import-untyped]
from pandas.api import types

from dscore.core.errors import InputError
from dscore.recipe.outgoing import Outgoing
from dscore.table.writing import xlsx_obstacle
from dscore.views.parts import facts_table, report_tables
from dscore.views.table_html import number_writers
from dscore.views.table_text import cell_text, holds_histograms
from dscore.views.view import Table

_CONTENTS = "Contents"
_LONGEST_SHEET_NAME = 31
_NOT_IN_SHEET_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
_EXACT_WHOLE_NUMBERS = 10**15
_NUMBER = re.compile(r"-?\d[\d,]*(?P<decimals>\.\d+)?(?P<power>e[+-]\d+)?(?P<percent>%)?")


def report_xlsx(outgoing: Outgoing) -> bytes:
    file = io.BytesIO()
    # In memory, so that no copy passes through a temporary folder.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        contents = book.add_worksheet(_CONTENTS)
        listed = []
        for number, (result, sentence, table) in enumerate(_tables(outgoing), 1):
            if obstacle := xlsx_obstacle(table.rows):
                raise InputError(f"The table '{table.title}' does not fit. {obstacle}")
            # The number keeps the names apart, however they are cut.
            name = _NOT_IN_SHEET_NAME.sub("", f"{number} {table.title or result}")
            sheet = book.add_worksheet(name[:_LONGEST_SHEET_NAME].strip())
            _write_table(book, sheet, table)
            listed.append((sheet.name, table.title, result, sentence))
        rows = pd.DataFrame(listed, columns=["Sheet", "Table", "Result", "Finding"])
        _write_table(book, contents, Table(_CONTENTS, rows))
    return file.getvalue()


def _tables(outgoing: Outgoing) -> Iterator[tuple[str, str, Table]]:
    for recipe, view in zip(outgoing.package.recipes, outgoing.views, strict=True):
        tables = report_tables(view)
        if view.facts:
            facts = facts_table(view.facts)
            facts.rows["Value"] = pd.Series(map(_as_number, facts.rows["Value"]), dtype=object)
            tables.append(facts)
        for table in tables:
            yield recipe.heading or recipe.title, view.headline, table


class _Rounded(float):
    """A key number, which a view holds only as it is written."""

    text: str


def _as_number(text: str) -> object:
    if not _NUMBER.fullmatch(text):
        return text
    number = _Rounded(text.replace(",", "").replace("%", "e-2"))
    number.text = text
    return number


def _write_table(book: Any, sheet: Any, table: Table) -> None:
    heading = book.add_format({"bold": True, "bottom": 1})
    number_heading = book.add_format({"bold": True, "bottom": 1, "align": "right"})
    writers = number_writers(table)
    styles: dict[str, Any] = {}
    sheet.freeze_panes(1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    columns = [(name, each) for name, each in table.rows.items() if not holds_histograms(each)]
    for column, (name, values) in enumerate(columns):
        sheet.write_string(0, column, str(name), number_heading if name in writers else heading)
        longest = len(str(name))
        cells = zip(values, writers.get(name, [None] * len(values)), strict=True)
        for row, (value, write) in enumerate(cells, 1):
            if pd.isna(value):
                continue
            text = value.text if isinstance(value, _Rounded) else cell_text(value, write)
            pattern = _number_format(text) if _is_number(value) else "@"
            if pattern not in styles:
                wraps = {"text_wrap": pattern == "@", "valign": "top"}
                styles[pattern] = book.add_format({"num_format": pattern} | wraps)
            if pattern == "@":  # never read as a formula, a link or a number
                sheet.write_string(row, column, text, styles[pattern])
            else:
                sheet.write_number(row, column, value, styles[pattern])
            longest = max(longest, len(text))
        sheet.set_column(column, column, min(60, max(10, longest + 3)))


def _is_number(value: Any) -> bool:
    if types.is_integer(value):
        return bool(abs(value) < _EXACT_WHOLE_NUMBERS)
    return types.is_float(value) and math.isfinite(value)


def _number_format(shown: str) -> str:
    """The format in which a spreadsheet shows the number as the page does."""
    match = _NUMBER.fullmatch(shown)
    if match is None:  # a p-value such as "< 0.0001"
        return "0.0E+00"
    decimals = re.sub(r"\d", "0", match["decimals"] or "")
    ending = "E+00" if match["power"] else match["percent"] or ""
    return f"{'#,##0' if ',' in shown else '0'}{decimals}{ending}"
