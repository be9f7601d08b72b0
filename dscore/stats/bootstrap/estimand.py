"""What a bootstrap estimates, and the rows that it needs from the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_number
from dscore.stats.bootstrap import design
from dscore.stats.bootstrap.design import SamplingFrame
from dscore.stats.groups import choose_levels, largest, match_subjects, require_two, varies
from dscore.table.columns import Level, levels, numbers, positive_code

Statistic = Literal[
    "mean",
    "median",
    "quantile",
    "trimmed_mean",
    "sd",
    "variance",
    "proportion",
    "correlation",
    "ratio",
]
Comparison = Literal["difference", "ratio"]

TWO_COLUMNS = ("correlation", "ratio")
_MOST_LEVELS_TO_GUESS = 20


@dataclass(frozen=True)
class Estimand:
    """What is estimated: the options of `bootstrap` that say so, under the same names.

    Attributes
    ----------
    statistic, value, other, quantile, trim, positive
        The statistic, and what it is taken of.
    by, groups, comparison, columns, subject
        The two groups or conditions, if any, and how they are compared.
    cluster, strata, keep_sizes
        How rows are drawn.
    paired, compares : bool
        Whether each subject is measured twice; whether two groups or conditions are compared.
    on_differences : bool
        Whether the statistic is taken of each subject's difference.
    measured : list of str
        The columns that the statistic reads.
    quantile_level : float or None
        Which quantile, if the statistic is one.
    """

    statistic: Statistic
    value: str | None
    other: str | None
    quantile: float
    trim: float
    positive: Level | None
    by: str | None
    groups: Sequence[Level] | None
    comparison: Comparison
    columns: Sequence[str] | None
    subject: str | None
    cluster: str | None
    strata: str | None
    keep_sizes: bool

    @property
    def paired(self) -> bool:
        return self.columns is not None or self.subject is not None

    @property
    def compares(self) -> bool:
        return self.paired or self.by is not None

    @property
    def on_differences(self) -> bool:
        return self.paired and self.comparison == "difference" and self.statistic != "proportion"

    @property
    def measured(self) -> list[str]:
        names = (self.value, self.other) if self.columns is None else self.columns
        return [name for name in names if name is not None]

    @property
    def quantile_level(self) -> float | None:
        return {"median": 0.5, "quantile": self.quantile}.get(self.statistic)


@dataclass(frozen=True)
class Cases:
    """The complete rows, ready to resample."""

    estimand: Estimand  # with `groups` and `positive` as they were found
    samples: list[SamplingFrame]  # what is resampled: one or two groups, or paired differences
    groups: list[SamplingFrame]  # each group or condition by itself
    n_used: int
    n_excluded: int
    columns: list[Floats]  # the measured ones, with an entry for each row of the table
    codes: Integers | None  # each row's group, or -1 if unused; None for long data by subject
    dropped: list[Level]  # incomplete subjects


def select_cases(data: pd.DataFrame, estimand: Estimand, blocks: Integers | None = None) -> Cases:
    """The rows that have every value needed. Refuses options that conflict, and too few rows.

    Rows that share one of `blocks` are drawn together.
    """
    _check(estimand)
    if estimand.statistic == "proportion":
        data, estimand = _with_indicators(data, estimand)
    cases = (_paired if estimand.paired else _independent)(data, estimand, blocks)
    names = [f"Group '{label}'" for label in cases.estimand.groups or ()] or ["The table"]
    for name, sample in zip(names, cases.samples, strict=False):
        fewest = 3 if estimand.statistic == "correlation" else 2
        design.require_units(sample, fewest, "The table" if estimand.paired else name)
    _require_variation(cases)
    return cases


def _independent(data: pd.DataFrame, estimand: Estimand, blocks: Integers | None) -> Cases:
    columns = [numbers(data, name) for name in estimand.measured]
    clusters, strata = (design.id_codes(data, n) for n in (estimand.cluster, estimand.strata))
    members = [design.complete_rows(columns, clusters, strata)]
    if estimand.by is not None:
        chosen = choose_levels(data, estimand.by, estimand.groups, members[0])
        require_two(chosen.labels, estimand.by)
        members = [chosen.codes == 0, chosen.codes == 1]
        estimand = replace(estimand, groups=chosen.labels)
    if blocks is not None:
        clusters = design.within_strata(blocks, strata)
    samples = design.group_samples(columns, members, clusters, strata, estimand.keep_sizes)
    used, groups = sum(sample.rows for sample in samples), samples if estimand.compares else []
    codes = members[0].view(np.int8) - 1 if estimand.by is None else chosen.codes
    return Cases(estimand, samples, groups, used, len(data) - used, columns, codes, [])


def _paired(data: pd.DataFrame, estimand: Estimand, blocks: Integers | None) -> Cases:
    repeats = match_subjects(
        data,
        columns=estimand.columns,
        value=estimand.value,
        by=estimand.by,
        groups=estimand.groups,
        subject=estimand.subject,
    )
    require_two(repeats.labels, estimand.by)
    first, second = np.ascontiguousarray(repeats.values.T)
    columns, codes = [], None
    if estimand.columns is not None:
        columns = [numbers(data, name) for name in estimand.columns]
        codes = design.complete_rows(columns).view(np.int8) - 1
        blocks = None if blocks is None else blocks[codes == 0]
    samples = conditions = design.paired_samples([first, second], blocks)
    if estimand.on_differences and blocks is None:
        samples = [design.row_sample([first - second])]
    elif estimand.on_differences:
        samples = design.paired_samples([first - second], blocks)
    found, excluded = replace(estimand, groups=repeats.labels), repeats.n_excluded
    used = len(data) - excluded
    return Cases(found, samples, conditions, used, excluded, columns, codes, repeats.dropped)


def _with_indicators(data: pd.DataFrame, estimand: Estimand) -> tuple[pd.DataFrame, Estimand]:
    """The measured columns as 1 where the level is the one counted, and 0 elsewhere."""
    found = [levels(data, name) for name in estimand.measured]
    fullest = max(found, key=lambda column: len(column.labels))
    if estimand.positive is None and len(fullest.labels) > _MOST_LEVELS_TO_GUESS:
        raise InputError(f"'{fullest.name}' has many levels. Say which to count, in `positive`.")
    positive = fullest.labels[positive_code(fullest, estimand.positive)]
    if not all(set(column.labels) & set(fullest.labels) for column in found):
        raise InputError("The two columns have no level in common. Give them the same wording.")
    data = data.copy(deep=False)
    for column in found:
        meanings = [float(label == positive) for label in column.labels]
        data[column.name] = np.array([*meanings, np.nan])[column.codes]
    return data, replace(estimand, positive=positive)


def _require_variation(cases: Cases) -> None:
    estimand = cases.estimand
    varying = [[varies(values) for values in sample.columns] for sample in cases.samples]
    if estimand.statistic == "correlation" and not all(map(all, varying)):
        raise InputError("A correlation needs variation in both columns, and one of them has none.")
    if estimand.on_differences:
        magnitude = largest(*(condition.columns[0] for condition in cases.groups))
        if not varies(cases.samples[0].columns[0], magnitude):
            raise InputError("There is no variation to resample: every difference is the same.")
    elif not any(map(any, varying)):
        where = " within each group" if estimand.compares else ""
        advice = " Use the exact tests for counts." if estimand.statistic == "proportion" else ""
        raise InputError(
            f"There is no variation to resample: '{estimand.measured[0]}' is constant{where}."
            + advice
        )


def _check(estimand: Estimand) -> None:
    check_choice("statistic", estimand.statistic, Statistic)
    check_choice("comparison", estimand.comparison, Comparison)
    for name, share, most in (("quantile", estimand.quantile, 1), ("trim", estimand.trim, 0.499)):
        check_number(name, share)
        if not 0 <= share <= most:
            raise InputError(f"{name} must be from 0 to {most}, not {share!r}.")
    if isinstance(estimand.columns, str) or (estimand.value is None and estimand.columns is None):
        raise InputError("Name a column in `value`, or list two paired ones in `columns`.")
    if (estimand.statistic in TWO_COLUMNS) != (estimand.other is not None):
        raise InputError(
            "A correlation or a ratio of totals, and nothing else, takes a second column in "
            "`other`. For the ratio between two groups, set comparison='ratio'."
        )
    if estimand.paired and (estimand.other, estimand.cluster, estimand.strata) != (None,) * 3:
        raise InputError("Pairs are resampled whole, and take no `other`, `cluster` or `strata`.")
    if not estimand.compares and (estimand.groups is not None or estimand.comparison == "ratio"):
        raise InputError("To compare groups, name the column that holds them in `by`.")
    if estimand.columns is not None and estimand.by is not None:
        raise InputError("Compare either two `columns` or two groups of `by`, not both.")
    if estimand.value is not None and estimand.value == estimand.other:
        raise InputError(f"Choose two different columns, not '{estimand.value}' twice.")
    if estimand.by is not None and estimand.by in estimand.measured:
        raise InputError(f"'{estimand.by}' cannot be both the values and the groups.")
