"""The first lines of a text file, split into cells."""

import csv
import re
from collections import Counter

from dscore.core.errors import InputError

NONE, SPACE, ALIGNED = "none", " ", "  "

_SAMPLE_BYTES, _SAMPLE_LINES, _LONGEST_LINE = 1_000_000, 600, 100_000


def check_separator(separator: str) -> None:
    single = isinstance(separator, str) and len(separator) == 1 and separator.isascii()
    if separator not in (NONE, ALIGNED) and (not single or separator in '"\r\n\0'):
        raise InputError(
            f"separator must be one character, two spaces or 'none', not {separator!r}."
        )


def first_lines(text: bytes) -> list[str]:
    lines = text[:_SAMPLE_BYTES].splitlines()[:_SAMPLE_LINES]
    return [line[:_LONGEST_LINE].decode(errors="ignore") for line in lines if line.strip()]


def split_lines(lines: list[str], separator: str) -> list[list[str]]:
    if separator == SPACE:
        lines = [" ".join(line.removeprefix("#").split()) for line in lines]
    if separator == ALIGNED:
        lines, separator = [re.sub(" {2,}", "\t", line.strip()) for line in lines], "\t"
    try:
        return list(
            csv.reader(
                lines,
                delimiter=separator,
                skipinitialspace=separator != SPACE,
                strict=separator == "\t",
            )
        )
    except csv.Error:  # a quote that is never closed, which is reported later with its line
        return [line.split(separator) for line in lines]


def usual_width(rows: list[list[str]]) -> int:
    """The width that holds the most cells, so that many short notes do not outvote the table."""
    counts = Counter(len(row) for row in rows if row)
    return max(counts, key=lambda width: (counts[width] * (width - 1), width), default=1)
