"""What can be said of one row, next to the columns that it stands in."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dscore.table.inference.vocabulary import ANNOTATION, COMMENT, COMMON_NAME, NOTE
from dscore.table.reading.cells import CellType, cell_type, sample_positions
from dscore.table.reading.grid import Row

Features = dict[str, float]

VALUE_TYPES = ("number", "date", "duration", "yes_no")
_YEAR = re.compile(r"(1[89]|2[01])\d\d")
_RULE = re.compile(r"[-=_+]{2,}|:-+:?|-+:|")
_SAMPLE = 100


@dataclass(frozen=True)
class Profile:
    """What a table's data look like."""

    rows: list[Row]  # a sample that is almost surely data
    types: list[CellType]  # what each column mostly holds
    levels: list[Counter[str]]  # how often each column holds each `_level`
    copies: Counter[tuple[str, ...]]  # the rows that `levels` counts
    fill: int  # how many cells a typical row fills


def fill(row: Row) -> int:
    return len(row) - row.count("")


def has_values(row: Row) -> bool:
    return any(cell_type(cell) in VALUE_TYPES for cell in row)


def profile_of(rows: list[Row]) -> Profile:
    valued = list(filter(has_values, rows))
    # A date or two in the titles must not stand in for a table of words.
    few = len(valued) < len(rows) / 5 or (len(valued) == 1 and fill(valued[0]) < fill(rows[-1]))
    counted = rows if few else valued
    fills = np.sort([fill(row) for row in counted])
    weight = np.cumsum(fills**2)  # wide rows count for more, since notes are narrow
    typical = int(fills[np.searchsorted(weight, weight[-1] / 2)])
    full = [row for row in counted if fill(row) > 0.4 * typical] or counted
    lower = full[len(full) // 3 :] if len(full) > 2 else full[-1:]
    sample = [lower[place] for place in sample_positions(len(lower), _SAMPLE)]
    types = [_usual_type(cells) for cells in zip(*sample, strict=True)]
    # Among values, only a word in a row that has values counts: any other may be a name.
    levels = [
        Counter(row[i] for row in valued)
        if kind in VALUE_TYPES
        else Counter(_level(row[i]) for row in rows if row[i])
        for i, kind in enumerate(types)
    ]
    return Profile(sample, types, levels, Counter(map(tuple, rows)), max(1, typical))


def row_features(row: Row, above: Row, profile: Profile) -> Features:
    """Each feature that the table of costs names, from 0 to 1 unless it is a count."""
    cells = [cell for cell in row if cell]
    first = row.index(cells[0]) if cells else 0
    agreeing, foreign, known, unknown = _compare(row, profile)
    used = [position for position, kind in enumerate(profile.types) if kind != "blank"] or [0]
    comment = _stands_out(COMMENT, row, first, profile)
    word_as_key = profile.fill > 1 and row[used[0]] in foreign
    words = len(foreign) > agreeing or (not agreeing and len(unknown) > known)
    values = agreeing > len(foreign) and not (word_as_key and comment)
    inside = [row[position] for position in used if row[position]]
    corner = not values and not row[used[0]] and len(inside) == len(used) - 1 > 0  # ", x, y"
    distinct = len(inside) if len(set(inside)) >= 0.8 * len(inside) else len(set(inside))
    no_key = not (values or row[0]) and all(other[0] for other in profile.rows if other != row)
    odd = words or len(cells) < profile.fill
    under_blank = any(row[position] and not above[position] for position in used[1:])
    echoes = any(cell and cell == upper for cell, upper in zip(row, above, strict=True))
    completes = (words or no_key) and fill(above) > 1 and (under_blank or (words and echoes))
    annotations = sum(bool(ANNOTATION.fullmatch(cell[:200])) for cell in cells)
    questions = sum(cell[-1] == "?" or cell.count(" ") > 2 for cell in cells)
    prose = len(cells) <= 2 and any(_is_prose(cell, row, profile) for cell in cells)
    return {
        "any row": 1,
        "values": values * agreeing / max(1, sum(kind in VALUE_TYPES for kind in profile.types)),
        "some value": values,
        "value and word": agreeing > 0 and not values and not comment,
        "known levels": known > len(unknown) and not completes,
        "words": words,
        "more words": words * min(4, len({*foreign, *unknown}) - 1),
        "complete": len(cells) >= profile.fill,
        "blanks": max(0, 1 - (len(cells) + corner) / profile.fill),
        "lone cell": len(cells) == 1 < profile.fill and not (values or corner),
        "unnamed": 1 - (distinct + corner) / len(used),
        "word as key": word_as_key,
        "setting": word_as_key and len(cells) <= 2,
        "no key": no_key and (words or completes),
        "common names": not values and any(map(COMMON_NAME.fullmatch, cells)),
        "units": not values and 2 * annotations > len(cells),
        "rule": all(map(_RULE.fullmatch, row)) and len("".join(row)) > 4,
        "questions": words and 2 * questions > len(cells),
        "completes above": completes,
        "comment": comment,
        "note": odd and _stands_out(NOTE, row, first, profile),
        "prose": odd and not values and prose,
    }


def first_row_features(row: Row, profile: Profile) -> Features:
    """Signs of names that are too weak to trust anywhere but in a table's first full row."""
    others = [other for other in profile.rows if other != row]
    steps = _steps(row, profile)
    rare = bool(steps) and 4 * sum(bool(_steps(other, profile)) for other in others) < len(others)
    _, foreign, known, _ = _compare(row, profile)
    labelled = "text" in profile.types and not known
    unlabelled = not row[0] and bool(others) and all(other[0] for other in others)
    numbered = rare and (len(set(steps)) == 1 or len(steps) > 5 or labelled)
    texts = [i for i, cell in enumerate(row) if cell_type(cell) == "text"]
    restyled = any(_style(row[i]) not in {_style(other[i]) for other in others} for i in texts)
    return {"numbered names": bool(foreign) or unlabelled or numbered, "other style": restyled}


def _compare(row: Row, profile: Profile) -> tuple[int, list[str], int, list[str]]:
    """In columns of values, how many cells agree and which do not. Then the same for levels."""
    copies = profile.copies[tuple(row)]
    own = 1 if copies > max(2, profile.copies.total() / 10) else copies  # names may be repeated
    years = _years(row, profile)
    agreeing, foreign, known, unknown = 0, [], 0, []
    for cell, usual, levels in zip(row, profile.types, profile.levels, strict=True):
        kind = cell_type(cell)
        if kind == usual != "text" and cell not in years:
            agreeing += bool(cell)
        elif not cell or cell[0] in "<>≤≥" or (kind == "marker" and cell.lower() != "x"):
            continue
        elif usual in VALUE_TYPES:
            if kind in VALUE_TYPES or levels[cell] <= own * has_values(row):
                foreign.append(cell)
        elif levels[_level(cell)] > own:
            known += 1
        elif levels.total() >= max(12, 4 * len(levels)):
            unknown.append(cell)
    return agreeing, foreign, known, unknown


def _years(row: Row, profile: Profile) -> list[str]:
    """Years that head columns of numbers which are no years."""
    filled = [i for i, cell in enumerate(row) if cell and profile.types[i] == "number"]
    years = [i for i in filled if _YEAR.fullmatch(row[i])]
    if len(years) < max(1, 0.6 * len(filled)):
        return []
    below = [other[i] for other in profile.rows[-30:] if other != row for i in years if other[i]]
    alike = sum(bool(_YEAR.fullmatch(cell)) for cell in below)
    rare = alike < 0.3 * len(below) if len(years) > 1 else len(below) > 2 and not alike
    return [row[i] for i in years if rare]


def _steps(row: Row, profile: Profile) -> list[float]:
    """The steps between the row's numbers, if there are three or more and they keep rising."""
    cells = [cell for cell, usual in zip(row, profile.types, strict=True) if usual == "number"]
    numbers = [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"-?\d+([.,]\d+)?", c)]
    steps = [round(later - earlier, 9) for earlier, later in pairwise(numbers)]
    return steps if len(steps) > 1 and min(steps) > 0 else []


