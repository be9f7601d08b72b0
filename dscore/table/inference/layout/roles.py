"""The role of each row in one block of a grid."""

from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Flags, Floats
from dscore.table.inference.guess import CLEAR, Guess
from dscore.table.inference.layout import costs
from dscore.table.inference.layout.costs import DATA, NAMES, NOTE, TOTAL
from dscore.table.inference.layout.features import (
    VALUE_TYPES,
    Features,
    Profile,
    fill,
    first_row_features,
    profile_of,
    row_features,
)
from dscore.table.inference.layout.totals import total_features
from dscore.table.inference.vocabulary import COMMENT
from dscore.table.reading.cells import sample_positions
from dscore.table.reading.grid import Grid, Row

_HEAD, _TAIL, _MIDDLE = 250, 100, 50  # the rows between the head and the tail are data or totals
_MOST_SETTINGS, _MOST_TITLES = 100, 10


@dataclass(frozen=True)
class Block:
    """Each array has an entry for each row that is not blank."""

    rows: np.ndarray  # counted from 0
    fills: np.ndarray
    roles: np.ndarray
    margins: Floats  # by which the role beats data
    like_data: Flags  # complete, with values that agree with their columns
    profile: Profile

    @property
    def names(self) -> Guess[int | None]:
        for place in np.flatnonzero(self.roles == NAMES):
            return Guess(int(self.rows[place]), "it is unlike the rows below", self.margins[place])
        return Guess(None, "the first row is like the rows below", CLEAR)

    @property
    def is_table(self) -> bool:
        """Whether it is more than titles or settings."""
        data, named = self.roles == DATA, self.names.value is not None
        if data.sum() > (_MOST_SETTINGS if self._has_only_pairs else _MOST_TITLES):
            return True
        if self._has_only_pairs:
            agree = data.sum() >= 3 and self.like_data[data].mean() > 0.8
            return bool(named and agree and self.profile.fill == 2)
        if not named or data.sum() < 2:
            return False
        # Prose that was cut at its spaces has lines of every length.
        return bool(self.fills[data].max() <= self.fills[self.roles == NAMES][0] + 1)

    @property
    def could_be_table(self) -> bool:
        plain = sum(fill(row) > 1 and not COMMENT.match(row[0][:200]) for row in self.profile.rows)
        headed = self.names.value == self.rows[0] and len(self.rows) > 2 and plain > 0
        pairs = plain >= 5 or (headed and (self.names.is_clear or self.like_data[1:].all()))
        return bool(pairs if self._has_only_pairs else self.like_data.any() or plain > 1)

    @property
    def _has_only_pairs(self) -> bool:
        """Words with at most one cell beside them, like the setting "Gain, 10"."""
        kinds = [kind for kind in self.profile.types if kind != "blank"]
        return self.profile.fill <= 2 and (len(kinds) < 2 or kinds[0] not in VALUE_TYPES)


def read_block(grid: Grid, start: int, stop: int, *, starts_with_names: bool = False) -> Block:
    used = grid.used_rows(start + starts_with_names, stop)
    used = np.r_[start, used] if starts_with_names else used
    middle = _HEAD + sample_positions(max(0, len(used) - _HEAD - _TAIL), _MIDDLE)
    ends = np.union1d(range(len(used))[:_HEAD], range(len(used))[-_TAIL:])
    rows = grid.preview(used[ends])
    sample = [*rows[starts_with_names:_HEAD], *grid.preview(used[middle]), *rows[_HEAD:]]
    profile = profile_of(sample or rows)
    features = _features(grid, used[ends], rows, profile)
    named = sorted({name for row in features for name in row})
    prices = costs.costs_of({name: [row.get(name, 0) for row in features] for name in named})
    prices[0, NAMES] -= 1e6 * starts_with_names
    roles, margins = np.full(len(used), DATA, np.int8), np.zeros(len(used))
    roles[ends], margins[ends] = costs.cheapest_roles(prices)

    # Sums can be checked only once it is known which rows are the body.
    data = ends[roles[ends] == DATA]
    body = slice(data[0], data[-1] + 3) if len(data) else slice(0)
    names = next((row for row, role in zip(rows, roles[ends], strict=True) if role == NAMES), [])
    if len(data) and (sums := total_features(grid, used[body], profile, names)):
        as_total = np.full(len(used), costs.costs_of({"any row": [1]})[0, TOTAL])
        as_total[body] += costs.costs_of(sums)[:, TOTAL]
        prices[:, TOTAL], margins = as_total[ends], -as_total / costs.POINTS
        roles[ends], margins[ends] = costs.cheapest_roles(prices)
        roles[(as_total <= 0) & ((roles == DATA) | (roles == NOTE))] = TOTAL
    like_data = np.zeros(len(used), dtype=bool)
    sign = "some value" if any(kind in VALUE_TYPES for kind in profile.types) else "known levels"
    like_data[ends] = [bool(row["complete"] and row[sign]) for row in features]
    return Block(used, grid.filled[used], roles, margins, like_data, profile)


def _features(grid: Grid, at: np.ndarray, rows: list[Row], profile: Profile) -> list[Features]:
    """Those of each row on its own, and those of where it stands."""
    blank = [""] * len(rows[0])
    found = [row_features(*pair, profile) for pair in zip(rows, [blank, *rows], strict=False)]
    gaps = (grid.filled[at - 1] == 0) & (at > at[0])
    gaps &= gaps.mean() < 0.45
    is_curve = profile.fill == sum(kind in VALUE_TYPES for kind in profile.types) == 2
    first_seen = {tuple(row): place for place, row in reversed(list(enumerate(rows)))}
    least_unnamed = np.minimum.accumulate([1, *(row["unnamed"] for row in found)])
    for place, row in enumerate(found):
        row["fullest so far"] = row["words"] and row["unnamed"] < least_unnamed[place]
        row["overhang"] = any(rows[place][grid.usual_width :])
        stray = row["words"] or (row["blanks"] > 0.25 and not row["some value"])
        row["after a gap"] = gaps[place]
        row["stray after gap"] = gaps[place] and stray and first_seen[tuple(rows[place])] == place
        row["before a gap"] = gaps[place + 1 : place + 2].any() and not row["some value"]
        following = found[place + 1 : place + 3]
        noted = any(other[sign] for other in following[:1] for sign in ("note", "prose", "no key"))
        is_heading = row["lone cell"] and not (row["before a gap"] or row["known levels"])
        row["heads notes"] = noted and is_heading
        heads = next((other for other in following if not other["units"]), row)["some value"]
        is_extra = row["units"] or row["lone cell"] or (row["no key"] and place)
        row["heads a curve"] = is_curve and heads and row["words"] and not is_extra
    full = (i for i, row in enumerate(found) if row["blanks"] < 0.6 and not row["lone cell"])
    first = next(full, 0)
    found[first] |= first_row_features(rows[first], profile)
    found[first]["numbered names"] *= found[first]["some value"]
    # A first row with a place for each column, right above values, just lacks some names.
    if found[1:] and found[1]["some value"] and not gaps[1] and at[0] not in grid.short_rows:
        found[0]["lone cell"] = found[0]["blanks"] = 0
    return found
