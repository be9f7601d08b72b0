"""Rank tests. They ask which values tend to be larger, and say nothing about means."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy

from dscore.arrays import Floats
from dscore.errors import InputError
from dscore.options import Alternative, check_confidence
from dscore.stats.groups import match_subjects
from dscore.stats.testing import assumptions, rank_sums, samples
from dscore.stats.testing.intervals import association, correlation_interval, tail_share
from dscore.stats.testing.nulls import check_sides, chi_squared_null
from dscore.stats.testing.result import HypothesisTest, Scope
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
    pair, scope = samples.independent_samples(data, value, by, groups, confidence, two=True)
    samples.require_any_difference(pair, value)
    first, second = (sample.ordered for sample in pair)
    m, n = len(first), len(second)
    sums, ranks, ties = rank_sums.pooled_ranks([first, second])
    u, exact = float(sums[0] - m * (m + 1) / 2), max(m, n) < rank_sums.EXACT_BELOW
    sd = math.sqrt(m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1))))
    if exact:
        p_value, null = rank_sums.exact_null(ranks, m, u, alternative)
    else:
        p_value, null = rank_sums.normal_null(u, m * n / 2, sd, alternative)
    critical = rank_sums.critical_rank(m + n, m, tail_share(confidence, alternative), exact=exact)
    shift, interval = rank_sums.median_of_sums(first, -second[::-1], critical, alternative)
    lead = 2 * u / (m * n) - 1
    cautions = assumptions.independence_cautions(data, scope) + _too_few(critical)
    return HypothesisTest(
        method="mann_whitney",
        statistic=u,
        p_value=p_value,
        exact=exact,
        alternative=alternative,
        confidence=confidence,
        estimate=shift,
        interval=interval,
        effect_size=lead,
        effect_interval=correlation_interval(lead, 2 * sd / (m * n), confidence, alternative),
        cautions=cautions + assumptions.spread_cautions(pair, _SPREAD_ADVICE),
        null=null,
        **scope,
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
    first, second, scope = samples.paired_samples(
        data, columns, value, by, groups, subject, confidence
    )
    noise = 2 * np.finfo(np.float64).eps * np.maximum(np.abs(first), np.abs(second))
    cautions = assumptions.wide_row_cautions(data, columns)
    return _signed_rank("wilcoxon", first - second, noise, scope, alternative, confidence, cautions)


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
    sample, scope = samples.one_sample(data, value, null_value, confidence)
    noise = 2 * np.finfo(np.float64).eps * np.maximum(np.abs(sample.ordered), abs(null_value))
    cautions = assumptions.repeated_id_cautions(data, [value])
    if abs(sample.skew) > 1:
        cautions += (
            f"'{value}' is skewed, so this tests neither its median nor its mean. "
            "Bootstrap the median instead.",
        )
    gaps = sample.ordered - null_value
    method = "one_sample_wilcoxon"
    return _signed_rank(method, gaps, noise, scope, alternative, confidence, cautions, null_value)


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
    parts, scope = samples.independent_samples(data, value, by, groups, confidence)
    samples.require_any_difference(parts, value)
    sums, _, ties = rank_sums.pooled_ranks([part.ordered for part in parts])
    sizes, rows = np.array([part.size for part in parts]), scope["n_used"]
    h = (
        12
        * (rows - 1)
        * float(sizes @ (sums / sizes - (rows + 1) / 2) ** 2)
        / (rows**3 - rows - ties)
    )
    scope["summary"]["mean_rank"] = sums / sizes
    cautions = assumptions.independence_cautions(data, scope)
    cautions += assumptions.spread_cautions(parts, _SPREAD_ADVICE)
    if sizes.min() < 5:
        cautions += (
            "With a group of under 5 values the p-value is rough. Use a permutation test.",
        )
    return _rank_anova("kruskal_wallis", h, rows - 1, scope, confidence, cautions)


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
    scope = samples.repeated_scope(data, repeats, value, by, subject, confidence)
    count, width = repeats.values.shape
    ranks = scipy.stats.rankdata(repeats.values, axis=1) - (width + 1) / 2
    if not ranks.any():
        raise InputError("There is no variation: each subject has the same value throughout.")
    statistic = (width - 1) * float(np.sum(ranks.sum(axis=0) ** 2) / np.sum(ranks**2))
    scope["summary"]["mean_rank"] = ranks.mean(axis=0) + (width + 1) / 2
    cautions = assumptions.wide_row_cautions(data, columns)
    if count * width < 24:
        cautions += ("With so few subjects the p-value is rough. Trust only a clear result.",)
    return _rank_anova("friedman", statistic, count * (width - 1), scope, confidence, cautions)


def _signed_rank(
    method: str,
    gaps: Floats,
    noise: Floats,
    scope: Scope,
    alternative: Alternative,
    confidence: float,
    cautions: tuple[str, ...],
    null_value: float = 0.0,
) -> HypothesisTest:
    """`noise` is how far rounding may have moved each gap: 0.3 - 0.1 must tie with 1.4 - 1.2."""
    sizes = np.abs(gaps)
    order = np.argsort(sizes)
    order = order[(sizes > noise)[order]]
    if not len(order):
        raise InputError("There is no variation: every difference is zero.")
    gaps, noise, count = gaps[order], noise[order], len(order)
    ranks, ties = rank_sums.midranks(np.abs(gaps), noise[1:] + noise[:-1])
    v, total = float(ranks.sum(where=gaps > 0)), count * (count + 1) / 2
    sd, exact = math.sqrt(total * (2 * count + 1) / 12 - ties / 48), count < rank_sums.EXACT_BELOW
    if exact:
        p_value, null = rank_sums.exact_null(ranks, None, v, alternative)
    else:
        p_value, null = rank_sums.normal_null(v, total / 2, sd, alternative)
    critical = rank_sums.critical_rank(
        count, None, tail_share(confidence, alternative), exact=exact
    )
    halves = (np.sort(gaps) + null_value) / 2
    centre, interval = rank_sums.median_of_sums(halves, None, critical, alternative)
    lead = 2 * v / total - 1
    return HypothesisTest(
        method=method,
        statistic=v,
        p_value=p_value,
        exact=exact,
        alternative=alternative,
        confidence=confidence,
        null_value=null_value,
        estimate=centre,
        interval=interval,
        effect_size=lead,
        effect_interval=correlation_interval(lead, 2 * sd / total, confidence, alternative),
        cautions=cautions + _too_few(critical),
        null=null,
        **scope,
    )


def _rank_anova(
    method: str,
    statistic: float,
    most: float,
    scope: Scope,
    confidence: float,
    cautions: tuple[str, ...],
) -> HypothesisTest:
    """`most` is the largest value that the statistic can take."""
    dof = len(scope["labels"]) - 1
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
        **scope,
    )


def _too_few(critical: int) -> tuple[str, ...]:
    if critical:
        return ()
    return (
        "With so few values a rank test cannot reach significance however large the difference, "
        "and gives no interval. Collect more, or use a t-test.",
    )
