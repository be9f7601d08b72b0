"""Where a bootstrap interval should not be trusted, and what to do about it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from dscore.stats.bootstrap.design import SamplingFrame, count_units
from dscore.stats.bootstrap.estimand import Estimand
from dscore.stats.bootstrap.intervals import Inference
from dscore.stats.repeated_ids import repeated_id
from dscore.table.columns import Level

_FEWEST_UNITS, _FEWEST_UNITS_FOR_BCA = 10, 30
_FEWEST_BEYOND = 10  # rows past a quantile, or on the rarer side of a proportion
_FEWEST_EFFECTIVE = 5
_FEWEST_EFFECTIVE_FOR_SPREAD = 15  # an SD depends on the tails, which samples tend to miss
_FEWEST_EFFECTIVE_FOR_T = 2
_SMALLEST_STRATA = 10


def statistic_caution(
    estimand: Estimand, samples: list[SamplingFrame], inference: Inference
) -> str | None:
    """For a quantile with few values beyond it, and a proportion with a rare outcome."""
    rows, share = min(sample.rows for sample in samples), estimand.quantile_level
    if inference.method in ("order_statistics", "expanded") and share is not None:
        return _unbounded_caution(inference, share)
    if inference.method == "score":
        return None
    if share is not None and share != 0.5 and rows * min(share, 1 - share) < _FEWEST_BEYOND:
        return (
            f"Fewer than {_FEWEST_BEYOND} values lie beyond this quantile, and no resample can "
            "go past the most extreme of them, so the interval is too narrow. The automatic "
            "interval allows for that."
        )
    if estimand.statistic == "proportion":
        rarer = min(np.bincount(sample.columns[0] > 0, minlength=2).min() for sample in samples)
        if rarer < _FEWEST_BEYOND:
            return (
                f"One outcome occurs fewer than {_FEWEST_BEYOND} times, too few to resample well. "
                "Use an exact test for counts instead."
            )
    return None


def _unbounded_caution(inference: Inference, level: float) -> str | None:
    options, (low, high) = inference.options, inference.interval
    sides = {
        "below": math.isinf(low) and options.alternative != "less",
        "above": math.isinf(high) and options.alternative != "greater",
    }
    if not any(sides.values()):
        return None
    where = " or ".join(side for side, is_open in sides.items() if is_open)
    nearer = max(level, 1 - level)
    advice = "No sample can bound the smallest or largest value."
    if nearer < 1:
        needed = math.ceil(math.log(options.tail) / math.log(nearer))
        advice = f"That takes at least {needed:,} independent rows in each group."
    return (
        f"Too few values lie beyond this quantile to bound it from {where}, so the interval is "
        f"open there. {advice}"
    )


def sample_caution(
    samples: list[SamplingFrame], inference: Inference, unit: str, statistic: str
) -> str | None:
    """The gravest weakness of the data, if any. `unit` names what is drawn, such as "rows"."""
    if inference.method in ("order_statistics", "score"):
        return None
    fewest, named = min(map(count_units, samples)), inference.method in ("bca", "percentile")
    advised = _FEWEST_UNITS_FOR_BCA if named else _FEWEST_UNITS
    if fewest < advised:
        where = " in a group" if len(samples) > 1 and unit != "pairs" else ""
        return (
            f"With only {fewest} {unit}{where}, a bootstrap interval can be too narrow. "
            f"Treat it as rough until there are about {advised}."
        )
    if named and any(s.unit_count < _SMALLEST_STRATA * (len(s.bounds) - 1) for s in samples):
        return (
            f"The strata average fewer than {_SMALLEST_STRATA} {unit}, which makes the interval "
            "too narrow. Use broader strata, or none."
        )
    spread = statistic in ("sd", "variance")
    enough = _FEWEST_EFFECTIVE_FOR_SPREAD if spread else _FEWEST_EFFECTIVE
    if not named:  # the bootstrap-t copes with all but one or two dominant units
        enough = _FEWEST_EFFECTIVE_FOR_T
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
