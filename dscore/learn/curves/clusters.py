"""What rows in groups, copies or blocks of time are worth, as design effects on a ranking.

A design effect is a statistic's cluster-robust variance over its variance for independent rows.
Every interval on the curves then counts that many rows as one.
"""

from dataclasses import replace

import numpy as np

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.errors import InputError
from dscore.learn.curves.auc import newcombe, row_placements
from dscore.learn.curves.ranking import Ranking, rank
from dscore.learn.scoring import Score, standard_error
from dscore.stats.intervals import critical_t, critical_z


def rank_in_clusters(is_positive: Flags, scores: Floats, clusters: Integers | None) -> Ranking:
    ranking = rank(is_positive, scores)
    if clusters is None:
        return ranking
    of_area = design_effect(auc_influence(ranking, is_positive, scores), clusters)
    # A count at any cut depends on the rows' classes and places, so it takes the worst of those.
    others = (is_positive.astype(float), ranking.blocks_of(scores).astype(float))
    of_counts = max(of_area, *(design_effect(each, clusters) for each in others))
    return replace(ranking, area_effect=of_area, count_effect=of_counts)


def auc_score(
    is_positive: Flags, scores: Floats, confidence: float, clusters: Integers | None = None
) -> Score:
    """The AUC with its default interval, as the ROC page gives it."""
    if is_positive.all() or not is_positive.any():
        raise InputError("An AUC needs both positive and negative rows among those scored.")
    area = newcombe(rank_in_clusters(is_positive, scores, clusters), confidence)
    return Score(area.auc, *area.interval, area.standard_error)


def auc_influence(ranking: Ranking, is_positive: Flags, scores: Floats) -> Floats:
    """Each row's part in the AUC's error, from its placement, as in Obuchowski's method."""
    influence = np.empty(len(scores))
    placements = row_placements(ranking, is_positive, scores)
    for members, placed in zip((is_positive, ~is_positive), placements, strict=True):
        influence[members] = (placed - placed.mean()) / len(placed)
    return influence


def design_effect(values: Floats, clusters: Integers | None) -> float:
    """For the mean of `values`; never below 1. Few clusters raise it, as t exceeds z at 95%."""
    if clusters is None:
        return 1.0
    plain, (error, count) = standard_error(values, None)[0], standard_error(values, clusters)
    if count < 2 or not plain:  # nothing shows how rows vary, so a cluster counts as one row
        return len(values) / count
    widening = error / plain * critical_t(count - 1, 0.95) / critical_z(0.95)
    return max(1.0, widening**2)
