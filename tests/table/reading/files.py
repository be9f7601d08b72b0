"""Small files for the reader's tests."""

import io
import zipfile

import openpyxl
import pandas as pd

import dscore


def read(text, **options):
    """In `text`, " / " ends a line."""
    return dscore.read_file(text.replace(" / ", "\n").encode(), **options)


def cells(table):
    """The names, then each row, with None for a blank."""
    rows = table.astype(object).to_numpy().tolist()
    return [list(table.columns), *([None if pd.isna(c) else c for c in row] for row in rows)]


def read_column(*texts, separator="\t", name="x", **options):
    rows = [f'row {index}{separator}"{text}"' for index, text in enumerate(texts)]
    return dscore.read_file("\n".join([f"label{separator}{name}", *rows]).encode(), **options)


def values(reading):
    return [row[-1] for row in cells(reading.table)[1:]]


def reasons(reading):
    return {rows.reason: rows.count for rows in reading.set_aside}


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for span in merged:
            sheet.merge_cells(span)
    book.save(content := io.BytesIO())
    return repacked(content.getvalue(), {"docProps/core.xml": "<coreProperties/>"})


def repacked(content, parts):
    """A zip with these parts replaced and no timestamps, so that its bytes never vary."""
    source, packed = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in ({name: source.read(name) for name in source.namelist()} | parts).items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def ods_cell(kind, value, attributes=""):
    name = {"string": "string-value", "time": "time-value"}.get(kind, "value")
    return f'<table:table-cell office:value-type="{kind}" office:{name}="{value}" {attributes}/>'


def ods(columns, *rows, attributes=None):
    """An ODS workbook with one sheet, from its XML. `attributes` are by the position of a row."""
    body = "".join(
        f"<table:table-row {(attributes or {}).get(index, '')}>{row}</table:table-row>"
        for index, row in enumerate(rows)
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<a><table:table table:name="data">{columns}{body}</table:table></a>',
    }
    return repacked(b"PK\x05\x06" + bytes(18), parts)
