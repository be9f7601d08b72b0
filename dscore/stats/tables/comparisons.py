"""Tests and standardised differences from a table's sums, with or without weights."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.core.options import DEFAULT_SEED
from dscore.stats.hypothesis import exact_counts
from dscore.stats.hypothesis.assumptions import expected_count_cautions
from dscore.stats.hypothesis.counts import expected_counts, pearson_statistic
from dscore.stats.tables.cell_sums import CellSums

_MOST_ADJUSTED_CELLS = 1_000  # Rao and Scott's correction takes the cube of this in time
_MOST_EXACT_CELLS = 400
_RANDOM_TABLES = 10_000


class Verdict(NamedTuple):
    p_value: float = math.nan
    test: str = ""  # its name, for a reader


def independence_test(totals: Floats, squares: Floats, design_size: int | None) -> Verdict:
    """For a two-way table of each cell's sum of weights, and its sum of squared weights."""
    kept = np.ix_(totals.any(axis=1), totals.any(axis=0))
    totals, squares = totals[kept], squares[kept]
    if min(totals.shape) < 2:
        return Verdict()
    if design_size is not None:
        fits = totals.size <= _MOST_ADJUSTED_CELLS
        return _rao_scott(totals, squares, design_size) if fits else Verdict()
    if not expected_count_cautions(expected_counts(totals), ""):
        dof = (totals.shape[0] - 1) * (totals.shape[1] - 1)
        return Verdict(float(scipy.special.chdtrc(dof, pearson_statistic(totals))), "Chi-squared")
    if totals.shape == (2, 2):
        return Verdict(exact_counts.hypergeometric_null(totals, "two_sided")[0], "Fisher's exact")
    if totals.size > _MOST_EXACT_CELLS:
        return Verdict()
    if (exact := exact_counts.enumerated_p(totals)) is not None:
        return Verdict(exact, "Fisher's exact")
    random = exact_counts.simulated_factorial_sums(totals, _RANDOM_TABLES, DEFAULT_SEED)
    return Verdict(exact_counts.simulated_p(totals, random), "Fisher's, simulated")


def weighted_means_test(sums: CellSums, groups: int, name: str) -> Verdict:
    """Wald's F for the first `groups` cells, whose design-based means are uncorrelated."""
    filled = np.flatnonzero(sums.count[:groups])
    means, variances = sums.mean[filled], sums.mean_variance[filled]
    if len(filled) < 2 or np.isnan(variances).any() or np.count_nonzero(variances == 0) > 1:
        return Verdict()
    gaps = means[1:] - means[0]
    wald = gaps @ np.linalg.solve(np.diag(variances[1:]) + variances[0], gaps)
    dof = len(gaps), sums.count[filled].sum() - len(filled)
    return Verdict(float(scipy.special.fdtrc(*dof, wald / dof[0])), name)


def smd_of_means(means: Floats, variances: Floats) -> float:
    """The absolute standardised difference, averaged over all pairs of groups."""
    known = np.flatnonzero(~np.isnan(variances))
    first, second = (known[each] for each in np.triu_indices(len(known), 1))
    gaps = np.abs(means[first] - means[second])
    with np.errstate(divide="ignore", invalid="ignore"):
        sizes = np.where(gaps == 0, 0, gaps / np.sqrt((variances[first] + variances[second]) / 2))
    return float(sizes.mean()) if len(sizes) else math.nan


def smd_of_shares(totals: Floats) -> float:
    """Yang and Dalton's, from a row per group and a column per level, averaged over all pairs."""
    totals = totals[totals.any(axis=1)]
    sizes = []
    for first, second in combinations(totals / totals.sum(axis=1, keepdims=True), 2):
        # With the mean of the two multinomial covariances, the Mahalanobis distance reduces to
        # this function of the chi-squared distance, which is 4 if the groups share no level.
        either = first + second > 0
        distance = 2 * np.sum((first - second)[either] ** 2 / (first + second)[either])
        overlap = 1 - distance / 4
        sizes.append(math.sqrt(distance / overlap) if overlap > 1e-12 else math.inf)
    return float(np.mean(sizes)) if sizes else math.nan


def _rao_scott(totals: Floats, squares: Floats, design_size: int) -> Verdict:
    """Pearson's statistic over the design effects, as an F with Satterthwaite's correction."""
    whole = totals.sum()
    shares, squares = totals.ravel() / whole, squares.ravel() / whole**2
    scores = np.eye(len(shares)) - shares
    covariance = (scores.T * squares) @ scores * design_size / (design_size - 1)
    interactions = np.kron(*(np.eye(size)[:, 1:] - 1 / size for size in totals.shape))
    scaled = interactions / np.where(shares > 0, shares, np.inf)[:, None]
    effects = np.linalg.pinv(interactions.T @ scaled) @ (scaled.T @ covariance @ scaled)
    trace = float(np.trace(effects))
    if not trace > 1e-9 / design_size:
        return Verdict()
    dof = trace**2 / np.sum(effects * effects.T)
    statistic = pearson_statistic(totals / whole) / trace
    p_value = scipy.special.fdtrc(dof, dof * (design_size - 1), statistic)
    return Verdict(float(p_value), "Rao-Scott chi-squared")
