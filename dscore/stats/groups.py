"""The values that a comparison uses: split into groups, or paired by subject."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.table.columns import Level, Levels, column, in_natural_order, levels, listed, numbers

EPSILON = float(np.finfo(np.float64).eps)
SAME_SHARE = 1e-11  # differences that agree this closely were equal before a change of units


@dataclass(frozen=True)
class Groups:
    labels: list[Level]
    values: list[Floats]
    n_used: int
    n_excluded: int  # rows with a blank, or in a level that was not chosen


@dataclass(frozen=True)
class RepeatedMeasures:
    """A row per complete subject and a column per condition."""

    labels: list[Level]
    values: Floats
    subjects: list[Level]  # empty for wide data, where a row is a subject
    dropped: list[Level]  # incomplete subjects; "row 1" and so on for wide data with no `subject`
    n_excluded: int  # rows of the table that were not used


def choose_levels(
    data: pd.DataFrame, by: str, groups: Sequence[Level] | None, usable: Flags | None = None
) -> Levels:
    """`by` recoded to `groups` in that order, or to every level that has a usable row."""
    found = levels(data, by)
    codes = found.codes if usable is None or usable.all() else np.where(usable, found.codes, -1)
    # `levels` lists only what occurs, so there is nothing to count unless rows were set aside.
    counts = np.ones(len(found.labels), dtype=np.int64)
    if codes is not found.codes:
        counts = np.bincount(codes + 1, minlength=len(found.labels) + 1)[1:]
    if isinstance(groups, str):
        raise InputError(f"groups must be a list of levels, not the text {groups!r}.")
    chosen = list(np.flatnonzero(counts)) if groups is None else list(map(found.code_of, groups))
    check_limit("groups", len(chosen))
    if len(set(chosen)) < len(chosen):
        raise InputError("The same group is chosen twice. Choose different groups.")
    for code in chosen:
        if not counts[code]:
            raise InputError(f"Group '{found.labels[code]}' of '{by}' has no complete rows.")
    if chosen == list(range(len(found.labels))):
        return replace(found, codes=codes)
    recode = np.full(len(found.labels) + 1, -1, dtype=np.int32)
    recode[chosen] = np.arange(len(chosen))
    return replace(found, codes=recode[codes], labels=[found.labels[code] for code in chosen])


def choose_conditions(
    data: pd.DataFrame, by: str, groups: Sequence[Level] | None, usable: Flags
) -> Levels:
    """Like `choose_levels`, but "pre" precedes "post" and "day 7" precedes "day 14"."""
    chosen = choose_levels(data, by, groups, usable)
    texts = [label for label in chosen.labels if isinstance(label, str)]
    if groups is not None or sorted(texts) != chosen.labels:
        return chosen
    if not chosen.plain and column(data, by).dtype != "category":
        return in_natural_order(chosen)
    # A category's own order is kept, unless it is only the alphabet's order of numbers.
    counting = sorted(texts, key=lambda text: re.sub(r"\d+", lambda n: n[0].zfill(20), text))
    return chosen if counting == texts else choose_levels(data, by, counting, usable)


def split_groups(
    data: pd.DataFrame, value: str, by: str, groups: Sequence[Level] | None = None
) -> Groups:
    if value == by:
        raise InputError(f"'{value}' cannot be both the values and the groups.")
    values = numbers(data, value)
    chosen = choose_levels(data, by, groups, ~np.isnan(values))
    parts = split_by_code(values, chosen.codes, len(chosen.labels))
    used = sum(map(len, parts))
    return Groups(chosen.labels, parts, used, len(values) - used)


def split_by_code(values: Floats, codes: Integers, count: int) -> list[Floats]:
    """A new array for each code below `count`, in row order. A code of -1 is left out."""
    return [values.take(rows) for rows in rows_by_code(codes, count)]


def rows_by_code(codes: Integers, count: int) -> list[Integers]:
    # NumPy sorts short integers by radix, so the time does not grow with the number of groups.
    short = codes.astype(np.min_scalar_type(-count - 1))
    order = np.argsort(short, kind="stable")
    ends = np.searchsorted(short, np.arange(count + 1, dtype=short.dtype), sorter=order)
    return [order[start:stop] for start, stop in pairwise(ends)]


def require_two(labels: list[Level], by: str | None) -> None:
    """`by` is None where the groups are columns."""
    if len(labels) != 2:
        name = "columns" if by is None else by
        advice = " Choose two with `groups`." if len(labels) > 2 else ""
        raise InputError(f"This compares two groups, and '{name}' has {listed(labels)}.{advice}")


def match_subjects(
    data: pd.DataFrame,
    *,
    columns: Sequence[str] | None = None,
    value: str | None = None,
    by: str | None = None,
    groups: Sequence[Level] | None = None,
    subject: str | None = None,
) -> RepeatedMeasures:
    """Repeated measurements from wide data (`columns`), or long data matched by `subject`."""
    if columns is not None and value is None:
        return _wide(data, columns, subject)
    if columns is None and value is not None and by is not None and subject is not None:
        return _long(data, value, by, groups, subject)
    raise InputError(
        "Repeated measurements need either `columns` (one per condition), or `value`, `by` and "
        "`subject`. Rows are matched by subject, never by position."
    )


def varies(values: Floats, magnitude: float | None = None) -> bool:
    """Whether values differ by more than rounding noise.

    Differences carry the noise of what was subtracted: give the largest such `magnitude`.
    """
    if len(values) < 2:
        return False
    low, high = float(values.min()), float(values.max())
    size, width = max(-low, high), high - low
    noise = 4 * EPSILON * size if magnitude is None else 4 * EPSILON * magnitude + SAME_SHARE * size
    if width <= noise:
        return False
    # A column may itself be a difference of larger numbers, such as 100.3 - 100.2. Its rounding
    # noise is then tiny beside its values, and on the coarse binary grid of those larger numbers.
    step = max(math.ldexp(1, math.frexp(width)[1] - 4), math.ulp(0))
    return width > min(1e-9 * size, 1e-6) or bool(low % step or high % step)


def largest(*parts: Floats) -> float:
    """The magnitude, for `varies`, of differences between these."""
    return float(max(max(part.max(), -part.min()) for part in parts))


def _wide(data: pd.DataFrame, columns: Sequence[str], subject: str | None) -> RepeatedMeasures:
    if isinstance(columns, str) or len(columns) < 2 or len(set(columns)) < len(columns):
        raise InputError("Choose at least two different columns, one per condition.")
    check_limit("groups", len(columns))
    values = np.array([numbers(data, name) for name in columns])
    complete = ~np.isnan(values).any(axis=0)
    dropped: list[Level]
    if subject is None:
        dropped = [f"row {row}" for row in (np.flatnonzero(~complete) + 1).tolist()]
    else:
        ids = column(data, subject)
        if not (named := ids.dropna().astype("str")).is_unique:
            raise InputError(
                f"Subject '{named[named.duplicated()].iloc[0]}' has several rows. "
                "Average the replicates first."
            )
        who = levels(ids[~complete].to_frame(), subject)
        dropped = [who.labels[code] if code >= 0 else "(blank)" for code in who.codes.tolist()]
    values = values.compress(complete, axis=1) if dropped else values
    return RepeatedMeasures(list(columns), values.T, [], dropped, len(dropped))


def _long(
    data: pd.DataFrame, value: str, by: str, groups: Sequence[Level] | None, subject: str
) -> RepeatedMeasures:
    if len({value, by, subject}) < 3:
        raise InputError("The values, the conditions and the subjects must be three columns.")
    measured, who = numbers(data, value), levels(data, subject)
    usable = ~np.isnan(measured) & (who.codes >= 0)
    conditions = choose_conditions(data, by, groups, usable)
    used = conditions.codes >= 0
    width = len(conditions.labels)
    check_limit("cells", len(who.labels) * width)
    cells = who.codes[used].astype(np.int64) * width + conditions.codes[used]
    counts = np.bincount(cells, minlength=len(who.labels) * width)
    if counts.max(initial=0) > 1:
        row, condition = divmod(int(counts.argmax()), width)
        raise InputError(
            f"Subject '{who.labels[row]}' has {counts.max()} rows for "
            f"'{conditions.labels[condition]}'. Average the replicates first."
        )
    values = np.full((len(who.labels), width), np.nan)
    values.flat[cells] = measured[used]
    complete = ~np.isnan(values).any(axis=1)
    subjects = np.array(who.labels, dtype=object)
    return RepeatedMeasures(
        conditions.labels,
        values[complete],
        subjects[complete].tolist(),
        subjects[~complete].tolist(),
        len(measured) - int(complete.sum()) * width,
    )
