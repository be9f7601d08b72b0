"""Which rows of a table of counts differ from each other."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.stats.adjustment import adjust
from dscore.stats.hypothesis import exact_counts
from dscore.stats.hypothesis.assumptions import too_sparse
from dscore.stats.hypothesis.counts import expected_counts, pearson_statistic
from dscore.stats.hypothesis.follow_ups import pair_places
from dscore.stats.hypothesis.proportions import newcombe_interval
from dscore.table.columns import Level

_MOST_SIMULATED_CELLS = 20_000_000  # for all pairs together: a few seconds' work
_FEWEST_RESAMPLES = 199


def count_pairs(
    table: pd.DataFrame,
    control: Level | None,
    confidence: float,
    *,
    exact: bool,
    resamples: int,
    seed: int,
) -> pd.DataFrame | None:
    """Each pair of rows as a table of its own, with Holm's adjustment.

    Fisher's test is used if `exact`, or where a pair's counts are small. A table of two rows has
    its columns compared instead. Of two outcomes, the estimate is the difference in the share of
    the one named in `within`: the first.
    """
    table = table.T if len(table) == 2 and control is None else table
    labels, counts = table.index.tolist(), table.to_numpy(np.float64)
    places = pair_places(labels, control)
    if not places:
        return None
    affordable = _MOST_SIMULATED_CELLS // (2 * table.shape[1] * len(places))
    resamples = min(resamples, max(_FEWEST_RESAMPLES, affordable))

    def fisher_p(cells: Floats) -> float:
        if cells.shape[1] == 2:
            return exact_counts.hypergeometric_null(cells, "two_sided")[0]
        random = exact_counts.simulated_factorial_sums(cells, resamples, seed)
        return exact_counts.simulated_p(cells, random)

    rows = []
    for first, second in places:
        cells = counts[[first, second]]
        row: dict[str, Any] = {"kind": "counts", "family": f"Between levels of {table.index.name}"}
        row |= {"within": "", "first": labels[first], "second": labels[second]}
        if cells.shape[1] == 2:
            shares = cells[:, 0] / cells.sum(axis=1)
            row |= {"within": str(table.columns[0]), "estimate": shares[0] - shares[1]}
            row["low"], row["high"] = newcombe_interval(cells, confidence, "two_sided")
        rows.append(row | _tested(cells[:, cells.any(axis=0)], exact, fisher_p))
    pairs = pd.DataFrame(rows)
    return pairs.assign(p_adjusted=adjust(pairs["p_adjusted"].to_numpy(), "holm"))


def _tested(cells: Floats, exact: bool, fisher_p: Callable[[Floats], float]) -> dict[str, float]:
    """Cramér's V and the p-value before adjustment."""
    if cells.shape[1] < 2:
        return {"effect_size": 0.0, "p_adjusted": 1.0}
    statistic = pearson_statistic(cells)
    if exact or too_sparse(expected_counts(cells)):
        p_value = fisher_p(cells)
    else:
        p_value = float(scipy.special.chdtrc(cells.shape[1] - 1, statistic))
    return {"effect_size": math.sqrt(statistic / cells.sum()), "p_adjusted": p_value}
