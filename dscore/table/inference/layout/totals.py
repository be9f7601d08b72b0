"""Which rows sum up others. Equal sums alone can be chance, so labels count too."""

import re

import numpy as np
import pyarrow.compute as pc

from dscore.core.arrays import Flags, Floats
from dscore.table.inference.layout import words
from dscore.table.inference.layout.features import Profile
from dscore.table.reading.cells import cell_type, matches, to_flags
from dscore.table.reading.grid import Grid, Row
from dscore.table.reading.numbers import numbers_with_mark

_MOST_COLUMNS, _CLOSING_ROWS = 30, 6
_ROWS_WORTH_SCREENING = 5_000


def total_features(grid: Grid, rows: np.ndarray, profile: Profile, names: Row) -> dict[str, Flags]:
    """For each of `rows`, the features that speak for a total. Empty if none can be one."""
    ends = np.unique(np.r_[0, np.arange(len(rows))[-_CLOSING_ROWS:]])
    shown = dict(zip(ends.tolist(), grid.preview(rows[ends]), strict=True))
    numeric = [i for i, kind in enumerate(profile.types[:_MOST_COLUMNS]) if kind == "number"]
    named, mean, level = _labels(grid, rows, list(shown.values()))
    unlabelled, novel, bare = np.zeros((3, len(rows)), dtype=bool)
    for place, row in shown.items():
        others = [other for other in profile.rows if other != row]
        labels = [i for i, cell in enumerate(row) if cell_type(cell) == "text"]
        bare[place] = any(words.ONLY_TOTAL.fullmatch(row[i]) for i in labels)
        if len(rows) < _ROWS_WORTH_SCREENING or _is_longest(row, others, numeric):
            usual = (
                i for i in range(len(row)) if sum(bool(o[i]) for o in others) > 0.7 * len(others)
            )
            unlabelled[place] = not (labels and row[0]) and any(not row[i] for i in usual)
            novel[place] = bool(labels) and _is_novel(row, others, labels[0])
    if unlabelled[-1] and not shown[len(rows) - 1][0]:  # and so may its subtotals be
        unlabelled |= to_flags(pc.equal(grid.columns[0], ""))[rows]
    labelled = named | mean | unlabelled
    if len(rows) < 3 or not numeric or not (labelled.any() or novel[-1]):
        return {}

    candidates = np.union1d(np.flatnonzero(labelled), ends)
    found = np.zeros((4, len(rows)), dtype=bool)
    for decimal in ".,":
        values = np.column_stack(
            [numbers_with_mark(grid.columns[i], decimal)[rows] for i in numeric]
        )
        values[~(np.abs(values) < 1e100)] = np.nan
        found[:, candidates] |= _arithmetic(values, candidates, labelled, named, mean, bare)
    sums, beyond_chance, largest, dwarfs = found
    # In a cross-table with a column of totals, an opening row of them is part of the design.
    level[0] |= any(map(words.ONLY_TOTAL.fullmatch, names))
    under = np.zeros(len(rows), dtype=bool)
    for place in ends[:0:-1]:
        if (sums & labelled & ~level)[place]:
            under[place + 1 :] = True
        if not any(map(words.STATISTIC.fullmatch, shown[place])):
            break
    return {
        "total label": labelled,
        "sums": sums,
        "beyond chance": beyond_chance & ~level & (labelled | novel),
        "largest": largest & ~sums & labelled,
        "dwarfs": dwarfs & ~sums & labelled,
        "may be a level": level,
        "under a total": under,
    }


def _labels(grid: Grid, rows: np.ndarray, ends: list[Row]) -> np.ndarray:
    """Which rows are called a total, which a mean, and which of those words may be a level."""
    named, mean, level = found = np.zeros((3, len(rows)), dtype=bool)
    for position, cells in enumerate(list(zip(*ends, strict=True))[:_MOST_COLUMNS]):
        for flags, pattern in ((named, words.TOTAL_WORD), (mean, words.MEAN_WORD)):
            labels = {cell for cell in cells if re.search(pattern, cell[:200])}
            if labels and (matched := matches(grid.columns[position], pattern)[rows]).mean() < 0.8:
                flags |= matched
                for label in labels:
                    same = to_flags(pc.equal(grid.columns[position], label))[rows]
                    recurs = same.sum() > 1 and not label.lower().startswith("sub")
                    full = grid.filled[rows] >= np.median(grid.filled[rows][~matched])
                    level |= same & ((recurs & full) | bool(words.ALSO_A_LEVEL.fullmatch(label)))
                    mean &= ~same | (not words.ALSO_A_LEVEL.fullmatch(label) or len(rows) > 5)
    return found


