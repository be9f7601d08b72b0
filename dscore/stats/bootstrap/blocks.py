"""The block bootstrap: stretches of neighbouring times are drawn whole, as clusters are."""

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.stats.bootstrap.estimand import Cases
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    Timeline,
    serial_in_correlation,
    serial_in_groups,
)

RESAMPLES_BY_ROW = 500  # enough for a standard error within about 3%
_FEWEST_BLOCKS = 10


def serial_in_statistic(timeline: Timeline | None, cases: Cases) -> SerialCorrelation | None:
    """Serial correlation in whatever the statistic averages."""
    if timeline is None or cases.codes is None:
        return None
    statistic, used = cases.estimand.statistic, cases.codes >= 0
    values, *second = (np.where(used, column, np.nan) for column in cases.columns)
    if statistic == "correlation":
        return serial_in_correlation(timeline, values, second[0])
    if statistic == "ratio":
        values = values - second[0] * np.nansum(values) / (np.nansum(second[0]) or 1)
    elif second:
        values = values - second[0]
    if statistic in ("sd", "variance"):
        values = (values - _group_means(values, cases.codes)) ** 2
    return serial_in_groups(timeline, values, cases.codes)


def time_blocks(timeline: Timeline, codes: Integers, serial: SerialCorrelation) -> Integers:
    """Each row's block, for rows in the groups `codes`. A row with no time is a block by itself.

    A block is twice as long as the rows that count as one. Groups that run side by side share
    blocks, so that what they have in common still cancels. Others, like before and after, do not.
    """
    rows = timeline.rows[codes[timeline.rows] >= 0]
    length, size = 2 * len(rows) / serial.effective_size, len(codes)

    def cut(part: Integers) -> Integers:
        count = min(max(int(len(part) / length), _FEWEST_BLOCKS), len(part))
        return np.arange(len(part)) * count // max(len(part), 1)

    blocks, shared, groups = np.arange(size), cut(rows), range(codes.max() + 1)
    blocks[rows] = size + shared
    present = [np.count_nonzero(np.bincount(shared[codes[rows] == group])) for group in groups]
    if min(present) <= 0.75 * shared[-1]:
        for group in groups:
            own = rows[codes[rows] == group]
            blocks[own] = (1 + group) * size + cut(own)
    return blocks


def _group_means(values: Floats, codes: Integers) -> Floats:
    sums = np.bincount(codes + 1, np.nan_to_num(values))
    return np.asarray((sums / np.maximum(np.bincount(codes + 1), 1))[codes + 1])
