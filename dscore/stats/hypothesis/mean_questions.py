"""A question about one mean or one difference, set up so that its test holds its level.

The recommended tests and the equivalence test ask different things of the same three set-ups.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.options import Alternative
from dscore.stats.groups import match_subjects
from dscore.stats.hypothesis import assumptions, measurements
from dscore.stats.hypothesis.allowances import Allowances
from dscore.stats.hypothesis.contrast import Contrast, against_value, weighted
from dscore.stats.hypothesis.measurements import SortedSample
from dscore.stats.hypothesis.null_simulation import shape_matters, simulate_null
from dscore.stats.hypothesis.result import DataFields, HypothesisTest
from dscore.stats.hypothesis.t_tests import t_result
from dscore.stats.serial_correlation import SerialCorrelation, find_timeline, serial_in_mean
from dscore.table.columns import Level, levels, numbers


@dataclass(frozen=True)
class Simulating:
    resamples: int
    seed: int


@dataclass(frozen=True)
class MeanQuestion:
    method: str  # of the textbook test
    classic: Contrast
    contrast: Contrast  # with the allowances
    allowances: Allowances
    fields: DataFields
    cautions: tuple[str, ...]

    def tested(self, alternative: Alternative, confidence: float) -> HypothesisTest:
        result = t_result(
            self.method, self.contrast, self.fields, alternative, confidence, self.cautions
        )
        return self.allowances.stated(result, self.classic.tested(alternative)[0])


def mean_question(
    method: str,
    samples: Sequence[SortedSample],
    weights: Floats,
    fields: DataFields,
    cautions: tuple[str, ...],
    serial: SerialCorrelation | None,
    simulating: Simulating,
) -> MeanQuestion:
    """About the means of `samples` times `weights`, or a lone one against its null value."""
    if len(samples) == 1:
        classic = against_value(samples[0], fields.get("null_value", 0.0))
    else:
        classic = weighted(samples, weights)
    simulation = None
    if shape_matters(samples):
        simulation = simulate_null(samples, simulating.resamples, simulating.seed)
    allowances = Allowances(simulation, serial)
    cautions += assumptions.outlier_cautions(samples)
    contrast = allowances.applied(classic, weights)
    return MeanQuestion(method, classic, contrast, allowances, fields, cautions)


def about_one_mean(
    data: pd.DataFrame,
    value: str,
    null_value: float,
    confidence: float,
    serial: bool,
    simulating: Simulating,
) -> MeanQuestion:
    sample, fields = measurements.one_sample(data, value, null_value, confidence)
    measurements.require_variation([sample], f"'{value}'")
    cautions, timeline = (
        assumptions.repeated_id_cautions(data, [value]),
        find_timeline(data, serial),
    )
    found = serial_in_mean(timeline, numbers(data, value)) if timeline else None
    return mean_question("one_sample_t", [sample], np.ones(1), fields, cautions, found, simulating)


def about_pairs(
    data: pd.DataFrame,
    columns: Sequence[str] | None,
    value: str | None,
    by: str | None,
    groups: Sequence[Level] | None,
    subject: str | None,
    confidence: float,
    serial: bool,
    simulating: Simulating,
) -> MeanQuestion:
    first, second, fields = measurements.paired_samples(
        data, columns, value, by, groups, subject, confidence
    )
    changes = measurements.differences(first, second)
    measurements.require_variation([changes], "the differences between the two conditions")
    found = None
    if timeline := find_timeline(data, serial):
        if columns is None:
            by_row = _differences_by_row(data, str(value), str(by), fields["labels"], str(subject))
        else:
            by_row = numbers(data, columns[0]) - numbers(data, columns[1])
        found = serial_in_mean(timeline, by_row)
    cautions = assumptions.wide_row_cautions(data, columns)
    return mean_question("paired_t", [changes], np.ones(1), fields, cautions, found, simulating)


def _differences_by_row(
    data: pd.DataFrame, value: str, by: str, conditions: list[Level], subject: str
) -> Floats:
    """For long data: each subject's difference, in the row of its first condition."""
    pairs = match_subjects(data, value=value, by=by, groups=conditions, subject=subject)
    who, when = levels(data, subject), levels(data, by)
    differences = pd.Series(pairs.values[:, 0] - pairs.values[:, 1], pairs.subjects)
    of_subject = np.append(differences.reindex(who.labels), np.nan)
    return np.where(when.codes == when.code_of(conditions[0]), of_subject[who.codes], np.nan)