def _stands_out(pattern: re.Pattern[str], row: Row, position: int, profile: Profile) -> bool:
    """Whether the cell matches, in a column where few do."""
    if not pattern.match(row[position][:200]):
        return False
    others = [other[position] for other in profile.rows if other != row]
    return 4 * sum(bool(pattern.match(cell[:200])) for cell in others) <= len(others)


def _is_prose(cell: str, row: Row, profile: Profile) -> bool:
    others = (other[row.index(cell)] for other in profile.rows if other != row)
    return cell.count(" ") >= 3 and all(len(cell) > 1.5 * len(other) for other in others)


def _usual_type(cells: tuple[str, ...]) -> CellType:
    counts = Counter(kind for kind in map(cell_type, cells) if kind not in ("blank", "marker"))
    for kind, count in counts.most_common(1):
        return kind if count >= 0.6 * counts.total() else "text"
    return "blank"


def _level(cell: str) -> str:
    """Codes such as P01 and P02 count as one level, and so do all addresses."""
    return "@" if "@" in cell or "://" in cell else re.sub(r"\d+", "0", cell[:60])


def _style(cell: str) -> tuple[bool, ...]:
    return cell[:1].isupper(), cell.isupper(), "_" in cell, " " in cell, any(map(str.isdigit, cell))
