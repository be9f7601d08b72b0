"""Rows that are not independent: one subject's, copies, and neighbours in a time series.

Every splitter takes a `Dependence`, so that no model is tested on rows that it has as good as seen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy
from pandas.api import types

from dscore.core.arrays import Integers
from dscore.core.randomness import random_state
from dscore.core.reuse import reuse
from dscore.learn.copies import find_copies
from dscore.learn.features import choose_features
from dscore.learn.target import Target, Task, read_target
from dscore.stats.groups import varies
from dscore.stats.moments import pearson
from dscore.stats.repeated_ids import repeated_id
from dscore.stats.serial_correlation import find_timeline, serial_in_mean, timeline_of
from dscore.table.columns import column, levels, raw_numbers
from dscore.table.inference.profile import profile, profile_column

_FEWEST_SUBJECTS = 10
_FEWEST_MOMENTS = 30  # fewer leave too little to test on, once the folds have been cut
_TIME_BLOCKS = 10
_CLASSES_TRACED = 3
_LEAST_AUTOCORRELATION, _CLEAR_Z = 0.1, 3


@dataclass(frozen=True)
class Dependence:
    units: Integers | None = None  # for each row, a code that its group and its copies share
    moments: Integers | None = None  # for each row, the rank of its time; -1 for a blank
    by: str | None = None  # the column of groups or times
    serial: bool = False  # whether the target is serially correlated along `moments`
    copies: int = 0  # rows that repeat an earlier one

    @property
    def group(self) -> str | None:
        return self.by if self.moments is None else None

    @property
    def what(self) -> str:
        """What a split deals out, for a message."""
        return (
            f"different values of '{self.by}'"
            if self.by
            else "different rows"
            if self.copies
            else "rows"
        )

    @property
    def cautions(self) -> tuple[str, ...]:
        """What was found, and how it was allowed for."""
        found = []
        if self.serial:
            found.append(
                f"The target is serially correlated along '{self.by}': rows close in time are "
                "alike. This result allows for that, and any model is tested on later rows than it "
                "learns from."
            )
        elif self.group:
            found.append(f"Values of '{self.by}' repeat, so the rows of each count as one group.")
        if self.copies:
            count = "1 row is a copy" if self.copies == 1 else f"{self.copies:,} rows are copies"
            found.append(
                f"{count} of others. This result allows for that, and no model is tested on a copy "
                "of a row that it has learned. Remove duplicates if they are a mistake."
            )
        return tuple(found)

    def take(self, rows: Integers) -> "Dependence":
        """For a table of just these rows."""
        units, moments = (
            each if each is None else each[rows] for each in (self.units, self.moments)
        )
        return replace(self, units=units, moments=moments)

    def placed(self, rows: Integers) -> Integers:
        """Without those that have no place in a split, for a blank time."""
        return rows if self.moments is None else rows[self.moments[rows] >= 0]

    def clusters(self, rows: Integers) -> Integers | None:
        """For each of `rows`, its group or block of time: what standard errors should count."""
        if self.serial and self.moments is not None:
            moments = self.moments[rows]
            return np.searchsorted(np.sort(moments), moments) * _TIME_BLOCKS // max(1, len(rows))
        return None if self.units is None else self.units[rows]


INDEPENDENT = Dependence()


def find_dependence(
    data: pd.DataFrame, target: str, task: Task, features: Sequence[str] | None, independent: bool
) -> Dependence:
    """Subjects that repeat, or else serial correlation; and copies in any case."""
    if independent:
        return INDEPENDENT
    group = reuse(repeated_subjects, data, target, features)
    time = None if group else reuse(serial_time, data, target, task)
    names = choose_features(data, target, features, [group])
    return reuse(dependence_along, data, target, task, names, group, time, False)


def dependence_along(
    data: pd.DataFrame,
    target: str,
    task: Task,
    features: Sequence[str],
    group: str | None,
    time: str | None,
    independent: bool,
) -> Dependence:
    """For a known `group` or `time` column. Unless `independent`, the rest is looked for."""
    response = reuse(read_target, data, target, task)
    units: Integers | None = None if group is None else levels(data, group).codes + 1
    moments = None if time is None else _moments(data, time)
    if independent:
        return Dependence(units, moments, group or time)
    serial = moments is not None and _is_serial(data, response, str(time))
    first = find_copies(data, response, features, reuse(profile, data))
    if first is None:
        return Dependence(units, moments, group or time, serial)
    copies = int(np.count_nonzero(first != np.arange(len(first))))
    units = first if units is None else _joined(units, first)
    return Dependence(
        units, moments if moments is None else moments[first], group or time, serial, copies
    )


def repeated_subjects(
    data: pd.DataFrame, target: str, features: Sequence[str] | None
) -> str | None:
    """A column that names people or animals with several rows each, unless it is a feature."""
    found = repeated_id(data, [target])
    if found is None or found[0] in (features or ()):
        return None
    return found[0] if profile_column(data, found[0]).distinct >= _FEWEST_SUBJECTS else None


def serial_time(data: pd.DataFrame, target: str, task: Task) -> str | None:
    """The table's time column, if the target is serially correlated along it."""
    timeline = find_timeline(data)
    if timeline is None or timeline.name == target:
        return None
    if np.count_nonzero(np.diff(timeline.times)) + 1 < _FEWEST_MOMENTS:
        return None
    is_serial = _is_serial(data, reuse(read_target, data, target, task), timeline.name)
    return timeline.name if is_serial else None


def _is_serial(data: pd.DataFrame, target: Target, time: str) -> bool:
    """Whether the target is serially correlated as a test finds it, and enough to flatter a model.

    That bar is higher, since even a faint drift can spoil a p-value. Classes are taken one by one.
    """
    timeline, is_known = timeline_of(data, time), np.zeros(len(data), dtype=bool)
    is_known[target.rows] = True
    traces = [target.values]
    if not target.is_numeric:
        counts = np.bincount(target.values[target.rows])
        commonest = np.argsort(-counts)[: min(_CLASSES_TRACED, len(counts) - 1)]
        traces = [np.where(is_known, target.values == code, np.nan) for code in commonest]
    for values in traces:
        if serial_in_mean(timeline, values) is not None:
            # Rows of one moment are shuffled, so that the table's order counts for nothing.
            ties = random_state(0).permutation(len(timeline.rows))
            series = values[timeline.rows[np.lexsort((ties, timeline.times))]]
            series = series[~np.isnan(series)]
            bar = max(_LEAST_AUTOCORRELATION, _CLEAR_Z / np.sqrt(len(series)))
            if (
                varies(series[1:])
                and varies(series[:-1])
                and pearson(series[1:], series[:-1]) > bar
            ):
                return True
    return False


def _moments(data: pd.DataFrame, name: str) -> Integers:
    values = column(data, name)
    times = values if types.is_datetime64_any_dtype(values) else raw_numbers(data, name)
    return pd.factorize(times, sort=True)[0]


def _joined(groups: Integers, first: Integers) -> Integers:
    """Groups that share a copied row become one."""
    size = groups.max() + 1
    links = scipy.sparse.coo_array((np.ones(len(groups)), (groups, groups[first])), (size, size))
    return np.asarray(scipy.sparse.csgraph.connected_components(links, directed=False)[1][groups])
