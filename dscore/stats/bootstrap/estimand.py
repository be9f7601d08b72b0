"""What a bootstrap estimates, and the rows that it needs from the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_number
from dscore.stats.bootstrap import design
from dscore.stats.bootstrap.design import Sample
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
class Question:
    """The options of `bootstrap` that say what is estimated, under the same names."""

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
        """Whether the statistic is taken of each subject's difference."""
        return self.paired and self.comparison == "difference" and self.statistic != "proportion"

    @property
    def measured(self) -> list[str]:
        names = (self.value, self.other) if self.columns is None else self.columns
        return [name for name in names if name is not None]

    @property
    def share(self) -> float | None:
        """Which quantile, if the statistic is one."""
        return {"median": 0.5, "quantile": self.quantile}.get(self.statistic)


@dataclass(frozen=True)
class Rows:
    question: Question  # with `groups` and `positive` as they were found
    samples: list[Sample]  # what is resampled: one or two
    sides: list[Sample]  # each group or condition by itself
    n_used: int
    n_excluded: int


def gather(data: pd.DataFrame, question: Question) -> Rows:
    _check(question)
    if question.statistic == "proportion":
        data, question = _with_indicators(data, question)
    rows = _paired(data, question) if question.paired else _independent(data, question)
    names = [f"Group '{label}'" for label in rows.question.groups or ()] or ["The table"]
    for name, sample in zip(names, rows.samples, strict=False):
        fewest = 3 if question.statistic == "correlation" else 2
        design.require_units(sample, fewest, "The table" if question.paired else name)
    _require_variation(rows)
    return rows


def _independent(data: pd.DataFrame, question: Question) -> Rows:
    columns = [numbers(data, name) for name in question.measured]
    clusters, strata = (design.identities(data, n) for n in (question.cluster, question.strata))
    members = [design.complete_rows(columns, clusters, strata)]
    if question.by is not None:
        chosen = choose_levels(data, question.by, question.groups, members[0])
        require_two(chosen.labels, question.by)
        members = [chosen.codes == 0, chosen.codes == 1]
        question = replace(question, groups=chosen.labels)
    samples = design.group_samples(columns, members, clusters, strata, question.keep_sizes)
    used = sum(sample.rows for sample in samples)
    return Rows(question, samples, samples if question.compares else [], used, len(data) - used)


def _paired(data: pd.DataFrame, question: Question) -> Rows:
    repeats = match_subjects(
        data,
        columns=question.columns,
        value=question.value,
        by=question.by,
        groups=question.groups,
        subject=question.subject,
    )
    require_two(repeats.labels, question.by)
    first, second = np.ascontiguousarray(repeats.values.T)
    sides = design.paired_samples(first, second)
    samples = [design.row_sample([first - second])] if question.on_differences else sides
    found = replace(question, groups=repeats.labels)
    return Rows(found, samples, sides, len(data) - repeats.n_excluded, repeats.n_excluded)


def _with_indicators(data: pd.DataFrame, question: Question) -> tuple[pd.DataFrame, Question]:
    """The measured columns as 1 where the level is the one counted, and 0 elsewhere."""
    found = [levels(data, name) for name in question.measured]
    fullest = max(found, key=lambda column: len(column.labels))
    if question.positive is None and len(fullest.labels) > _MOST_LEVELS_TO_GUESS:
        raise InputError(f"'{fullest.name}' has many levels. Say which to count, in `positive`.")
    positive = fullest.labels[positive_code(fullest, question.positive)]
    if not all(set(column.labels) & set(fullest.labels) for column in found):
        raise InputError("The two columns have no level in common. Give them the same wording.")
    data = data.copy(deep=False)
    for column in found:
        meanings = [float(label == positive) for label in column.labels]
        data[column.name] = np.array([*meanings, np.nan])[column.codes]
    return data, replace(question, positive=positive)


def _require_variation(rows: Rows) -> None:
    question = rows.question
    varying = [[varies(values) for values in sample.columns] for sample in rows.samples]
    if question.statistic == "correlation" and not all(map(all, varying)):
        raise InputError("A correlation needs variation in both columns, and one of them has none.")
    if question.on_differences:
        magnitude = largest(*(side.columns[0] for side in rows.sides))
        if not varies(rows.samples[0].columns[0], magnitude):
            raise InputError("There is no variation to resample: every difference is the same.")
    elif not any(map(any, varying)):
        where = " within each group" if question.compares else ""
        advice = " Use the exact tests for counts." if question.statistic == "proportion" else ""
        raise InputError(
            f"There is no variation to resample: '{question.measured[0]}' is constant{where}."
            + advice
        )


def _check(question: Question) -> None:
    check_choice("statistic", question.statistic, Statistic)
    check_choice("comparison", question.comparison, Comparison)
    for name, share, most in (("quantile", question.quantile, 1), ("trim", question.trim, 0.499)):
        check_number(name, share)
        if not 0 <= share <= most:
            raise InputError(f"{name} must be from 0 to {most}, not {share!r}.")
    if isinstance(question.columns, str) or (question.value is None and question.columns is None):
        raise InputError("Name a column in `value`, or list two paired ones in `columns`.")
    if (question.statistic in TWO_COLUMNS) != (question.other is not None):
        raise InputError(
            "A correlation or a ratio of totals, and nothing else, takes a second column in "
            "`other`. For the ratio between two groups, set comparison='ratio'."
        )
    if question.paired and (question.other, question.cluster, question.strata) != (None,) * 3:
        raise InputError("Pairs are resampled whole, and take no `other`, `cluster` or `strata`.")
    if not question.compares and (question.groups is not None or question.comparison == "ratio"):
        raise InputError("To compare groups, name the column that holds them in `by`.")
    if question.columns is not None and question.by is not None:
        raise InputError("Compare either two `columns` or two groups of `by`, not both.")
    if question.value is not None and question.value == question.other:
        raise InputError(f"Choose two different columns, not '{question.value}' twice.")
    if question.by is not None and question.by in question.measured:
        raise InputError(f"'{question.by}' cannot be both the values and the groups.")
