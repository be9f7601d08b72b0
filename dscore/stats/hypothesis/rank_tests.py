"""Rank tests. They ask which values tend to be larger, and say nothing about means."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import Alternative, check_confidence
from dscore.core.pool import run_each
from dscore.stats.groups import EPSILON, SAME_SHARE, match_subjects
from dscore.stats.hypothesis import assumptions, measurements, rank_sums
from dscore.stats.hypothesis.effect_sizes import association
from dscore.stats.hypothesis.null_distributions import check_sides, chi_squared_null
from dscore.stats.hypothesis.result import DataFields, HypothesisTest
from dscore.stats.intervals import tail_share
from dscore.table.columns import Level

_SPREAD_ADVICE = "To compare the means, use Welch's test."


def mann_whitney(
    data: pd.DataFrame,
    *,
    value: str,
    by: str,
    groups: Sequence[Level] | None = None,
    alternative: Alternative = "two_sided",
    confidence: float = 0.95,
) -> HypothesisTest:
    """Do the values of one group tend to be larger than those of the other?

    Assumes independent rows. The p-value is exact, ties included, when both groups have under 50
    values. The statistic is the first group's U; the estimate is the median of all differences,
    first minus second; the effect size is the rank-biserial correlation. Blanks are left out.
    """
    check_sides(alternative, confidence)
    pair, fields = measurements.independent_samples(data, value, by, groups, confidence, two=True)
    measurements.require_any_difference(pair, value)
    first, second = (sample.ordered for sample in pair)
    m, n = len(first), len(second)
    ranked, exact = rank_sums.rank_groups(first, second), max(m, n) < rank_sums.EXACT_BELOW
    if exact:
        p_value, null = rank_sums.exact_null(ranked, m, alternative)
    else:
        sd = math.sqrt(m * n / 12 * (m + n + 1 - ranked.ties / ((m + n) * (m + n - 1))))
        p_value, null = rank_sums.normal_null(ranked.statistic, m * n / 2, sd, alternative)
    critical = rank_sums.critical_rank(m + n, m, tail_share(confidence, alternative), exact=exact)
    shift, interval = rank_sums.median_of_sums(first, -second[::-1], critical, alternative)
    cautions = assumptions.independence_cautions(data, fields) + _too_few(critical)
    return HypothesisTest(
        method="mann_whitney",
        statistic=ranked.statistic,
        p_value=p_value,
        exact=exact,
        alternative=alternative,
        confidence=confidence,
        estimate=shift,
        interval=interval,
        effect_size=ranked.rank_biserial,
        effect_interval=rank_sums.rank_biserial_interval(ranked, confidence, alternative),
        cautions=cautions + assumptions.spread_cautions(pair, _SPREAD_ADVICE),
        null=null,
        **fields,
    )


def wilcoxon(
    data: pd.DataFrame,
    *,
    columns: Sequence[str] | None = None,
    value: str | None = None,
    by: str | None = None,
    groups: Sequence[Level] | None = None,
    subject: str | None = None,
    alternative: Alternative = "two_sided",
    confidence: float = 0.95,
) -> HypothesisTest:
    """Do the same subjects tend to score higher in one of two conditions? The signed-rank test.

    Takes data as `paired_t` does. Pairs that do not differ are not ranked. The p-value is exact,
    ties included, for under 50 pairs that do. The statistic is the sum of the ranks where the first
    condition is higher; the estimate is the differences' pseudo-median, first minus second.
    """
    check_sides(alternative, confidence)
    first, second, fields = measurements.paired_samples(
        data, columns, value, by, groups, subject, confidence
    )
    cautions = assumptions.wide_row_cautions(data, columns)
    return _signed_rank("wilcoxon", first, second, fields, alternative, confidence, cautions)


def one_sample_wilcoxon(
    data: pd.DataFrame,
    *,
    value: str,
    null_value: float = 0.0,
    alternative: Alternative = "two_sided",
    confidence: float = 0.95,
) -> HypothesisTest:
    """Do the values of `value` tend to lie above or below `null_value`? The signed-rank test.

    Assumes independent rows, spread symmetrically. Values equal to `null_value` are not ranked.
    The estimate is the pseudo-median of the others. Blanks are left out.
    """
    check_sides(alternative, confidence)
    sample, fields = measurements.one_sample(data, value, null_value, confidence)
    cautions = assumptions.repeated_id_cautions(data, [value])
    if abs(sample.skew) > 1:
        cautions += (
            f"'{value}' is skewed, so this tests neither its median nor its mean. "
            "Bootstrap the median instead.",
        )
    method, origin = "one_sample_wilcoxon", np.array([float(null_value)])
    return _signed_rank(
        method, sample.ordered, origin, fields, alternative, confidence, cautions, null_value
    )


def kruskal_wallis(
    data: pd.DataFrame,
    *,
    value: str,
    by: str,
    groups: Sequence[Level] | None = None,
    confidence: float = 0.95,
) -> HypothesisTest:
    """Do the values of some groups tend to be larger than those of others?

    Assumes independent rows. The statistic is H, corrected for ties; the effect size is epsilon
    squared, the share of the ranks' variance that lies between groups. Blanks are left out.
    """
    check_confidence(confidence)
    parts, fields = measurements.independent_samples(data, value, by, groups, confidence)
    measurements.require_any_difference(parts, value)
    sums, ties = rank_sums.pooled_ranks([part.ordered for part in parts])
    sizes, rows = np.array([part.size for part in parts]), fields["n_used"]
    squares = float(sizes @ (sums / sizes - (rows + 1) / 2) ** 2)
    h = 12 * (rows - 1) * squares / (rows**3 - rows - ties)
    fields["summary"]["mean_rank"] = sums / sizes
    cautions = assumptions.independence_cautions(data, fields)
    cautions += assumptions.spread_cautions(parts, _SPREAD_ADVICE)
    if sizes.min() < 5:
        cautions += (
            "With a group of under 5 values the p-value is rough. Use a permutation test.",
        )
    return _rank_anova("kruskal_wallis", h, rows - 1, fields, confidence, cautions)


def friedman(
    data: pd.DataFrame,
    *,
    columns: Sequence[str] | None = None,
    value: str | None = None,
    by: str | None = None,
    groups: Sequence[Level] | None = None,
    subject: str | None = None,
    confidence: float = 0.95,
) -> HypothesisTest:
    """Do the same subjects tend to score higher in some conditions than in others?

    Takes data as `repeated_anova` does, and ranks each subject's own values. The effect size is
    Kendall's W, from 0 (no agreement on the order) to 1. Incomplete subjects go into `dropped`.
    """
    check_confidence(confidence)
    repeats = match_subjects(
        data, columns=columns, value=value, by=by, groups=groups, subject=subject
    )
    fields = measurements.repeated_fields(data, repeats, value, by, confidence)
    count, width = repeats.values.shape
    scores, squares = _rank_within_rows(repeats.values)
    if not squares:
        raise InputError("There is no variation: each subject has the same value throughout.")
    statistic = (width - 1) * float(scores @ scores) / squares
    fields["summary"]["mean_rank"] = (scores / count + width + 1) / 2
    cautions = assumptions.wide_row_cautions(data, columns)
    if count * width < 24:
        cautions += ("With so few subjects the p-value is rough. Trust only a clear result.",)
    return _rank_anova("friedman", statistic, count * (width - 1), fields, confidence, cautions)


def _rank_within_rows(values: Floats) -> tuple[Floats, float]:
    """Each column's sum of scores, and the sum of all the squared scores.

    A value's score is twice its centred rank: how many in its row are smaller, less the larger.
    Comparing whole columns is far quicker than sorting a million short rows.
    """
    columns = np.ascontiguousarray(values.T)

    def add_up(own: Floats) -> tuple[float, float]:
        scores = ((own > columns).view(np.int8) - (own < columns)).sum(axis=0, dtype=np.int32)
        return float(scores.sum()), float(np.square(scores).sum())

    totals, squares = np.array(run_each(add_up, list(columns), values.size)).T
    return totals, float(squares.sum())


def _signed_rank(
    method: str,
    first: Floats,
    second: Floats,
    fields: DataFields,
    alternative: Alternative,
    confidence: float,
    cautions: tuple[str, ...],
    null_value: float = 0.0,
) -> HypothesisTest:
    gaps, atol, rtol = _sorted_changes(first, second)
    ranked, count = rank_sums.rank_signs(gaps, atol, rtol), len(gaps)
    total, exact = count * (count + 1) / 2, count < rank_sums.EXACT_BELOW
    if exact:
        p_value, null = rank_sums.exact_null(ranked, None, alternative)
    else:
        sd = math.sqrt(total * (2 * count + 1) / 12 - ranked.ties / 48)
        p_value, null = rank_sums.normal_null(ranked.statistic, total / 2, sd, alternative)
    critical = rank_sums.critical_rank(
        count, None, tail_share(confidence, alternative), exact=exact
    )
    halves = (gaps + null_value) / 2
    centre, interval = rank_sums.median_of_sums(halves, None, critical, alternative)
    return HypothesisTest(
        method=method,
        statistic=ranked.statistic,
        p_value=p_value,
        exact=exact,
        alternative=alternative,
        confidence=confidence,
        null_value=null_value,
        estimate=centre,
        interval=interval,
        effect_size=ranked.rank_biserial,
        effect_interval=rank_sums.rank_biserial_interval(ranked, confidence, alternative),
        cautions=cautions + _too_few(critical),
        null=null,
        **fields,
    )


def _sorted_changes(first: Floats, second: Floats) -> tuple[Floats, float, float]:
    """The differences other than 0, and how far rounding may have moved two of them apart.

    0.3 - 0.1 must tie with 1.4 - 1.2. The noise is given as both an absolute and a relative
    tolerance, so that large values in some rows do not half_step small ones in others.
    """
    gaps = first - second
    sizes, magnitudes = np.abs(gaps), np.abs(first)
    moved = sizes > 2 * EPSILON * magnitudes
    if not moved.any():
        raise InputError("There is no variation: every difference is zero.")
    if not moved.all():
        gaps, sizes, magnitudes = gaps[moved], sizes[moved], magnitudes[moved]
    # What `second` adds to the noise beyond that of `first` is within SAME_SHARE of the difference.
    atol = 4 * EPSILON * magnitudes.max() + SAME_SHARE * sizes.max()
    rtol = 4 * EPSILON * np.divide(magnitudes, sizes, out=magnitudes).max() + SAME_SHARE
    return np.sort(gaps), float(atol), float(rtol)


def _rank_anova(
    method: str,
    statistic: float,
    most: float,
    fields: DataFields,
    confidence: float,
    cautions: tuple[str, ...],
) -> HypothesisTest:
    """`most` is the largest value that the statistic can take."""
    dof = len(fields["labels"]) - 1
    p_value, null = chi_squared_null(statistic, dof)
    _, (low, high) = association(statistic, dof, most, confidence)
    return HypothesisTest(
        method=method,
        statistic=statistic,
        p_value=p_value,
        dof=dof,
        confidence=confidence,
        effect_size=min(1.0, statistic / most),
        effect_interval=(min(1.0, low**2), min(1.0, high**2)),
        cautions=cautions,
        null=null,
        **fields,
    )


def _too_few(critical: int) -> tuple[str, ...]:
    if critical:
        return ()
    return (
        "With so few values a rank test cannot reach significance however large the difference, "
        "and gives no interval. Collect more, or use a t-test.",
    )
