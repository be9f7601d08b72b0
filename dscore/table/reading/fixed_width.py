"""Text whose columns line up, where only its position shows that a cell is blank."""

import re
from itertools import zip_longest

from dscore.table.reading.lines import first_lines, split_lines, usual_width

_MOST_CHARACTERS = 20_000_000
_QUOTED_LINES = re.compile(rb'(?:"(?:[^"\n]|"")*+"\n)+')  # titles, which are one cell each


def cut_at_gutters(text: bytes, separator: str) -> bytes | None:
    """With tabs between the columns, if some rows are short and all of them line up."""
    prose = found[0] if (found := _QUOTED_LINES.match(text)) else b""
    text = text[len(prose) :]
    rows = split_lines(first_lines(text), separator)
    width = usual_width(rows)
    if all(len(row) >= width for row in rows[1:]) or b"\t" in text or len(text) > _MOST_CHARACTERS:
        return None
    lines = [line.decode() for line in text.splitlines()]
    if len(lines) * max(map(len, lines)) > _MOST_CHARACTERS:
        return None
    occupied = "".join(
        "x" if "".join(at).strip() else " " for at in zip_longest(*lines, fillvalue="")
    )
    spans = [slice(*found.span()) for found in re.finditer("x+", occupied)]
    # With single spaces, rows of one-digit numbers line up whichever cell is missing.
    if len(spans) != width or not any("  " in line for line in lines):
        return None
    cut = "".join("\t".join(line[span] for span in spans) + "\n" for line in lines)
    return prose + cut.encode()
