"""Every table of a report's results on a sheet of its own, in full and shown as on the page."""

import io
import math
import re
from collections.abc import Iterator
from functools import cache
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
        tables = report_tables(view) + [facts_table(view.facts)] * bool(view.facts)
        for table in tables:
            yield recipe.heading or recipe.title, view.headline, table


def _write_table(book: Any, sheet: Any, table: Table) -> None:
    style = cache(lambda **look: book.add_format(look))
    writers = number_writers(table)
    sheet.freeze_panes(1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    columns = [(name, each) for name, each in table.rows.items() if not holds_histograms(each)]
    for column, (name, values) in enumerate(columns):
        is_written = name in table.written
        # The indent parts text from the numbers on its left.
        side = {"align": "right"} if name in writers or is_written else {"indent": 1}
        sheet.write_string(0, column, str(name), style(bold=True, bottom=1, **side))
        longest = len(str(name))
        cells = zip(values, writers.get(name, [None] * len(values)), strict=True)
        for row, (value, write) in enumerate(cells, 1):
            text = "" if pd.isna(value) else cell_text(value, write)
            if is_written and _NUMBER.fullmatch(text):
                value = float(text.replace(",", "").replace("%", "e-2"))
            if _is_number(value):
                sheet.write_number(row, column, value, style(num_format=_number_format(text)))
            elif text:  # never read as a formula, a link or a number
                sheet.write_string(row, column, text, style(**side))
            longest = max(longest, len(text))
        sheet.set_column(column, column, min(120, max(10, longest + 4)))


def _is_number(value: Any) -> bool:
    if types.is_integer(value):
        return abs(int(value)) < _EXACT_WHOLE_NUMBERS
    return types.is_float(value) and math.isfinite(value)


def _number_format(shown: str) -> str:
    """The format in which a spreadsheet shows the number as the page does."""
    match = _NUMBER.fullmatch(shown)
    if match is None:  # a p-value such as "< 0.0001"
        return "0.0E+00"
    decimals = re.sub(r"\d", "0", match["decimals"] or "")
    ending = "E+00" if match["power"] else match["percent"] or ""
    return f"{'#,##0' if ',' in shown else '0'}{decimals}{ending}"
