"""Quotes around cells. Arrow accepts one that is never closed, and swallows the rows after it."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.errors import InputError
from dscore.limits import MEGABYTE
from dscore.table.reading.sources import line_at


def with_standard_quotes(text: bytes, mark: str) -> bytes:
    r"""Accept two habits of other programs: \" for a quote, and a space before a quoted cell."""
    start, escaped = text[:MEGABYTE], re.escape(mark.encode())
    if re.search(rb'\\"[^"\r\n' + escaped + rb"]", start):
        text = text.replace(b'\\"', b'""')
    if mark != " " and mark.encode() + b' "' in re.sub(rb'(?<=")[^"]*"', b"", start[:10_000]):
        quoted_cell = rb"(?<![^\r\n" + escaped + rb']) *("[^"]*(?:""[^"]*)*")'
        text = re.sub(quoted_cell, rb"\1", text)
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
