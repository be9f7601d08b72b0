"""A sheet of an Excel workbook as a grid."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.table.columns import listed
from dscore.table.reading.grid import Grid, build_grid, check_shape

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NO_CELLS = ("calcchain.xml", ".png", ".jpg", ".jpeg", ".emf", ".bin")
_BYTES_PER_CELL = 80  # a sheet is held as a full rectangle, however few of its cells are used
_CELL_ADDRESS = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]*>""")
_NO_ADDRESS = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\br=)")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,10})<""")
_FRONT_MATTER = re.compile(
    r"(cover|(table of )?contents|index|notes?|read ?me|about|info|meta ?data)([ _](sheet|page))?",
    re.IGNORECASE,
)


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def sheet_names(raw: bytes) -> list[str]:
    """The sheets that hold cells, hidden ones last. A file that is no workbook has none."""
    if not is_workbook(raw):
        return []
    with _opened(raw) as workbook:
        return _names(workbook)


def read_sheet(raw: bytes, sheet: str | int | None, decimal: str) -> tuple[Grid, str]:
    """The sheet's cells, with numbers written with the `decimal` mark, and the sheet's name."""
    with _opened(raw) as workbook:
        chosen = _first_table(workbook) if sheet is None else _named(workbook, sheet)
        if chosen.end is None:
            raise InputError(f"The sheet '{chosen.name}' is empty. Choose another sheet.")
        check_shape(chosen.end[0] + 1, chosen.end[1] + 1)
        rows = chosen.to_python(skip_empty_area=False, preserve_errors=True)
        _fill_merged(rows, chosen.merged_cell_ranges or [])
    columns = (
        pa.array([_as_text(row[position], decimal) for row in rows], pa.string())
        for position in range(len(rows[0]))
    )
    return build_grid(columns, len(rows[0]), {}), chosen.name


@contextmanager
def _opened(raw: bytes) -> Iterator[CalamineWorkbook]:
    if raw.startswith(_OLD_EXCEL):  # its size cannot be checked before it is parsed
        raise InputError(
            "This is an old xls workbook, or one with a password. "
            "Save a copy as xlsx or CSV, without a password."
        )
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(raw)))
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as workbook:
            yield workbook
    except InputError:
        raise
    except (
        *(CalamineError, zipfile.BadZipFile, zlib.error),
        *(EOFError, OSError, RuntimeError, ValueError, OverflowError),
    ) as error:
        raise InputError("The workbook is damaged or cut short. Save it again as xlsx.") from error


def _check_size(archive: zipfile.ZipFile) -> None:
    """A tiny file can unpack to gigabytes, name a far corner, or repeat one long text."""
    size = sum(member.file_size for member in archive.infolist())
    check_limit("unpacked_mb", size / MEGABYTE)
    parts = [name for name in archive.namelist() if name.lower().startswith("xl/")]
    if not any(name.lower() == "xl/workbook.xml" for name in parts):
        raise InputError("This is a zip archive, not an xlsx workbook. Unzip it, or save as xlsx.")
    lengths = [
        len(text)
        for name in parts
        if name.lower().endswith("sharedstrings.xml")
        for text in re.split(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>", archive.read(name))
    ]
    for name in parts:
        if name.lower().endswith(_NO_CELLS):
            continue
        height = width = repeated = 0
        for block in _blocks(archive, name):
            rows, columns = _extent(block)
            height, width = max(height, rows), max(width, columns)
            used = map(int, _SHARED_TEXT.findall(block))
            repeated += sum(lengths[index] for index in used if index < len(lengths))
            check_shape(height, width)
            check_limit("unpacked_mb", (height * width * _BYTES_PER_CELL + repeated) / MEGABYTE)


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column with a value. A cell need not give its address, so count too."""
    addresses = _CELL_ADDRESS.findall(xml)
    height = max(map(int, {row for _, row in addresses}), default=0)
    width = max(map(_column_number, {letters for letters, _ in addresses}), default=0)
    if not _NO_ADDRESS.search(xml):
        return height, width
    rows = re.split(rb"<(?:\w+:)?row\b", xml)
    numbered = max(map(int, re.findall(rb"""\br=["'](\d{1,10})["']""", xml)), default=0)
    longest = max(len(_NO_ADDRESS.findall(row)) for row in rows)
    return max(height, numbered, len(rows)), width + longest


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Overlapping a little, so that no cell falls between two blocks."""
    with archive.open(name) as part:
        tail = b""
        while block := part.read(4 * MEGABYTE):
            yield tail + block
            tail = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(letters.upper()[::-1]))


def _names(workbook: CalamineWorkbook) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets]


def _named(workbook: CalamineWorkbook, sheet: str | int) -> CalamineSheet:
    names = _names(workbook)
    if str(sheet) not in names and sheet not in range(len(names)):
        raise InputError(f"The workbook has no sheet {sheet!r}. It has {listed(names)}.")
    name = str(sheet) if str(sheet) in names else names[int(sheet)]
    return workbook.get_sheet_by_name(name, load_merged_cells=True)


def _first_table(workbook: CalamineWorkbook) -> CalamineSheet:
    """The first sheet that is not empty, a cover or a page of prose."""
    names = sorted(_names(workbook), key=lambda name: bool(_FRONT_MATTER.fullmatch(name.strip())))
    prose = None
    for name in names:
        sheet = _named(workbook, name)
        cells = [[cell for cell in row if cell != ""] for row in sheet.to_python(nrows=100)]
        if sum(len(row) > 1 or any(not isinstance(c, str) for c in row) for row in cells) > 1:
            return sheet
        prose = prose or (sheet if cells else None)
    if prose is None:
        raise InputError("The workbook is empty: no sheet has anything in it.")
    return prose


def _fill_merged(rows: list[list[Any]], ranges: list[tuple[Any, Any]]) -> None:
    """A label merged down over several rows belongs to each. A number must not be repeated."""
    for (top, left), (bottom, right) in ranges:
        if left == right and top < len(rows) and left < len(rows[0]):
            label = rows[top][left]
            if left == 0 or not isinstance(label, float | int):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = label


def _as_text(cell: object, decimal: str) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        whole = cell.is_integer() and abs(cell) < 1e15
        return str(int(cell)) if whole else repr(cell).replace(".", decimal)
    if isinstance(cell, datetime):
        return cell.isoformat(" ")
    return cell.value if isinstance(cell, CellError) else str(cell)
