"""Separated text as a grid. Arrow parses; rows of unusual length are put back in their place."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dscore.errors import InputError
from dscore.limits import MEGABYTE
from dscore.table.reading.cells import Cells
from dscore.table.reading.grid import Grid, build_grid, check_shape
from dscore.table.reading.separators import (
    ALIGNED,
    NONE,
    SPACE,
    first_lines,
    split_lines,
    usual_width,
)
from dscore.table.reading.sources import line_at

_LONGEST_ROW = 4 * MEGABYTE
_ABSENT = "\x1f"  # stands in for the separator of a single column
_NOT_A_TABLE = re.compile(
    rb'\s*(?:<(?:!doctype|html|\?xml|table)\b|(?:\[\s*)?\{\s*"[^"\n]*"\s*:|%PDF-|\{\\rtf)', re.I
)


def read_delimited(text: bytes, separator: str) -> Grid:
    if _NOT_A_TABLE.match(text):
        raise InputError(
            "Line 1 starts a web page or a JSON, XML or PDF document, not a table. "
            "Export the data as CSV or xlsx."
        )
    text, mark = _with_single_mark(text, separator)
    text = _with_standard_quotes(text, mark)
    quoted = _quotes_enclose(text, mark)
    width = usual_width(split_lines(first_lines(text), mark))
    check_shape(line_at(text, len(text) - 1), width)
    columns, uneven = _parse(text, mark, width, quoted)
    short = {row.number - 1: row.actual_columns for row in uneven if row.actual_columns < width}
    return build_grid(_in_file_order(columns, uneven, mark, quoted), width, short)


def _with_single_mark(text: bytes, separator: str) -> tuple[bytes, str]:
    """Arrow splits at one character, so a run of spaces must become one."""
    if separator == NONE:
        return text, _ABSENT
    if separator == ALIGNED:
        return re.sub(rb" {2,}", b"\t", re.sub(rb"(?<![^\r\n]) +", b"", text)), "\t"
    if separator == SPACE:
        text = text.replace(b"\t", b" ")
        while b"  " in text:
            text = text.replace(b"  ", b" ")
        for end in (b"\n", b"\r"):
            text = text.replace(end + b" ", end).replace(b" " + end, end)
        text = re.sub(rb"(?m)^# ", b"#", text.strip(b" ")) if b"# " in text else text.strip(b" ")
    return text, separator


def _with_standard_quotes(text: bytes, mark: str) -> bytes:
    r"""Accept two habits of other programs: \" for a quote, and a space before a quoted cell."""
    start, escaped = text[:MEGABYTE], re.escape(mark.encode())
    if re.search(rb'\\"[^"\r\n' + escaped + rb"]", start):
        text = text.replace(b'\\"', b'""')
    if mark != SPACE and mark.encode() + b' "' in re.sub(rb'(?<=")[^"]*"', b"", start[:10_000]):
        quoted_cell = rb"(?<![^\r\n" + escaped + rb']) *("[^"]*(?:""[^"]*)*")'
        text = re.sub(quoted_cell, rb"\1", text)
    return text


def _quotes_enclose(text: bytes, mark: str) -> bool:
    """Whether quotes enclose cells. One left open would silently swallow the rows after it."""
    if b'"' not in text:
        return True
    ends = rf"\x{ord(mark):02x}\r\n"
    enclosed = r'"[^"]*(?:""[^"]*)*" *'
    partly_enclosed = rf'"[^"\r\n]*(?:""[^"\r\n]*)*"[^"{ends}][^{ends}]*'
    cell = f'(?:{enclosed}|{partly_enclosed}|[^"{ends}][^{ends}]*|)'
    offsets = pa.py_buffer(np.array([0, len(text)], dtype=np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(text)])
    if pc.match_substring_regex(whole, rf"\A(?:{cell}[{ends}])*{cell}\z")[0].as_py():
        return True
    if mark in ("\t", _ABSENT):  # such files are often written with no quoting at all
        return False
    sound = re.match(f"(?:{cell}[{ends}])*+".encode(), text)
    raise InputError(
        f"Line {line_at(text, sound.end() if sound else 0):,} opens a quote that is not closed. "
        "Close or remove it; if the file was cut short, fetch it again."
    )


def _parse(text: bytes, mark: str, width: int, quoted: bool) -> tuple[list[Cells], list[Any]]:
    """The rows with `width` cells as columns of text, and the other rows as Arrow saw them."""
    uneven: list[Any] = []

    def keep(row: Any) -> str:
        uneven.append(row)
        return "skip"

    names = [str(position) for position in range(width)]
    try:
        table = csv.read_csv(
            pa.BufferReader(text or b"\n"),
            # On one thread, Arrow knows the number of each uneven row.
            csv.ReadOptions(column_names=names, use_threads=False, block_size=_LONGEST_ROW),
            csv.ParseOptions(
                delimiter=mark,
                quote_char='"' if quoted else False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=keep,
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid as error:
        raise InputError(
            f"A row is longer than {_LONGEST_ROW // MEGABYTE} MB, so this is not a table. "
            "Check the file's line ends and quotes."
        ) from error
    return table.columns, uneven


def _in_file_order(
    columns: list[Cells], uneven: list[Any], mark: str, quoted: bool
) -> Iterator[Cells]:
    """Each column with the uneven rows padded and put back. Empties `columns`, to save memory."""
    even = len(columns[0])
    width = max([len(columns), *(row.actual_columns for row in uneven)])
    check_shape(even + len(uneven), width)
    if not uneven:
        yield from (columns.pop(0) for _ in range(width))
        return
    padded = "".join(f"{row.text}{mark * (width - row.actual_columns)}\n" for row in uneven)
    is_uneven = np.zeros(even + len(uneven), dtype=bool)
    is_uneven[[row.number - 1 for row in uneven]] = True
    order = np.where(is_uneven, even + np.cumsum(is_uneven), np.cumsum(~is_uneven)) - 1
    # Arrow drops a byte-order mark at the very start, so the padded rows follow a blank one.
    for extra in _parse(f"\n{padded}".encode(), mark, width, quoted)[0]:
        usual = columns.pop(0).chunks if columns else [pa.repeat("", even)]
        yield pa.chunked_array(usual + extra[1:].chunks, pa.string()).take(order)
