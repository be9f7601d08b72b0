"""What `chart` returns."""

from dataclasses import field

import pandas as pd

from dscore.core.results import result_class
from dscore.stats.charts.groups import Groups
from dscore.stats.charts.mapping import Part, Statistic
from dscore.stats.charts.marks import Mark
from dscore.stats.charts.summary import Summary
from dscore.table.columns import Level


@result_class
class Chart:
    """The numbers behind a chart.

    Attributes
    ----------
    table : DataFrame
        A row per group: a column for each column that divides the rows, then `count`, `estimate`,
        `low` and `high`. The estimate is the `statistic`, which is the median for a distribution;
        or the slope for "scatter" and "smooth". For "pairs" it is the correlation of `first` and
        `second`. Over time, `partial` marks a period that the dates cover only in part.
    mark, x, y, statistic, positive, log_x, log_y, where, confidence
        As asked for, with defaults filled in.
    value : str or None
        The column that is summarized. None where rows are counted.
    weights : str or None
        The column of weights that was applied.
    groups : dict
        The groups along the axis ("across"), of the colours and of the panels ("facet").
    shares_of : str or None
        Which of these have shares that add up to 1.
    summary : Summary
        What the marks are drawn from.
    missing : dict
        How many rows have a blank that cannot be drawn, in each column. A row may have several.
    not_positive : dict
        How many values a log axis cannot show, in each column.
    n_used, n_excluded : int
        The rows that count, and those left out.
    cautions : tuple of str
        What to know before relying on the chart.
    """

    table: pd.DataFrame
    mark: Mark
    x: str
    y: str | None
    value: str | None
    statistic: Statistic | None
    positive: Level | None
    weights: str | None
    where: str | None
    confidence: float
    log_x: bool = field(repr=False)
    log_y: bool = field(repr=False)
    groups: dict[Part, Groups] = field(repr=False)
    shares_of: Part | None = field(repr=False)
    summary: Summary = field(repr=False)
    missing: dict[str, int]
    not_positive: dict[str, int] = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
