"""What in the data speaks against a test's assumptions, and what to do about it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.stats.hypothesis.measurements import SortedSample
from dscore.stats.hypothesis.result import DataFields
from dscore.stats.repeated_ids import repeated_id
from dscore.table.columns import Level

_LARGEST_SMALL_SAMPLE = 500


def shape_cautions(
    samples: Sequence[SortedSample], advice: str = "Take logs first."
) -> tuple[str, ...]:
    """For textbook tests of means: at most one outlier and one skewed group are named."""
    others = (sample for sample in samples if outlier(sample) is None)
    skewed = next((sample for sample in others if _too_skewed(sample, len(samples))), None)
    if skewed is None:
        return outlier_cautions(samples)
    return (
        *outlier_cautions(samples),
        f"The values in {skewed.name} look skewed, and with only {skewed.size} of them this test "
        f"gives too many false positives. {advice}",
    )


def outlier_cautions(samples: Sequence[SortedSample]) -> tuple[str, ...]:
    return tuple(
        f"One value in {sample.name}, {extreme:,.6g}, lies so far out that it drives the mean and "
        "the spread. Check it; if it is an error, filter it out, and if it is real, compare ranks "
        "or take logs."
        for sample in samples
        if (extreme := outlier(sample)) is not None
    )[:1]


def outlier(sample: SortedSample) -> float | None:
    """The furthest value, if Grubbs's test rejects it and it makes much of the variance."""
    size, ends = sample.size, sample.ordered[[0, -1]]
    q1, q3 = sample.ordered[[size // 4, -1 - size // 4]]
    if size < 5 or not sample.variance or (q1 == q3 and np.ptp(ends) == 1):
        return None
    furthest = float(ends[np.abs(ends - sample.mean).argmax()])
    share = (furthest - sample.mean) ** 2 / sample.variance * size / (size - 1) ** 2
    t = scipy.special.stdtrit(size - 2, 0.005 / (2 * size))
    return furthest if share > max(0.15, t * t / (size - 2 + t * t)) else None


def spread_cautions(samples: Sequence[SortedSample], advice: str) -> tuple[str, ...]:
    """For tests that take every group to have the same spread."""
    if not spreads_differ(samples):
        return ()
    spreads = [math.sqrt(sample.variance) for sample in samples if sample.size > 1]
    return (
        f"The spreads differ (SD from {min(spreads):,.3g} to {max(spreads):,.3g}), which this "
        f"test can mistake for a difference in level. {advice}",
    )


def too_small_for_welch(samples: Sequence[SortedSample]) -> bool:
    """Welch's F weighs each group by its own variance, which a few values cannot pin down."""
    count = len(samples)
    return count > 3 and sum(1 / (s.size - 1) for s in samples) >= 0.45 * math.sqrt(count)


def small_group_cautions(samples: Sequence[SortedSample]) -> tuple[str, ...]:
    if not too_small_for_welch(samples):
        return ()
    return (
        f"With {len(samples)} groups of as few as {min(s.size for s in samples)} values, Welch's "
        f"method gives too many false positives. {use_recommended('compare_groups')}",
    )


def use_recommended(function: str) -> str:
    return f"The recommended test ({function}) allows for that."


def spreads_differ(samples: Sequence[SortedSample]) -> bool:
    """Tests tolerate a larger ratio of variances in groups of equal size than in unequal ones."""
    sizes = [sample.size for sample in samples]
    variances = [sample.variance for sample in samples if sample.size > 1]
    tolerated = 2.25 if max(sizes) > 1.5 * min(sizes) else 6
    return max(variances, default=0) > tolerated * min(variances, default=0)


def expected_count_cautions(expected: Floats, advice: str) -> tuple[str, ...]:
    if not too_sparse(expected):
        return ()
    return (
        f"{np.count_nonzero(expected < 5):,} of {expected.size:,} expected counts are below 5 "
        f"(the smallest is {expected.min():.2g}), so the p-value is only rough. {advice}",
    )


def too_sparse(expected: Floats) -> bool:
    """Cochran's rule."""
    return bool(expected.min() < 1 or np.mean(expected < 5) > 0.2)


def independence_cautions(data: pd.DataFrame, fields: DataFields) -> tuple[str, ...]:
    """For a comparison of groups."""
    by = fields["by"]
    return repeated_id_cautions(data, [fields["outcome"], by], {by: fields["labels"]})


def wide_row_cautions(data: pd.DataFrame, columns: Sequence[str] | None) -> tuple[str, ...]:
    """For repeated measurements: in wide data, each row must be another subject."""
    return () if columns is None else repeated_id_cautions(data, columns)


def repeated_id_cautions(
    data: pd.DataFrame, used: Sequence[str], chosen: Mapping[str, Sequence[Level]] | None = None
) -> tuple[str, ...]:
    """For tests of independent rows. `chosen` gives the levels that were compared, by column."""
    found = repeated_id(data, used, chosen)
    if found is None:
        return ()
    return (
        f"The ID in '{found[0]}' is repeated ('{found[1]}' is on several rows), but this test "
        "counts every row as a separate subject, so the p-value may be far off. Average each "
        "subject's replicates first; for different conditions, use a test of the same subjects.",
    )


def _too_skewed(sample: SortedSample, among: int) -> bool:
    """Cochran's rule of 25 values per unit of squared skew, as Sugden amended it.

    The samples that mislead are those that happened to miss the long tail, and so look even. For
    positive values, a spread that is large beside the mean gives the tail away all the same.
    """
    size, skew = sample.size, abs(sample.skew)
    if not 2 < size <= _LARGEST_SMALL_SAMPLE or not sample.variance:
        return False
    error = math.sqrt(6 * size * (size - 1) / ((size - 2) * (size + 1) * (size + 3)))
    visible = skew > max(1, (1.75 if among < 3 else 2.25) * error)
    if sample.ordered[0] >= 0 and sample.skew > 0 and sample.variance > (sample.mean / 2) ** 2:
        visible, skew = visible or size < 30, max(skew, 3 * sample.variance**0.5 / sample.mean)
    return visible and size < 28 + 25 * skew**2
