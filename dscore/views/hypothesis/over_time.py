"""A comparison of two occasions, turned so that it reads forwards in time."""

import math
from dataclasses import replace

from dscore.core.arrays import Interval
from dscore.core.options import Alternative
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.stats.intervals import Estimate
from dscore.table.inference.order import natural_order
from dscore.table.inference.vocabulary import OCCASION_IN_NAME

_PAIRED = ("paired_t", "paired_permutation", "wilcoxon", "mcnemar")
_OPPOSITE: dict[Alternative, Alternative] = {"greater": "less", "less": "greater"}


def is_over_time(result: HypothesisTest) -> bool:
    """Whether the same subjects were measured on two occasions, such as before and after."""
    named = all(OCCASION_IN_NAME.search(str(label)) for label in result.labels)
    return result.method in _PAIRED and named


def as_change(result: HypothesisTest) -> HypothesisTest:
    """With its estimates as the later occasion minus the earlier. Any other result is unchanged."""
    names = list(map(str, result.labels))
    if not is_over_time(result) or natural_order(names) != names:
        return result
    return replace(
        result,
        labels=result.labels[::-1],
        summary=result.summary.iloc[::-1],
        alternative=_OPPOSITE.get(result.alternative, "two_sided"),
        estimate=0.0 - (result.estimate or 0),
        interval=_negated(result.interval),
        effect_size=0.0 - (result.effect_size or 0),
        effect_interval=_negated(result.effect_interval),
        ratio=_inverted(result.ratio),
        odds_ratio=_inverted(result.odds_ratio),
        second_opinion=result.second_opinion
        and replace(
            result.second_opinion,
            bootstrap_interval=_negated(result.second_opinion.bootstrap_interval),
        ),
    )


def _negated(ends: Interval | None) -> Interval | None:
    return None if ends is None else (-ends[1], -ends[0])


def _inverted(ratio: Estimate | None) -> Estimate | None:
    if ratio is None:
        return None
    value, high, low = (1 / x if x else math.inf for x in (ratio.value, *ratio.interval))
    return Estimate(value, (low, high))
