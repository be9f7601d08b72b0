"""Which groups or conditions differ, once a test has looked at them all."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.stats.adjustment import adjust
from dscore.stats.hypothesis.contrast import Contrast
from dscore.stats.hypothesis.result import DataFields, HypothesisTest
from dscore.stats.hypothesis.studentized_range import largest_t_of_all_pairs, largest_t_of_controls
from dscore.stats.intervals import critical_t
from dscore.table.columns import Level

MOST_COMPARED = 25  # groups; more make hundreds of pairs, which nobody reads
_MOST_AGAINST_CONTROL = 100

# The intervals of the first two kinds hold jointly. The others are Holm-adjusted, and hold singly.
PairKind = Literal[
    "all_pairs",
    "control",
    "simple_effect",
    "change",
    "difference_in_change",
    "mean_ranks",
    "permuted",
    "counts",
]


class Pair(NamedTuple):
    kind: PairKind
    family: str  # names the pairs whose p-values are adjusted together
    within: str  # the level of the other factor, if there is one
    first: Level
    second: Level
    contrast: Contrast


def pair_places(labels: Sequence[Level], control: Level | None) -> list[tuple[int, int]]:
    """Each group against the control, or else each against every later one; none if too many."""
    if not 2 < len(labels) <= (MOST_COMPARED if control is None else _MOST_AGAINST_CONTROL):
        return []
    if control is None:
        return list(combinations(range(len(labels)), 2))
    return [(place, labels.index(control)) for place, x in enumerate(labels) if x != control]


def pair_weights(count: int, first: int, second: int) -> Floats:
    weights = np.zeros(count)
    weights[[first, second]] = 1, -1
    return weights


def pairs_of(
    kind: PairKind,
    family: str,
    contrast_of: Callable[[int, int], Contrast],
    fields: DataFields,
    *,
    later_first: bool = False,
) -> list[Pair]:
    """`contrast_of` takes two groups' places. Changes are written with the `later_first`."""
    labels, control = fields["labels"], fields.get("control")
    places = pair_places(labels, control)
    places = [(j, i) for i, j in places] if later_first and control is None else places
    return [Pair(kind, family, "", labels[i], labels[j], contrast_of(i, j)) for i, j in places]


def joint_pairs(
    family: str,
    contrast_of: Callable[[int, int], Contrast],
    variances: Floats,
    fields: DataFields,
    confidence: float,
) -> pd.DataFrame | None:
    """By the distribution of the largest t, as Tukey and Dunnett did. Intervals hold jointly.

    `variances` are those of the groups' estimates, on any scale.
    """
    labels, control = fields["labels"], fields.get("control")
    kind: PairKind = "all_pairs" if control is None else "control"
    pairs = pairs_of(kind, family if control is None else "Dunnett", contrast_of, fields)
    pairs = [pair for pair in pairs if pair.contrast.error]
    if not pairs:
        return None
    if control is None:
        largest_t = largest_t_of_all_pairs(len(labels))
    else:
        place = labels.index(control)
        largest_t = largest_t_of_controls(variances[place], np.delete(variances, place))
    t, dofs = _unpack(pairs)
    critical, p_values = largest_t.quantile(confidence, dofs), largest_t.tail(np.abs(t), dofs)
    return _table(pairs, critical, p_values, fields.get("logged", False))


def holm_pairs(
    pairs: Sequence[Pair],
    confidence: float,
    *,
    logged: bool,
    p_value_of: Callable[[Pair], float] | None = None,
) -> pd.DataFrame | None:
    """A t-test, unless `p_value_of` is given, for each pair that varies. Intervals hold singly."""
    pairs = [pair for pair in pairs if pair.contrast.error]
    if not pairs:
        return None
    t, dofs = _unpack(pairs)
    p_values = 2 * scipy.special.stdtr(dofs, -np.abs(t))
    if p_value_of is not None:
        p_values = np.array(list(map(p_value_of, pairs)))
    families = np.array([pair.family for pair in pairs])
    for family in set(families):
        p_values[families == family] = adjust(p_values[families == family], "holm")
    return _table(pairs, critical_t(dofs, confidence), p_values, logged)


def dunn_pairs(
    fields: DataFields,
    variances: Floats,
    sd: float,
    confidence: float,
    *,
    later_first: bool = False,
) -> pd.DataFrame | None:
    """Dunn's z-tests of the summary's mean ranks, which have these `variances` if none differ."""
    means = fields["summary"]["mean_rank"].to_numpy()

    def contrast_of(i: int, j: int) -> Contrast:
        return Contrast(means[i] - means[j], math.sqrt(variances[i] + variances[j]), math.inf, sd)

    pairs = pairs_of("mean_ranks", "Dunn", contrast_of, fields, later_first=later_first)
    return holm_pairs(pairs, confidence, logged=False)


def only_pair(result: HypothesisTest) -> pd.DataFrame:
    """A test of two groups, in the form of the follow-ups of several."""
    row: dict[str, Any] = {"kind": "all_pairs" if result.control is None else "control"}
    row |= {"family": "", "within": "", "first": result.labels[0], "second": result.labels[1]}
    row["estimate"], (row["low"], row["high"]) = result.estimate, result.interval or (None, None)
    if result.ratio is not None:
        row["ratio"], (row["ratio_low"], row["ratio_high"]) = result.ratio
    return pd.DataFrame([row | {"effect_size": result.effect_size, "p_adjusted": result.p_value}])


def _unpack(pairs: Sequence[Pair]) -> Floats:
    return np.array([(pair.contrast.tabled_t, pair.contrast.dof) for pair in pairs]).T


def _table(pairs: Sequence[Pair], critical: Floats, p_values: Floats, logged: bool) -> pd.DataFrame:
    estimates = np.array([pair.contrast.estimate for pair in pairs])
    low, high = np.transpose([p.contrast.ends(c) for p, c in zip(pairs, critical, strict=True)])
    ends = {"estimate": estimates, "low": low, "high": high}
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
