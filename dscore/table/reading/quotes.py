"""Quotes around cells. Arrow accepts one that is never closed, and swallows the rows after it."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE
from dscore.table.reading.cells import cell_type
from dscore.table.reading.lines import first_lines, split_lines
from dscore.table.reading.sources import line_at

_WRAPPED_ROW = re.compile(rb'(?<![^\r\n])"((?:[^"\r\n]|"")*+)"(?![^\r\n])')


def with_rows_unwrapped(text: bytes) -> bytes:
    """A spreadsheet that opened a file with the wrong separator saves each row as one cell."""
    lines = first_lines(text)
    found = [_WRAPPED_ROW.fullmatch(line.encode()) for line in lines]
    wrapped = [_inside(row).decode() for row in found if row]
    bare = [line for line, row in zip(lines, found, strict=True) if not row]
    if not wrapped or len(lines) < 2:
        return text
    for mark in "\t;,":
        rows = split_lines(wrapped + bare, mark)
        if len(rows[0]) < 2 or len(set(map(len, rows))) > 1:
            continue
        # Quoted titles and notes have no values, and a quoted "1,5" is one value.
        cells = [cell for row in rows[: len(wrapped)] for cell in row]
        has_values = any(cell_type(cell) in ("number", "date") for cell in cells)
        is_prose = all(f"{mark} " in line and '"' not in line for line in wrapped)
        is_value = all(cell_type(line) != "text" for line in wrapped)
        if (has_values or not bare) and not is_prose and not is_value:
            return _WRAPPED_ROW.sub(_inside, text)
    return text


def _inside(row: re.Match[bytes]) -> bytes:
    return row[1].replace(b'""', b'"')


def with_standard_quotes(text: bytes, mark: str) -> bytes:
    r"""Accept other programs' habits: \" for a quote, a space before a quote, single quotes."""
    start, escaped = text[:MEGABYTE], re.escape(mark.encode())
    if re.search(rb'\\"[^"\r\n' + escaped + rb"]", start):
        text = text.replace(b'\\"', b'""')
    if mark != " " and mark.encode() + b' "' in re.sub(rb'(?<=")[^"]*"', b"", start[:10_000]):
        quoted_cell = rb"(?<![^\r\n" + escaped + rb']) *("[^"]*(?:""[^"]*)*")'
        text = re.sub(quoted_cell, rb"\1", text)
    single = rb"""'((?:[^'"\r\n]|'')*+)'"""
    if re.match(single + escaped + single, start) and b'"' not in text:
        quoted_cell = rb"(?<![^\r\n%b])%b(?![^\r\n%b])" % (escaped, single, escaped)
        text = re.sub(quoted_cell, lambda cell: b'"%b"' % cell[1].replace(b"''", b"'"), text)
    return text


def quotes_close(text: bytes, span: slice, mark: str) -> bool:
    """Whether every cell that opens a quote within `span`, which starts a row, closes it there."""
    if text.find(b'"', span.start, span.stop) < 0:
        return True
    offsets = pa.py_buffer(np.array([span.start, span.stop], dtype=np.int64))
    lines = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(text)])
    cell, end = _grammar(mark)
    return bool(pc.match_substring_regex(lines, rf"\A(?:{cell}{end})*{cell}\z")[0].as_py())


def open_quote_error(text: bytes, mark: str) -> InputError:
    cell, end = _grammar(mark)
    sound = re.match(f"(?:{cell}{end})*+".encode(), text)
    return InputError(
        f"Line {line_at(text, sound.end() if sound else 0):,} opens a quote that is not closed. "
        "Close or remove it; if the file was cut short, fetch it again."
    )


def _grammar(mark: str) -> tuple[str, str]:
    ends = rf"\x{ord(mark):02x}\r\n"
    enclosed = r'"[^"]*(?:""[^"]*)*" *'
    partly_enclosed = rf'"[^"\r\n]*(?:""[^"\r\n]*)*"[^"{ends}][^{ends}]*'
    return f'(?:{enclosed}|{partly_enclosed}|[^"{ends}][^{ends}]*|)', f"[{ends}]"
