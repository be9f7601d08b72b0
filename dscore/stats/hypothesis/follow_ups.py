"""Which groups or conditions differ, once a test has looked at them all."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.stats.adjustment import adjust
from dscore.stats.hypothesis.contrast import Contrast, between
from dscore.stats.hypothesis.measurements import SortedSample
from dscore.stats.hypothesis.studentized_range import range_quantile, range_tail
from dscore.stats.intervals import critical_t
from dscore.table.columns import Level

MOST_COMPARED = 25  # groups; more make hundreds of pairs, which nobody reads

PairKind = Literal["all_pairs", "simple_effect", "change", "difference_in_change"]


class Pair(NamedTuple):
    kind: PairKind
    family: str  # names the pairs whose p-values are adjusted together
    within: str  # the level of the other factor, if there is one
    first: Level
    second: Level
    contrast: Contrast


def all_pairs(
    samples: Sequence[SortedSample],
    labels: Sequence[Level],
    confidence: float,
    *,
    equal_var: bool,
    logged: bool,
) -> pd.DataFrame | None:
    """Tukey's comparisons with `equal_var`, else Games and Howell's. Intervals hold jointly."""
    if not 2 < len(samples) <= MOST_COMPARED:
        return None
    dof = sum(sample.size - 1 for sample in samples)
    sd = (sum((sample.size - 1) * sample.variance for sample in samples) / dof) ** 0.5

    def pooled(a: SortedSample, b: SortedSample) -> Contrast:
        error = sd * (1 / a.size + 1 / b.size) ** 0.5
        return Contrast(a.mean_above(b.mean) - b.rounding_error, error, dof, sd)

    family, compare = ("Tukey", pooled) if equal_var else ("Games-Howell", between)
    pairs = [
        Pair("all_pairs", family, "", labels[i], labels[j], compare(samples[i], samples[j]))
        for i, j in combinations(range(len(samples)), 2)
    ]
    pairs = [pair for pair in pairs if pair.contrast.error]
    t, errors, dofs = _unpack(pairs)
    margins = range_quantile(confidence, len(samples), dofs) * errors / 2**0.5
    return _table(pairs, margins, range_tail(np.abs(t) * 2**0.5, len(samples), dofs), logged)


def holm_pairs(pairs: Sequence[Pair], confidence: float, *, logged: bool) -> pd.DataFrame | None:
    """A t-test for each pair that varies, adjusted within its family. Intervals hold singly."""
    pairs = [pair for pair in pairs if pair.contrast.error]
    if not pairs:
        return None
    t, errors, dofs = _unpack(pairs)
    p_values = 2 * scipy.special.stdtr(dofs, -np.abs(t))
    families = np.array([pair.family for pair in pairs])
    for family in set(families):
        p_values[families == family] = adjust(p_values[families == family], "holm")
    margins = critical_t(dofs, confidence) * errors
    return _table(pairs, margins, p_values, logged)


def _unpack(pairs: Sequence[Pair]) -> Floats:
    return np.array([(p.contrast.t, p.contrast.error, p.contrast.dof) for p in pairs]).T


def _table(pairs: Sequence[Pair], margins: Floats, p_values: Floats, logged: bool) -> pd.DataFrame:
    estimates = np.array([pair.contrast.estimate for pair in pairs])
    ends = {"estimate": estimates, "low": estimates - margins, "high": estimates + margins}
    with np.errstate(over="ignore"):
        ratios = zip(("ratio", "ratio_low", "ratio_high"), np.exp([*ends.values()]), strict=True)
    return pd.DataFrame(
        {
            **{name: [getattr(pair, name) for pair in pairs] for name in Pair._fields[:-1]},
            **ends,
            **(dict(ratios) if logged else {}),
            "effect_size": estimates / [pair.contrast.sd for pair in pairs],
            "p_adjusted": p_values,
        }
    )
