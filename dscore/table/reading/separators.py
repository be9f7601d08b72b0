"""Which character separates the cells."""

import csv
import re
from collections import Counter

from dscore.core.errors import InputError
from dscore.table.reading.cells import cell_type, sample_positions

NONE, SPACE, ALIGNED = "none", " ", "  "
SEPARATORS = ["\t", ";", ",", "|", SPACE, ALIGNED]  # of two that fit equally, the earlier wins

_DECLARED = re.compile(rb'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE_BYTES, _SAMPLE_LINES, _LONGEST_LINE = 1_000_000, 600, 100_000


def check_separator(separator: str) -> None:
    single = isinstance(separator, str) and len(separator) == 1 and separator.isascii()
    if separator not in (NONE, ALIGNED) and (not single or separator in '"\r\n\0'):
        raise InputError(
            f"separator must be one character, two spaces or 'none', not {separator!r}."
        )


def find_separator(text: bytes) -> str:
    """The one that a `sep=` line declares, or else the one that best makes a table."""
    if (declared := _DECLARED.match(text)) and declared[1] not in b'"':
        return declared[1].decode()
    lines = first_lines(text)
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    if best == SPACE and scores[ALIGNED] and _names_have_spaces(lines):
        return ALIGNED
    if best == "\t" and _tabs_are_padding(lines):
        return SPACE
    return best if scores[best] else NONE


def _tabs_are_padding(lines: list[str]) -> bool:
    """Whether any white space gives even rows, where tabs leave numbers joined or rows uneven."""
    if len(set(map(len, split_lines(lines, SPACE)))) > 1:
        return False
    joined = sum(bool(re.search(r"\d {2,}-?\d", line)) for line in lines) > len(lines) / 2
    uneven = len({line.strip().count("\t") for line in lines[1:]}) > 1
    return joined or (uneven and not any(" " in line or '"' in line for line in lines))


def _names_have_spaces(lines: list[str]) -> bool:
    """Whether wide gaps give the same columns as single spaces, and fit more of the lines."""
    narrow, wide = split_lines(lines, SPACE), split_lines(lines, ALIGNED)
    width = usual_width(narrow)
    return sum(len(row) == width for row in wide) > sum(len(row) == width for row in narrow)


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


def _score(lines: list[str], separator: str) -> float:
    """A separator splits every row, into equally many cells, which are whole values."""
    if not any(separator in line for line in lines):
        return 0
    rows = split_lines(lines, separator)
    width = usual_width(rows)
    regular = [row for row in rows if len(row) == width]
    if width < 2 or _cuts_one_column(rows, regular, separator):
        return 0
    split = sum(len(row) > 1 for row in rows) / len(rows)
    values = _share_in_values(regular)
    is_punctuation = separator == "," and all(", " in line for line in lines[1:])
    one_value = (len(rows[0]) == 1 and not values) or cell_type(lines[-1]) == "date"
    if is_punctuation and width == 2 and one_value:
        return 0  # "Lee, Ann" under a lone name, or "May 5, 2024"
    score = split + len(regular) / len(rows) + values
    if separator in (SPACE, ALIGNED):
        # Prose has spaces too, so they need values between them, and yield to any other mark.
        quoted = all(line.lstrip().startswith('"') for line in lines)
        even = len(regular) == len(rows) > 2 and (width > 2 or separator == ALIGNED)
        tabular = quoted or even or (values > 0.1 and len(regular) >= max(2, len(rows) / 4))
        return score / 3 if tabular else 0
    return score if split >= 0.6 or (len(regular) > 1 and values > 0.2) else 0


def _share_in_values(rows: list[list[str]]) -> float:
    """The share of characters that are in numbers and dates."""
    cells = [cell.strip() for index in sample_positions(len(rows), 40) for cell in rows[index][:30]]
    inside = sum(len(cell) for cell in cells if cell_type(cell) in ("number", "date"))
    return inside / max(1, sum(map(len, cells)))


def _cuts_one_column(rows: list[list[str]], regular: list[list[str]], separator: str) -> bool:
    """Whether the mark lies inside the values of a single column: "1,5" or "Day 1"."""
    if separator not in (",", SPACE):
        return False
    whole = all(cell_type(separator.join(row)) in ("number", "date") for row in regular[1:][-20:])
    if separator == SPACE and whole and len(regular) > 1:
        return len(rows[0]) != len(regular[0]) or cell_type(" ".join(regular[-1])) == "date"
    if len(rows[0]) > 1:
        return False
    # Under a lone name, the first row that splits would have to be the header.
    first = next(row for row in rows if len(row) > 1)
    if whole and cell_type(separator.join(first)) in ("number", "date"):
        return True
    labelled = all(cell_type(row[0]) == "text" for row in regular) and len(regular[0]) == 2
    return labelled and separator == SPACE and len({cell_type(row[1]) for row in regular}) == 1
