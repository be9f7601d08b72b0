"""Which character separates the cells: the one whose reading of the first lines costs least."""

import math
import re

from dscore.table.inference.guess import Guess
from dscore.table.inference.layout.costs import POINTS
from dscore.table.inference.layout.features import Features
from dscore.table.reading.cells import cell_type, sample_positions
from dscore.table.reading.lines import ALIGNED, NONE, SPACE, first_lines, split_lines, usual_width

_SEPARATORS = ["\t", ";", ",", "|", SPACE, ALIGNED]  # of two that cost the same, the earlier wins
_DECLARED = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_ONE_COLUMN = 15  # the cost of no separator
_COSTS = {
    "split rows": -6,  # their share
    "even rows": -6,  # the share that have the usual number of cells
    "whole values": -6,  # the share of characters that end up in numbers and dates
    "spaces": 14,  # prose has them too, so they yield to any other mark
    "cuts names": 10,  # wider gaps give the same columns, and fit more of the lines
    "no table": 40,  # too few rows split, or too unevenly
    "inside values": 40,  # "1,5", "Day 1" or "Lee, Ann" in a single column
    "padding": 40,  # tabs that only line up what spaces separate
}


def guess_separator(text: bytes) -> Guess[str]:
    if declared := _DECLARED.match(text):
        return Guess(declared[1].decode(), "the first line declares it", math.inf)
    lines = first_lines(text)
    costs: dict[str, float] = {NONE: _ONE_COLUMN}
    for separator in _SEPARATORS:
        if found := _features(lines, separator):
            costs[separator] = sum(_COSTS[name] * amount for name, amount in found.items())
    best, *others = sorted(costs, key=costs.__getitem__)
    margin = (costs[others[0]] - costs[best]) / POINTS if others else math.inf
    return Guess(best, "it splits the first lines most evenly into whole values", margin)


def _features(lines: list[str], separator: str) -> Features:
    is_used = any(separator in line.replace("\t", "\t ") for line in lines)
    rows = split_lines(lines, separator) if is_used else []
    if (width := usual_width(rows)) < 2:
        return {}
    even = [row for row in rows if len(row) == width]
    split = sum(len(row) > 1 for row in rows) / len(rows)
    cells = [cell.strip() for at in sample_positions(len(even), 40) for cell in even[at][:30]]
    values = sum(map(len, filter(_is_value, cells))) / max(1, sum(map(len, cells)))
    if spaces := separator in (SPACE, ALIGNED):
        quoted = all(line.lstrip().startswith('"') for line in lines)
        all_even = len(even) == len(rows) > 2 and (width > 2 or separator == ALIGNED)
        is_table = quoted or all_even or (values > 0.1 and len(even) >= max(2, len(rows) / 4))
    else:
        rare_mark = separator != "," and min(width, len(even)) > 2
        is_table = split >= 0.6 or rare_mark or (len(even) > 1 and values > 0.2)
    is_punctuation = separator == "," and width == 2 and all(", " in line for line in lines[1:])
    one_value = (len(rows[0]) == 1 and not values) or cell_type(lines[-1]) == "date"
    return {
        "split rows": split,
        "even rows": len(even) / len(rows),
        "whole values": values,
        "spaces": spaces,
        "cuts names": separator == SPACE
        and sum(len(row) == width for row in split_lines(lines, ALIGNED)) > len(even),
        "no table": not is_table,
        "inside values": (is_punctuation and one_value) or _cuts_values(rows, even, separator),
        "padding": separator == "\t" and _tabs_are_padding(lines),
    }


def _is_value(cell: str) -> bool:
    return cell_type(cell) in ("number", "date")


def _cuts_values(rows: list[list[str]], even: list[list[str]], separator: str) -> bool:
    if separator not in (",", SPACE):
        return False
    whole = all(_is_value(separator.join(row)) for row in even[1:][-20:])
    if separator == SPACE and whole and len(even) > 1:
        return len(rows[0]) != len(even[0]) or cell_type(" ".join(even[-1])) == "date"
    # Under a lone name, the first row that splits would have to be the header.
    labelled = separator == SPACE and len({tuple(map(cell_type, row)) for row in even}) == 1
    labelled = labelled and len(even[0]) == 2 and cell_type(even[0][0]) == "text"
    first = next(row for row in rows if len(row) > 1)
    return len(rows[0]) == 1 and (labelled or (whole and _is_value(separator.join(first))))


def _tabs_are_padding(lines: list[str]) -> bool:
    """Whether any white space gives even rows, where tabs leave numbers joined or rows uneven."""
    joined = sum(bool(re.search(r"\d {2,}-?\d", line)) for line in lines) > len(lines) / 2
    uneven = len({line.strip().count("\t") for line in lines[1:]}) > 1
    suspect = joined or (uneven and not any(" " in line or '"' in line for line in lines))
    return suspect and len(set(map(len, split_lines(lines, SPACE)))) == 1
