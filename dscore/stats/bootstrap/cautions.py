"""Where a bootstrap interval should not be trusted, and what to do about it."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from dscore.stats.bootstrap.design import SamplingFrame, count_units
from dscore.stats.bootstrap.estimand import Estimand
from dscore.stats.bootstrap.intervals import Inference
from dscore.stats.repeated_ids import repeated_id
from dscore.table.columns import Level

_FEWEST_UNITS = 30
_FEWEST_BEYOND = 10  # rows past a quantile, or on the rarer side of a proportion
_FEWEST_EFFECTIVE = 5
_FEWEST_EFFECTIVE_FOR_SPREAD = 15  # an SD depends on the tails, which samples tend to miss
_SMALLEST_STRATA = 10


def statistic_caution(estimand: Estimand, samples: list[SamplingFrame]) -> str | None:
    """For a quantile with few values beyond it, and a proportion with a rare outcome."""
    rows, share = min(sample.rows for sample in samples), estimand.quantile_level
    if share is not None and share != 0.5 and rows * min(share, 1 - share) < _FEWEST_BEYOND:
        return (
            f"Fewer than {_FEWEST_BEYOND} values lie beyond this quantile, and no resample can "
            "go past the most extreme of them, so the interval is too narrow. Choose a quantile "
            "nearer the middle, or collect more data."
        )
    if estimand.statistic == "proportion":
        rarer = min(np.bincount(sample.columns[0] > 0, minlength=2).min() for sample in samples)
        if rarer < _FEWEST_BEYOND:
            return (
                f"One outcome occurs fewer than {_FEWEST_BEYOND} times, too few to resample well. "
                "Use an exact test for counts instead."
            )
    return None


def sample_caution(
    samples: list[SamplingFrame], inference: Inference, unit: str, statistic: str
) -> str | None:
    """The gravest weakness of the data, if any. `unit` is "rows", "pairs" or "clusters"."""
    fewest = min(map(count_units, samples))
    if fewest < _FEWEST_UNITS:
        where = " in a group" if len(samples) > 1 and unit != "pairs" else ""
        return (
            f"With only {fewest} {unit}{where}, a bootstrap interval tends to be too narrow. "
            f"Treat it as rough until there are about {_FEWEST_UNITS}."
        )
    if any(sample.unit_count < _SMALLEST_STRATA * (len(sample.bounds) - 1) for sample in samples):
        return (
            f"The strata average fewer than {_SMALLEST_STRATA} {unit}, which makes the interval "
            "too narrow. Use broader strata, or none."
        )
    spread = statistic in ("sd", "variance")
    enough = _FEWEST_EFFECTIVE_FOR_SPREAD if spread else _FEWEST_EFFECTIVE
    if statistic not in ("median", "quantile") and inference.effective_units < enough:
        advice = ", or use a median or a trimmed mean" if statistic == "mean" else ""
        return (
            f"A few extreme {unit} account for most of the uncertainty, so the interval is "
            f"unreliable. Check them for errors{advice}."
        )
    return None


def repeat_caution(
    data: pd.DataFrame,
    used: list[str],
    chosen: Mapping[str, Sequence[Level]] | None = None,
    unit: str = "rows",
) -> str | None:
    """For rows that were resampled as independent, although an ID column repeats."""
    found = repeated_id(data, used, chosen)
    if found is None:
        return None
    advice = (
        "Average each subject's rows first."
        if unit == "pairs"
        else f"Use '{found[0]}' as the cluster ID."
    )
    return (
        f"The ID in '{found[0]}' is repeated, but each row was resampled as a separate subject, "
        f"so the interval may be far off. {advice}"
    )


def replicate_caution(inference: Inference) -> str | None:
    """For replicates that are tied, often undefined, or too few to place the interval's ends."""
    if inference.interval[0] == inference.interval[1]:
        return (
            "Nearly every resample gives the same value, as happens with many ties, so the "
            "interval has no width. Do not read it as a precise measurement."
        )
    if inference.undefined >= inference.resamples / 100:
        return (
            f"The statistic has no value on {inference.undefined / inference.resamples:.0%} of "
            "the resamples, so the interval is rough. It needs more, or more varied, rows."
        )
    if inference.ends_on_extreme:
        return "An end of the interval rests on the last few resamples. Use more resamples."
    return None
