"""A comparison of means, done again by permutation and by the bootstrap."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from dscore.core.arrays import Interval
from dscore.core.options import check_resamples, check_seed
from dscore.stats.hypothesis.measurements import SortedSample
from dscore.stats.hypothesis.result import HypothesisTest, SecondOpinion, is_significant
from dscore.stats.intervals import sided, tail_share

RESAMPLES = 9_999

_BORDERLINE = (
    "The second opinion disagrees: whether this is significant depends on the method. Report it "
    "as borderline, and collect more data if you can."
)
_TOO_FEW = (
    "The second opinion disagrees: with so few values no permutation test can be significant, so "
    "this result rests on the values being normal. Say so when you report it."
)


def check_resampling(resamples: int, seed: int) -> None:
    check_resamples(resamples)
    check_seed(seed)


def with_second_opinion(
    result: HypothesisTest, samples: Sequence[SortedSample], resamples: int, seed: int
) -> HypothesisTest:
    """`samples` are the groups, or one sample of values or of paired differences."""
    from dscore.stats.bootstrap import permutation

    values, sides = [sample.ordered for sample in samples], result.alternative
    if min(map(len, values)) < 2:
        return result
    if len(values) == 1:
        size = max(
            abs(result.null_value), result.summary["mean"].abs().max(), *abs(values[0][[0, -1]])
        )
        permuted = permutation.permute_signs(
            values[0] - result.null_value,
            magnitude=size,
            alternative=sides,
            resamples=resamples,
            seed=seed,
        )
    elif result.terms is None:
        permuted = permutation.permute_two_groups(
            *values, alternative=sides, resamples=resamples, seed=seed
        )
    else:
        permuted = permutation.permute_groups(values, resamples=resamples, seed=seed)
    verdicts = {result.significant, is_significant(permuted.p_value, result.confidence)}
    ends = _bootstrap_interval(result, samples, resamples, seed) if result.terms is None else None
    if ends is not None:
        verdicts.add(not ends[0] <= result.null_value <= ends[1])
    opinion = SecondOpinion(permuted.p_value, permuted.exact, ends, disagrees=len(verdicts) > 1)
    at_floor = permuted.exact and permuted.p_value * len(permuted.replicates) < 2.5
    caution = _TOO_FEW if at_floor and result.significant else _BORDERLINE
    cautions = (*result.cautions, caution) if opinion.disagrees else result.cautions
    return replace(result, second_opinion=opinion, cautions=cautions)


def _bootstrap_interval(
    result: HypothesisTest, samples: Sequence[SortedSample], resamples: int, seed: int
) -> Interval | None:
    from dscore.stats.bootstrap.estimates import bootstrap

    confidence = 1 - 2 * tail_share(result.confidence, result.alternative)
    if confidence <= 0:
        return None
    codes = np.repeat(np.arange(len(samples)), [sample.size for sample in samples])
    rows = pd.DataFrame({"value": np.concatenate([s.ordered for s in samples]), "group": codes})
    by = "group" if len(samples) == 2 else None
    found = bootstrap(
        rows, value="value", by=by, confidence=confidence, resamples=resamples, seed=seed
    )
    return sided(*found.interval, result.alternative)
