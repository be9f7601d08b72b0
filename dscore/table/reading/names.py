"""One distinct name for each column, from one or more header rows."""

import re
import unicodedata
from collections import Counter

from dscore.table.reading.grid import Row

_RULE = re.compile(r"[-=_+]{3,}")
_FILLERS = ("Response", "Open-Ended Response")  # what surveys put under a question with no parts


def column_names(tiers: list[Row], main: int) -> list[str]:
    """The names in `tiers[main]`. The other rows complete those that are blank or repeated."""
    tiers = [[_tidy(cell) for cell in row] for row in tiers]
    names = tiers[main]
    counts = Counter(names)
    spread = _spread_over_groups(tiers)
    # With the first name in the row above, that row is half of the header and no mere banner.
    above = tiers[main - 1] if main else []
    two_rows = not names[0] and len(above) - above.count("") > 2 and above[0]
    completed = []
    for position, name in enumerate(names):
        heads_group = name and spread[main][position + 1 : position + 2] == [name]
        if name and counts[name] == 1 and not heads_group and not two_rows:
            completed.append(name)
            continue
        parts = [row[position] for row in spread[: main + 2]]
        parts = [part for part in parts if part == name or not _RULE.fullmatch(part)]
        parts = list(dict.fromkeys(filter(None, parts)))
        completed.append(" ".join([p for p in parts if p not in _FILLERS] or parts))
    return completed


def unique_names(names: list[str]) -> list[str]:
    """Blanks become "column 3", and a second "Male" becomes "Male (2)"."""
    taken, unique = set(names), []
    copies: Counter[str] = Counter()
    for position, given in enumerate(names, 1):
        name = stem = given or f"column {position}"
        copies[stem] += 1
        if copies[stem] > 1 or (not given and stem in taken):
            copies[stem] = max(2, copies[stem])
            while (name := f"{stem} ({copies[stem]})") in taken:
                copies[stem] += 1
        taken.add(name)
        unique.append(name)
    return unique


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).replace("\ufeff", "").split())


def _spread_over_groups(tiers: list[Row]) -> list[Row]:
    """A merged cell is saved as its text and then blanks. Repeat it over the names below it."""
    spread = [list(row) for row in tiers]
    for level, row in enumerate(spread[:-1]):
        for position in range(1, len(row)):
            new_group = any(upper[position] for upper in tiers[:level])
            has_name_below = any(lower[position] for lower in tiers[level + 1 :])
            if not row[position] and has_name_below and not new_group:
                row[position] = row[position - 1]
    return spread
