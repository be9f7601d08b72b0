"""Tables that other programs write in a dress of their own: Weka's ARFF, and R's printed frames.

Each becomes plain delimited text with the same line numbers.
"""

import re
from itertools import pairwise, zip_longest

from dscore.core.errors import InputError
from dscore.table.reading.lines import first_lines

_ARFF = re.compile(rb"(?:\s*%[^\r\n]*)*+\s*@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(rb"""(?im)^[ \t]*@attribute\s+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))""")
_SINGLY_QUOTED = re.compile(rb"(?m)(?:^|(?<=,))[ \t]*'((?:[^'\\\n]|\\.)*+)'")
# What a console or knitr adds: a prefix to each line, prompts, and remarks such as "# A tibble".
_CONSOLE = re.compile(r"^(?:## |#> )?(?:(?:>|# A tibble|# [ℹ…]| \[ reached).*)?")
_LONGEST_PRINTOUT = 5_000_000


def is_arff(text: bytes) -> bool:
    return bool(_ARFF.match(text))


def arff_as_csv(text: bytes) -> bytes:
    head, *rest = re.split(rb"(?im)^[ \t]*@data[ \t]*\r?$", text, maxsplit=1)
    names = [_quoted(b"".join(spellings)) for spellings in _ATTRIBUTE.findall(head)]
    if not rest or not names or re.search(rb"(?m)^\s{0,9}\{", rest[0]):
        raise InputError("This ARFF file is sparse or incomplete. Save it from Weka as CSV.")
    rows = re.sub(rb"(?m)^[ \t]*%.*|(?:^|(?<=,))[ \t]*\?(?=[ \t]*(?:,|\r?$))", b"", rest[0])
    rows = _SINGLY_QUOTED.sub(lambda cell: _quoted(re.sub(rb"\\(.)", rb"\1", cell[1])), rows)
    return b"\n" * head.count(b"\n") + b",".join(names) + rows


def _quoted(cell: bytes) -> bytes:
    return b'"%b"' % cell.replace(b'"', b'""')


def frame_as_tsv(text: bytes) -> bytes | None:
    """A printed frame: names above aligned columns, and row names that have none. Else None.

    R wraps a wide frame into blocks that repeat the row names, and those are joined again.
    """
    if len(text) > _LONGEST_PRINTOUT or b"\t" in text:
        return None
    top = (_CONSOLE.sub("", line) for line in first_lines(text))
    if not next(filter(str.strip, top), "").startswith(" "):
        return None
    lines = [_CONSOLE.sub("", line.decode()).rstrip() for line in text.splitlines()]
    used = [place for place, line in enumerate(lines) if line]
    if len(used) < 2:
        return None
    is_tibble = lines[used[1]].lstrip().startswith("<")
    del used[1 : 1 + is_tibble]  # its row of types
    heads = [
        at for at, place in enumerate(used) if lines[place][0] == " " and not (is_tibble and at)
    ]
    blocks: list[list[list[str]]] = []
    for start, stop in pairwise([*heads, len(used)]):
        block = [lines[place] for place in used[start:stop]]
        labels_end = max(len(row[0]) for row in blocks[0]) if blocks else 0
        aligned = is_tibble or len(set(map(len, block))) == 1
        if not aligned or not (rows := _cut_frame(block, labels_end)):
            return None
        blocks.append(rows)
    if len({tuple(row[0] for row in rows) for rows in blocks}) > 1:
        return None
    table = [b""] * len(lines)
    for place, *parts in zip(used, *blocks, strict=False):
        cells = [parts[0][0], *(cell for part in parts for cell in part[1:])]
        table[place] = b"\t".join(_quoted(cell.encode()) * (cell != "<NA>") for cell in cells)
    return b"\n".join(table)


def _cut_frame(lines: list[str], labels_end: int) -> list[list[str]] | None:
    """Each column ends at the first gutter after its name."""
    if len(lines) * max(map(len, lines)) > 2 * _LONGEST_PRINTOUT:
        return None
    ink = "".join("x" if "".join(at).strip() else " " for at in zip_longest(*lines, fillvalue=""))
    names = list(re.finditer(r"\S+", lines[0]))
    numbered = all(line.split()[0].isdigit() for line in lines[1:])
    gutter = ink.find(" ", ink.index("x")) if numbered else ink.rfind(" ", 0, names[0].start())
    ends = [0, labels_end or max(0, gutter), *(f"{ink} ".index(" ", name.end()) for name in names)]
    rows = [[line[start:stop].strip() for start, stop in pairwise(ends)] for line in lines]
    is_frame = len(rows) > 1 and all(map(all, rows[1:])) and ends[-1] == len(ink)
    return rows if is_frame and not rows[0][0] else None