def _arithmetic(
    values: Floats, places: np.ndarray, labelled: Flags, named: Flags, mean: Flags, bare: Flags
) -> np.ndarray:
    """For the rows at `places`: the features "sums", "beyond chance", "largest" and "dwarfs"."""
    totals, parts = values[places], np.where(labelled[:, None], np.nan, values)
    given = np.maximum(1, np.isfinite(totals).sum(axis=1))
    last_digit = 10.0 ** -sum(totals.round(digits) != totals for digits in range(9))

    def match(cells: Floats, start: np.ndarray | int, stop: np.ndarray | int) -> np.ndarray:
        """In each column, how many cells in this span add up to the total, or 0 if they do not."""
        terms = np.stack([np.nan_to_num(cells), np.isfinite(cells), np.abs(cells) > 0], axis=-1)
        running = np.concatenate([np.zeros_like(terms[:1]), terms.cumsum(axis=0)])
        added, count, nonzero = np.moveaxis(running[stop] - running[start], -1, 0)
        # Each part may have been rounded, but by little next to the total.
        slack = np.minimum(last_digit * np.sqrt(count), 0.011 * np.abs(totals))
        is_sum = np.abs(added - totals) <= slack + 1e-9 * np.abs(totals)
        is_mean = np.abs(added / np.maximum(1, count) - totals) <= last_digit / 2 + 1e-9
        return np.where(np.where(mean[places, None], is_mean, is_sum), nonzero, 0)

    is_named, opens = named[places], places == 0
    closes = places >= len(values) - _CLOSING_ROWS
    whole = np.maximum(match(parts, 0, places), match(values, 0, places)) * closes[:, None]
    whole += match(parts, places, len(values)) * opens[:, None]
    short = match(parts, 0, np.maximum(0, places - 1)) >= 3  # the formula missed the last row
    bounds = np.r_[-1, np.flatnonzero(labelled), len(values)]
    before, after = (
        bounds[bounds.searchsorted(places) - 1],
        bounds[bounds.searchsorted(places, "right")],
    )
    groups = np.maximum(match(parts, before + 1, places), match(parts, places, after))
    # Subtotals are believed only together, in a column where most of the labelled rows are sums.
    hits = (np.maximum(groups, whole) * labelled[places, None]).T
    regular = ((hits > 1).sum(axis=1) > 1) & ((hits > 0).sum(axis=1) > 0.6 * labelled.sum())
    subtotal = ((groups > 0) & regular).any(axis=1) & labelled[places]

    towers = (totals > 1.5 * np.fmax.reduce(parts)) & (np.fmin.reduce(parts) >= 0)
    towers &= ((parts > 0).sum(axis=0) >= 4) & (opens | closes)[:, None]
    times = np.nansum(parts, axis=0) / np.where(towers, totals, np.nan)
    # Parts may be withheld, or be listed twice or thrice: as regions and as their districts.
    covers = np.isnan(values[~labelled]).any(axis=0) & (times > 0.75) & (times < 1)
    covers |= (np.abs(times - 2) < 1e-4) | (np.abs(times - 3) < 1e-4)
    in_any = ((whole > 1) | (short & closes[:, None]) | covers).any(axis=1) & is_named
    in_most = 2 * (whole > 2 - mean[places, None]).sum(axis=1) >= given + mean[places]
    unrelated = np.zeros(len(places), dtype=bool)
    for at in np.flatnonzero(in_most & ((whole >= 5).sum(axis=1) > 1)):
        # Columns in proportion to each other, such as one amount in two units, count once.
        shares = np.nan_to_num(parts / np.where(totals[at], totals[at], 1))[:, whole[at] >= 5]
        unrelated[at] = np.abs(shares - shares[:, :1]).max() > 1e-3 * np.abs(shares).max()
    towering = towers.sum(axis=1)
    # A report of the top few pages or products closes with the total of all of them.
    exceeds = (times <= 1).sum(axis=1) >= np.maximum(2, given / 3)
    dwarfs = exceeds | (bare[places] & (towering >= np.maximum(2, given / 2)))
    return np.array(
        [in_any | in_most | subtotal, unrelated, dwarfs | (2 * towering >= given), dwarfs]
    )


def _is_novel(row: Row, others: list[Row], position: int) -> bool:
    """Whether its label is no mere continuation of a series, as S6 is after S5."""
    shapes = {re.sub(r"\d+", "0", other[position]) for other in others}
    return re.sub(r"\d+", "0", row[position]) not in shapes and "date" not in map(cell_type, row)


def _is_longest(row: Row, others: list[Row], numeric: list[int]) -> bool:
    """A cheap screen, which spares parsing a long table twice: a sum of many has more digits."""
    return any(all(len(other[i]) < len(row[i]) for other in others) for i in numeric)
