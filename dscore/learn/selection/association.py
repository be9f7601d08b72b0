"""How strongly tables of counts tie a feature to the target, and how sure that is."""

from math import log
from statistics import NormalDist

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.stats.adjustment import Adjustment, adjust

_ROUNDING = 1e-12


def measure(tables: Integers) -> Floats:
    """Raw measures of a stack of level-by-class tables, for `excess_of` and `association_table`."""
    from dscore.learn.selection.count_kernels import measure_tables

    return measure_tables(np.ascontiguousarray(tables, dtype=np.int64))


def excess_of(measures: Floats) -> Floats:
    """Mutual information beyond chance, in nats."""
    excess = measures[0] - measures[1]
    return np.where(np.abs(excess) < _ROUNDING, 0.0, excess)


def share_of(measures: Floats) -> Floats:
    """The excess as a share of the target's entropy."""
    return np.asarray(excess_of(measures) / np.maximum(measures[3], _ROUNDING))


def association_table(
    measures: Floats, rows: int, adjustment: Adjustment, confidence: float
) -> pd.DataFrame:
    """A row per table, in the order given. Information is in bits."""
    information, chance, _, _, chi_squared, _, level_count, class_count = measures
    dof = (level_count - 1) * (class_count - 1)
    low, high = _excess_interval(measures, dof, rows, confidence)
    p_values = _p_values(measures, dof, rows)
    columns = {
        "mutual_information": information / log(2),
        "chance": chance / log(2),
        "excess": excess_of(measures) / log(2),
        "low": low / log(2),
        "high": high / log(2),
        "share": share_of(measures),
        "chi_squared": np.where(dof > 0, chi_squared, 0.0),
        "dof": dof.astype(np.int64),
        "p_value": p_values,
        "p_adjusted": adjust(p_values, adjustment),
        "levels": level_count.astype(np.int64),
    }
    return pd.DataFrame(columns)


def _excess_interval(
    measures: Floats, dof: Floats, rows: int, confidence: float
) -> tuple[Floats, Floats]:
    """Every value t that lies within z of the excess, by t's own standard error.

    The variance at t is what chance gives plus a part that grows with t, as for a non-central
    chi-squared. Taking the variance at the estimate would collapse the interval near zero.
    """
    information, _, spread, entropy = measures[:4]
    excess, z_squared = excess_of(measures), NormalDist().inv_cdf((1 + confidence) / 2) ** 2
    by_chance = dof / (2 * rows**2)
    # Under a weak tie the spread per row is twice the information.
    growth = np.divide(spread, information, out=2.0 * (dof > 0), where=information > _ROUNDING)
    shift = z_squared * growth / rows / 2
    margin = np.sqrt(shift**2 + 2 * shift * np.maximum(excess, 0) + z_squared * by_chance)
    return excess + shift - margin, np.minimum(excess + shift + margin, entropy)


def _p_values(measures: Floats, dof: Floats, rows: int) -> Floats:
    """Pearson's p-value, unless cells are nearly empty and the likelihood ratio's is larger.

    One row of a rare level in a rare class can give Pearson's test a p of 1e-20 by pure chance.
    """
    chi_squared, smallest, level_count = measures[4:7]
    sparse = smallest < np.where(level_count == 2, 5, 1)
    centred_ratio = np.maximum(2 * rows * excess_of(measures) + dof, 0)
    statistic = np.where(sparse, np.minimum(chi_squared, centred_ratio), chi_squared)
    return np.where(dof > 0, scipy.special.chdtrc(np.maximum(dof, 1), statistic), 1.0)
