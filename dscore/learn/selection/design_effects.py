"""How much dependent rows inflate the chance association of a feature with the target."""

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import in_turn
from dscore.learn.dependence import Dependence
from dscore.learn.selection.binning import BinnedColumn, bin_column
from dscore.stats.serial_correlation import find_timeline, serial_in_correlation

_NEGLIGIBLE_SHARE = 0.005


def design_effects(
    data: pd.DataFrame,
    names: list[str],
    outcome: BinnedColumn,
    bins: int | None,
    dependence: Dependence,
) -> Floats:
    """For each feature, how many rows are worth one independent row. Both are taken in bins.

    In groups of m rows it is 1 + (m - 1) r r', with the intraclass correlations of the feature and
    the target. Copies have both at 1, and a feature that varies freely in a group loses nothing.
    """
    effects = np.ones(len(names))
    has_groups = dependence.group or dependence.copies > _NEGLIGIBLE_SHARE * len(data)
    if not (has_groups or dependence.serial):
        return effects
    is_used, timeline = outcome.codes >= 0, find_timeline(data, dependence.serial)
    target = np.where(is_used, outcome.codes, np.nan)
    for place, name in enumerate(in_turn(names)):
        feature = bin_column(data, name, bins, outcome.count).codes.astype(float)
        if serial := serial_in_correlation(timeline, feature, target):
            effects[place] = serial.variance_factor
        if dependence.units is not None:
            grouped = _grouped(feature[is_used], target[is_used], dependence.units[is_used])
            effects[place] = max(effects[place], grouped)
    return effects


def _grouped(feature: Floats, target: Floats, units: Integers) -> float:
    mates = np.square(np.bincount(units)).sum() / len(units) - 1  # that a row has in its group
    effect = mates
    for values in (feature, target):
        centred = values - values.mean()
        squares = np.square(centred).sum()
        products = np.square(np.bincount(units, centred)).sum() - squares
        effect *= np.clip(products / (mates * squares), 0, 1) if mates and squares else 0
    return 1 + float(effect)
