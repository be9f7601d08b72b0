"""What calamine does not tell of a sheet: percent formats, hidden cells, formulas with no result.

Each reader takes the file, the sheet's name, and the height and width that hold its values.
"""

import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import IO
from xml.etree import ElementTree
from xml.parsers import expat

from dscore.table.reading.parsers.xlsx_size import blocks, column_number

Place = tuple[int, int]  # a row and a column, from 0
Span = tuple[Place, Place]
Attributes = dict[str, str]

_TRUE = ("1", "true")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')  # a % in one of these multiplies nothing
_HIDDEN_OR_FORMULA = re.compile(rb"""hidden=["'][1t]|<f[\s>/]|:f[\s>/]""")


@dataclass
class Formatting:
    percents: list[Place] = field(default_factory=list)
    uncalculated: list[Place] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[Span] = field(default_factory=list)  # of ODS only


def _of_xls(raw: bytes, name: str, height: int, width: int) -> Formatting:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=raw, formatting_info=True, on_demand=True, ignore_workbook_corruption=True
    )
    sheet = book.sheet_by_name(name)
    codes = {key for key, code in book.format_map.items() if _is_percent(code.format_str or "")}
    styles = {index for index, style in enumerate(book.xf_list) if style.format_key in codes}
    places = product(range(min(height, sheet.nrows)), range(min(width, sheet.ncols)))
    return Formatting(
        percents=[place for place in places if sheet.cell_xf_index(*place) in styles],
        hidden_rows={index for index, row in sheet.rowinfo_map.items() if row.hidden},
        hidden_columns={index for index, column in sheet.colinfo_map.items() if column.hidden},
    )


def _of_xlsx(raw: bytes, name: str, height: int, width: int) -> Formatting:
    archive = zipfile.ZipFile(io.BytesIO(raw))
    parts = {part.lower().replace("\\", "/"): part for part in archive.namelist()}

    def tree(part: str) -> ElementTree.Element:
        return ElementTree.fromstring(
            archive.read(parts[part]).strip() if part in parts else "<a/>"
        )

    book = tree("xl/workbook.xml")
    entry = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == name)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    targets = {rel.get("Id"): rel.get("Target", "") for rel in tree("xl/_rels/workbook.xml.rels")}
    part = parts["xl/" + targets[link].lower().removeprefix("/").removeprefix("xl/")]
    sheet = _XlsxSheet(_percent_styles(tree("xl/styles.xml")), width)
    if sheet.percent_styles or any(map(_HIDDEN_OR_FORMULA.search, blocks(archive, part))):
        _walk(archive.open(part), sheet.start, sheet.text)
    # A program that cannot calculate stores nothing, or else 0 and a request to calculate.
    stale = any(c.get("fullCalcOnLoad") in _TRUE for c in book.iterfind("{*}calcPr"))
    placeholders = ("", "0") if stale and set(sheet.results.values()) <= {"", "0"} else ("",)
    sheet.found.uncalculated = [at for at, text in sheet.results.items() if text in placeholders]
    return sheet.found


def _percent_styles(styles: ElementTree.Element) -> set[str]:
    custom = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN_FORMATS | {c.get("numFmtId", ""): c.get("formatCode", "") for c in custom}
    used = (codes.get(xf.get("numFmtId", ""), "") for xf in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, code in enumerate(used) if _is_percent(code)}


def _is_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


class _XlsxSheet:
    def __init__(self, percent_styles: set[str], width: int) -> None:
        self.percent_styles, self.width = percent_styles, width
        self.found = Formatting()
        self.results: dict[Place, str] = {}  # what each formula has stored
        self.row = self.column = -1
        self.tag, self.is_text = "", False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self.column = column_number(letters.encode()) - 1 if letters else self.column + 1
            self.is_text = attributes.get("t") in ("str", "inlineStr")
            if attributes.get("s", "0") in self.percent_styles:
                self.found.percents.append((self.row, self.column))
        elif tag == "f" and not self.is_text and self.column >= 0:  # "" is a result, for text
            self.results[self.row, self.column] = ""
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if attributes.get("hidden") in _TRUE:
                self.found.hidden_rows.add(self.row)
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            last = min(int(attributes["max"]), self.width)
            self.found.hidden_columns.update(range(int(attributes["min"]) - 1, last))
        elif tag == "extLst":  # rules for validation and colour have formulas too
            self.column = -1

    def text(self, text: str) -> None:
        if self.tag == "v" and (self.row, self.column) in self.results:
            self.results[self.row, self.column] += text.strip()


def _of_ods(raw: bytes, name: str, height: int, width: int) -> Formatting:
    sheet = _OdsSheet(name, height, width)
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        _walk(archive.open("content.xml"), sheet.start)
    return sheet.found


class _OdsSheet:
    """A row, a column or a cell can stand for a run of like ones, so each has a range."""

    def __init__(self, name: str, height: int, width: int) -> None:
        self.name, self.height, self.width = name, height, width
        self.found = Formatting()
        self.inside = False
        self.rows = self.columns = range(0)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self.inside = attributes.get("table:name") == self.name
        if not self.inside:
            return
        hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag == "table-row":
            repeats = attributes.get("table:number-rows-repeated", 1)
            self.rows, self.columns = _next_run(self.rows, int(repeats), self.height), range(0)
            self.found.hidden_rows.update(self.rows if hidden else [])
        elif tag in ("table-column", "table-cell", "covered-table-cell"):
            repeats = attributes.get("table:number-columns-repeated", 1)
            self.columns = _next_run(self.columns, int(repeats), self.width)
            self.found.hidden_columns.update(self.columns if hidden else [])
            self._note_cell(attributes)

    def _note_cell(self, attributes: Attributes) -> None:
        if attributes.get("office:value-type") == "percentage":
            self.found.percents += product(self.rows, self.columns)
        if "table:formula" in attributes and "office:value-type" not in attributes:
            self.found.uncalculated.append((self.rows.start, self.columns.start))
        if (down := int(attributes.get("table:number-rows-spanned", 1))) > 1:
            across = int(attributes.get("table:number-columns-spanned", 1))
            top, left = self.rows.start, self.columns.start
            self.found.merged.append(((top, left), (top + down - 1, left + across - 1)))


def _next_run(previous: range, length: int, end: int) -> range:
    return range(previous.stop, min(previous.stop + length, end))


def _walk(
    xml: IO[bytes],
    start: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
) -> None:
    """Stream through the XML, since a tree of a large sheet would take gigabytes."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    parser.CharacterDataHandler = text
    parser.ParseFile(xml)


_READERS = {"xlsx": _of_xlsx, "xls": _of_xls, "ods": _of_ods}


def read_formatting(raw: bytes, kind: str, name: str, height: int, width: int) -> Formatting | None:
    """None if that fails: these parsers are stricter than calamine, which has read the values."""
    try:
        return _READERS[kind](raw, name, height, width)
    except (MemoryError, ImportError):
        raise
    except Exception:
        return None
