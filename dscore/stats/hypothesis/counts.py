"""Counting rows by level, from one row per case or from a column of counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.stats.groups import choose_levels
from dscore.stats.hypothesis.assumptions import repeated_id_cautions
from dscore.stats.hypothesis.result import Crosstab
from dscore.stats.intervals import wilson_interval
from dscore.table.columns import Level, Levels, levels, listed, numbers, positive_code

_LARGEST_TOTAL = 1e10  # exact tests list the plausible counts, which must fit in memory


@dataclass(frozen=True)
class Counts:
    """An axis per column. With a column of counts, `n_used` and `n_excluded` count cases."""

    cells: Floats
    labels: list[list[Level]]
    n_used: int
    n_excluded: int
    counted: bool
    cautions: tuple[str, ...]

    @property
    def totals(self) -> dict[str, Any]:
        """The fields of a result that say how much was counted."""
        return {"n_used": self.n_used, "n_excluded": self.n_excluded, "counted": self.counted}


def count_cells(
    data: pd.DataFrame, columns: Sequence[Levels], count: str | None, *, keep_empty: bool = False
) -> Counts:
    """Levels that end up with no cases are dropped, unless `keep_empty`."""
    names = [found.name for found in columns]
    if len({*names, count}) <= len(names):
        raise InputError("Each part must be played by a different column.")
    for found in columns:
        check_limit("groups", len(found.labels))
    # Blanks get a slot of their own on each axis, which spares a pass to mask them out.
    shape = [len(found.labels) + 1 for found in columns]
    slots = columns[0].codes + 1
    for found, width in zip(columns[1:], shape[1:], strict=True):
        slots = slots * width + (found.codes + 1)
    weights = None if count is None else case_counts(data, count)
    everything = np.bincount(slots, weights, int(np.prod(shape))).reshape(shape).astype(np.float64)
    cells = everything[(slice(1, None),) * len(shape)]
    if not cells.sum():
        raise InputError(f"No case has a value for {' and '.join(map(repr, names))}.")
    kept = [
        np.flatnonzero(np.moveaxis(cells, axis, 0).reshape(size, -1).any(axis=1) | keep_empty)
        for axis, size in enumerate(cells.shape)
    ]
    labels = [[found.labels[i] for i in at] for found, at in zip(columns, kept, strict=True)]
    chosen = dict(zip(names, labels, strict=True))
    cautions = repeated_id_cautions(data, names, chosen) if count is None else ()
    used = int(cells.sum())
    excluded = int(everything.sum()) - used
    return Counts(cells[np.ix_(*kept)], labels, used, excluded, count is not None, cautions)


def two_way_counts(
    data: pd.DataFrame,
    rows: str,
    columns: str,
    groups: Sequence[Level] | None,
    positive: Level | None,
    count: str | None,
) -> Counts:
    down = levels(data, rows) if groups is None else choose_levels(data, rows, groups)
    across = levels(data, columns)
    across = across if positive is None else yes_or_no(across, positive)
    counts = count_cells(data, [down, across], count)
    for name, labels in zip((rows, columns), counts.labels, strict=True):
        if len(labels) < 2:
            raise InputError(f"'{name}' needs at least two levels, and has only {listed(labels)}.")
    return counts


def yes_or_no(found: Levels, positive: Level | None) -> Levels:
    """`positive` as code 0, and every other level as code 1."""
    if positive is None and len(found.labels) > 2:
        raise InputError(
            f"'{found.name}' has {listed(found.labels)}. Name the one to count with `positive`."
        )
    # A column in which every answer is no still has a share of yes.
    lacking = len(found.labels) == 1 and _lacks(found, positive)
    code = -2 if lacking else positive_code(found, positive)
    name = found.labels[code] if not lacking else "yes" if positive is None else positive
    others = [label for place, label in enumerate(found.labels) if place != code]
    recode = np.append(np.arange(len(found.labels)) != code, -1).astype(np.int32)
    rest = others[0] if len(others) == 1 else f"not {name}"
    return Levels(found.name, recode[found.codes], [name, rest])


def _lacks(found: Levels, positive: Level | None) -> bool:
    def has(levels: Levels, level: Level) -> bool:
        try:
            return levels.code_of(level) >= 0
        except InputError:
            return False

    is_yes = positive is None or has(Levels("", found.codes, [positive]), True)
    return is_yes and has(found, False)


def shares_table(
    successes: Floats, trials: Floats, labels: Sequence[Level], confidence: float
) -> pd.DataFrame:
    """Each share with Wilson's interval."""
    ends = [wilson_interval(k, n, confidence) for k, n in zip(successes, trials, strict=True)]
    return pd.DataFrame(
        {
            "count": successes.astype(np.int64),
            "total": trials.astype(np.int64),
            "share": successes / trials,
            "low": [low for low, _ in ends],
            "high": [high for _, high in ends],
        },
        pd.Index(list(labels), dtype=object),
    )


def expected_counts(cells: Floats) -> Floats:
    """If rows and columns were unrelated."""
    return np.asarray(np.outer(cells.sum(axis=1), cells.sum(axis=0)) / cells.sum())


def pearson_statistic(cells: Floats) -> float:
    expected = expected_counts(cells)
    return float(np.sum((cells - expected) ** 2 / expected))


def crosstab(counts: Counts, rows: str, columns: str) -> Crosstab:
    """Residuals are adjusted, so that each is about standard normal if there is no relation."""
    cells, expected = counts.cells, expected_counts(counts.cells)
    free = np.outer(*(1 - cells.sum(axis=axis) / cells.sum() for axis in (1, 0)))
    index = pd.Index(counts.labels[0], dtype=object, name=rows)
    heads = pd.Index(counts.labels[1], dtype=object, name=columns)
    residuals = (cells - expected) / np.sqrt(expected * free)
    tables = cells.astype(np.int64), expected, residuals
    return Crosstab(*(pd.DataFrame(table, index, heads) for table in tables))


def case_counts(data: pd.DataFrame, count: str) -> Floats:
    weights = np.nan_to_num(numbers(data, count))
    wrong = (weights < 0) | (weights != np.rint(weights))
    if wrong.any():
        raise InputError(
            f"'{count}' must hold counts, whole numbers from 0 up, but it holds "
            f"{weights[wrong][0]:g}. Shares and averages cannot stand in for counts."
        )
    if weights.sum() > _LARGEST_TOTAL:
        raise InputError(f"The counts in '{count}' add up to more than {_LARGEST_TOTAL:,.0f}.")
    return weights
