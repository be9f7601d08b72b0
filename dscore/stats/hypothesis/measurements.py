"""The measurements that a test compares, checked, summarised and ready to draw."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import check_number
from dscore.core.pool import run_each
from dscore.stats.groups import (
    RepeatedMeasures,
    largest,
    match_subjects,
    require_two,
    split_groups,
    varies,
)
from dscore.stats.hypothesis.result import BoxPlots, DataFields, SubjectProfiles
from dscore.stats.intervals import critical_t
from dscore.stats.moments import moments
from dscore.stats.summaries import box, spaced
from dscore.table.columns import Level, Levels, column, level_scores, listed, numbers
from dscore.table.inference.marks import is_logged

_MOST_POINTS = 600  # in all groups together
MOST_PROFILES = 60
_SMALLEST_SD = 1e-80  # a statistic built on less could overflow


@dataclass(frozen=True)
class SortedSample:
    """The values of one group or condition in rising order, with their moments."""

    name: str  # as a caution would call it
    ordered: Floats
    mean: float
    rounding_error: float  # of the mean; it matters when values are large and close together
    variance: float  # exactly 0 where the values differ only by rounding noise
    skew: float

    @property
    def size(self) -> int:
        return len(self.ordered)

    def mean_above(self, origin: float) -> float:
        return self.mean - origin + self.rounding_error


def sample_of(values: Floats, name: str, magnitude: float | None = None) -> SortedSample:
    """Differences carry the noise of what was subtracted: give the largest such `magnitude`."""
    ordered = np.sort(values)
    middle = float(ordered[len(ordered) // 2])
    found = moments(ordered, middle)
    if not (varies(ordered[[0, -1]], magnitude) and found.sd > _SMALLEST_SD):
        return SortedSample(name, ordered, middle, 0.0, 0.0, 0.0)
    mean, skew = middle + found.mean, 0.0 if math.isnan(found.skew) else found.skew
    return SortedSample(name, ordered, mean, middle - mean + found.mean, found.sd**2, skew)


def samples_of(parts: Sequence[Floats], names: Sequence[str]) -> list[SortedSample]:
    named = list(zip(parts, names, strict=True))
    return run_each(lambda pair: sample_of(*pair), named, sum(map(len, parts)) // len(parts))


def one_sample(
    data: pd.DataFrame, value: str, null_value: float, confidence: float
) -> tuple[SortedSample, DataFields]:
    check_number("null_value", null_value, -1e60, 1e60)
    values = numbers(data, value)
    present = values[~np.isnan(values)]
    if len(present) < 2:
        raise InputError(f"A test needs at least 2 values, and '{value}' has {len(present)}.")
    sample = sample_of(present, f"'{value}'")
    return sample, DataFields(
        outcome=value,
        by="",
        null_value=null_value,
        labels=[value],
        n_used=sample.size,
        n_excluded=len(values) - sample.size,
        summary=summarise([sample], [value], confidence),
        picture=_box_plots([sample], null_value),
        logged=is_logged(data, value),
    )


def independent_samples(
    data: pd.DataFrame,
    value: str,
    by: str,
    groups: Sequence[Level] | None,
    confidence: float,
    *,
    two: bool = False,
    control: Level | None = None,
) -> tuple[list[SortedSample], DataFields]:
    split = split_groups(data, value, by, groups)
    if two:
        require_two(split.labels, by)
    require_several(split.labels, by)
    control = None if control is None else control_among(split.labels, control, by)
    if len(split.labels) == 2 and control == split.labels[0]:  # treatment minus control
        split = replace(split, labels=split.labels[::-1], values=split.values[::-1])
    samples = samples_of(split.values, [f"group '{label}'" for label in split.labels])
    fields = DataFields(
        outcome=value,
        by=by,
        labels=split.labels,
        n_used=split.n_used,
        n_excluded=split.n_excluded,
        summary=summarise(samples, split.labels, confidence),
        picture=_box_plots(samples),
        logged=is_logged(data, value),
    )
    if control is not None:
        fields["control"] = control
    return samples, fields


def is_ordered(data: pd.DataFrame, value: str) -> bool:
    """Whether a column is an ordered category, such as a rating scale."""
    return column(data, value).dtype.kind not in "iufbmM" and bool(level_scores(data, value))


def without_log(name: object) -> str:
    """A fold change is between the columns themselves, not between "log x" and "log y"."""
    return re.sub(r"^log[ _]", "", str(name))


def control_among(labels: list[Level], control: Level, name: str) -> Level:
    """The control as the data spells it."""
    try:
        return labels[Levels(name, np.zeros(0, dtype=np.int32), labels).code_of(control)]
    except InputError:
        raise InputError(
            f"The control, {control!r}, must be among the groups compared: {listed(labels)}."
        ) from None


def repeated_fields(
    data: pd.DataFrame,
    repeats: RepeatedMeasures,
    value: str | None,
    by: str | None,
    confidence: float,
) -> DataFields:
    """`value` is None for wide data, whose conditions are columns."""
    require_several(repeats.labels, by or "columns")
    if len(repeats.values) < 2:
        raise InputError(
            f"A test needs at least 2 subjects with a value for each of {listed(repeats.labels)}, "
            f"and there are {len(repeats.values)}."
        )
    sources = map(str, repeats.labels) if value is None else [value]
    shown = repeats.values[spaced(len(repeats.values), MOST_PROFILES)]
    samples = samples_of(list(repeats.values.T), [""] * len(repeats.labels))
    return DataFields(
        outcome="" if value is None else value,
        by="" if by is None or value is None else by,
        labels=repeats.labels,
        n_used=len(data) - repeats.n_excluded,
        n_excluded=repeats.n_excluded,
        summary=summarise(samples, repeats.labels, confidence),
        picture=SubjectProfiles(shown, [0] * len(shown)),
        dropped=repeats.dropped,
        logged=all(is_logged(data, name) for name in sources),
    )


def paired_samples(
    data: pd.DataFrame,
    columns: Sequence[str] | None,
    value: str | None,
    by: str | None,
    groups: Sequence[Level] | None,
    subject: str | None,
    confidence: float,
) -> tuple[Floats, Floats, DataFields]:
    repeats = match_subjects(
        data, columns=columns, value=value, by=by, groups=groups, subject=subject
    )
    if columns is not None and len(columns) != 2:
        raise InputError(f"A paired test compares two columns, not {len(columns)}.")
    require_two(repeats.labels, by)
    fields = repeated_fields(data, repeats, value, by, confidence)
    return repeats.values[:, 0], repeats.values[:, 1], fields


def differences(first: Floats, second: Floats) -> SortedSample:
    return sample_of(first - second, "the differences", largest(first, second))


def summarise(
    samples: Sequence[SortedSample], labels: "Sequence[Level] | pd.MultiIndex", confidence: float
) -> pd.DataFrame:
    """`low` and `high` bound the mean. A single value has neither an SD nor an interval."""
    rows = []
    for sample in samples:
        size, mean, ordered = sample.size, sample.mean, sample.ordered
        sd = math.sqrt(sample.variance) if size > 1 else math.nan
        margin = critical_t(max(1, size - 1), confidence) * sd / size**0.5
        median = (ordered[(size - 1) // 2] + ordered[size // 2]) / 2
        rows.append((size, mean, mean - margin, mean + margin, sd, median))
    columns = zip(("count", "mean", "low", "high", "sd", "median"), np.array(rows).T, strict=True)
    index = labels if isinstance(labels, pd.MultiIndex) else pd.Index(list(labels), dtype=object)
    return pd.DataFrame({**dict(columns), "count": np.array([s.size for s in samples])}, index)


def require_several(labels: list[Level], name: str) -> None:
    if len(labels) < 2:
        raise InputError(f"This compares at least two groups, and '{name}' has {listed(labels)}.")


def require_replicates(samples: Sequence[SortedSample]) -> None:
    for sample in samples:
        if sample.size < 2:
            raise InputError(
                f"There is only one value in {sample.name}, so its spread is unknown. "
                "Leave it out, or add rows."
            )


def require_variation(samples: Sequence[SortedSample], what: str) -> None:
    if not any(sample.variance for sample in samples):
        raise InputError(
            f"There is no variation in {what}, so there is no noise to measure a difference "
            "against. Check that this is the right column."
        )


def require_any_difference(samples: Sequence[SortedSample], value: str) -> None:
    if not varies(np.concatenate([sample.ordered[[0, -1]] for sample in samples])):
        raise InputError(f"There is no variation in '{value}': every value is the same.")


def _box_plots(samples: Sequence[SortedSample], reference: float | None = None) -> BoxPlots:
    few = sum(sample.size for sample in samples) <= _MOST_POINTS
    points = [sample.ordered for sample in samples] if few else []
    return BoxPlots([box(sample.ordered) for sample in samples], points, reference)
