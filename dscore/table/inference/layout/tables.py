"""Where a further table starts: at new names, with two signs that they are no row of data."""

import re

import numpy as np

from dscore.table.inference.layout.features import (
    VALUE_TYPES,
    fill,
    has_values,
    profile_of,
    row_features,
)
from dscore.table.reading.grid import Grid, Row

_SEARCHED_ROWS, _SEARCHED_BREAKS, _NEAR = 600, 200, 6


def table_starts(grid: Grid) -> list[int]:
    """The first row of each block, with its titles. A block may prove to be mere settings."""
    used = grid.used_rows()
    filled = grid.filled[used]
    after_gap = np.diff(used, prepend=used[0]) > 1
    after_gap &= after_gap.mean() < 0.45  # in a double-spaced file, gaps mean nothing
    after_title = np.r_[False, filled[:-1] == 1]
    widest = np.r_[False, filled[1:] > np.maximum.accumulate(filled)[:-1]]
    breaks = np.flatnonzero((after_gap | after_title | widest) & (filled > 1))[:_SEARCHED_BREAKS]
    places = np.union1d(np.arange(min(len(used), _SEARCHED_ROWS)), breaks)
    near = np.unique(np.clip(places[:, None] + np.arange(-2 * _NEAR, _NEAR), 0, len(used) - 1))
    rows = dict(zip(near.tolist(), grid.preview(used[near]), strict=True))
    starts, last_names = [0], 0
    for place in places[1:].tolist():
        if filled[place] < 2 or place == len(used) - 1:
            continue
        top = place
        while top > max(last_names + 1, place - _NEAR) and filled[top - 1] == 1:
            top -= 1
        gaps = np.flatnonzero(after_gap[top : place + 1])
        start = top + int(gaps[0]) if len(gaps) else top
        above = [rows[at] for at in range(max(starts[-1], top - _NEAR), top)]
        below = [rows[at] for at in range(place + 1, min(len(used), place + _NEAR))]
        if not _are_new_names(rows[place], above, below, len(gaps) > 0, start < place):
            continue
        # Joined files and printed pages repeat the top of their table.
        heads = [*range(20), *range(starts[-1], starts[-1] + _NEAR)]
        seen = [_without_numbers(rows[at]) for at in heads if at < start and at in rows]
        if any(_without_numbers(rows[at]) not in seen for at in range(start, place + 1)):
            starts.append(start)
            last_names = place
    return [int(used[start]) for start in starts]


def _are_new_names(row: Row, above: list[Row], below: list[Row], gap: bool, title: bool) -> bool:
    if has_values(row) and not ((gap or title) and len(below) > 1):
        return False
    valued = list(map(has_values, above))
    if not above or not (gap or (len(above) > 2 and all(valued[-2:]))):
        return False
    upper, lower = profile_of(above), profile_of(below)
    features = row_features(row, above[-1], lower)
    if features["units"] or features["unnamed"] > 0.7:
        return False
    wider = _extent([row]) > _extent(above)
    if not any(kind in VALUE_TYPES for kind in lower.types):
        regular = len(below) > 1 and fill(row) == lower.fill and not has_values(row)
        return gap and regular and bool(wider or features["common names"])
    pairs = zip(upper.types, lower.types, strict=True)
    retyped = any(len({*pair} - {"blank"}) > 1 and "text" in pair for pair in pairs)
    reshaped = wider or retyped or _extent([row, *below]) < _extent(above)
    unknown = gap and valued[-1] and not features["known levels"]
    signs = [gap, title, unknown, reshaped, features["more words"] > 0, features["common names"]]
    return bool(features["words"]) and sum(signs) >= 2


def _extent(rows: list[Row]) -> int:
    return max((position for row in rows for position, cell in enumerate(row) if cell), default=0)


def _without_numbers(row: Row) -> Row:
    """A title stays the same whatever its page number or date."""
    return [re.sub(r"\d+", "0", cell) for cell in row] if fill(row) == 1 else row
