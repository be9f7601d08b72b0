"""Prose above a table that spaces separate. Its own spaces must not cut it into cells."""

import re
from itertools import groupby

from dscore.table.reading.cells import cell_type

_SAMPLE_BYTES, _SAMPLE_LINES = 100_000, 600
_FEWEST_LINES = 5  # shorter prose does not outweigh the table
_LONG_RUN = 10  # so many rows in the prose are a table of their own
_LABEL = re.compile(rb"^\s*[A-Za-z]+:")


def split_off_prose(text: bytes) -> tuple[bytes, bytes] | None:
    """The prose, with each line as one quoted cell, and the table below it; or else None."""
    lines = text[:_SAMPLE_BYTES].splitlines(keepends=True)[:_SAMPLE_LINES]
    words = {at: line.split() for at, line in enumerate(lines) if line.strip()}
    runs = [list(run) for width, run in groupby(words, lambda at: _row_width(words[at])) if width]
    body = max(runs, key=len, default=[0])
    above = [at for at in words if at < body[0]]
    earlier = [len(run) for run in runs if run[0] < body[0]]
    if len(body) < 3 or len(above) <= _FEWEST_LINES or _row_width(words[above[-1]]):
        return None
    width = len(words[body[0]])
    like_rows = sum(len(words[at]) == width for at in above)
    if max(earlier, default=0) >= _LONG_RUN or 2 * max(like_rows, sum(earlier)) > len(above):
        return None
    top = above[-1]
    while top - 1 in words and len(words[top - 1]) == width:  # names above their units
        top -= 1
    table = text[sum(map(len, lines[:top])) :]
    if len(words[top]) == width + 1:  # as in "Data:  y  x"
        table = _LABEL.sub(b"", table, count=1)
    return b"".join(b'"%b"\n' % line.strip().replace(b'"', b'""') for line in lines[:top]), table


def _row_width(words: list[bytes]) -> int:
    """How many cells the line has if it is a row with numbers in half of them, and else 0."""
    if len(words) < 2:
        return 0
    types = [cell_type(word.decode(errors="ignore")) for word in words[:6]]
    return len(words) if "number" in types and 2 * types.count("text") <= len(types) else 0
