"""Features ranked by what each one, alone, says about the target."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.options import check_choice, check_confidence
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.core.reuse import reuse, reusing_meanwhile
from dscore.learn.dependence import find_dependence
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.features import choose_features, id_cautions, usable_features
from dscore.learn.leaks import leak_cautions, likely_leaks
from dscore.learn.selection.association import association_table, measure
from dscore.learn.selection.binning import BinnedColumn, bin_column, bin_target
from dscore.learn.selection.design_effects import design_effects
from dscore.learn.target import Task, read_target
from dscore.stats.adjustment import Adjustment
from dscore.stats.unweighted import unweighted
from dscore.table.inference.profile import profile

_CELLS_PER_CHUNK = 500_000
# A leak explains far more of the target than this, so weaker features need no closer look.
_SUSPICIOUS_SHARE, _MOST_SUSPECTS = 0.15, 50


@result_class
class FeatureRanking:
    """Features ranked by what each alone says about the target.

    Attributes
    ----------
    target : str
        The column predicted.
    table : DataFrame
        A row for each feature, best first. `mutual_information`, what `chance` alone would score,
        and their difference `excess` (from `low` to `high`) are in bits. `share` is the excess over
        the target's entropy. Then come `chi_squared`, `dof`, `p_value`, `p_adjusted`, and the
        number of `levels` or bins.
    chosen : tuple of str
        The features that are significant after adjustment, and neither a leak nor an ID.
    leaks : tuple of str
        Features that alone predict the target almost perfectly.
    ids : tuple of str
        Columns that only name rows, whether ranked or left out.
    left_out : tuple of str
        Columns left out by default: IDs, free text and constants.
    adjustment : {"holm", "benjamini_hochberg", "none"}
        How `p_adjusted` was found.
    confidence : float
        The level of the intervals.
    n_used : int
        The number of rows that the result is computed on.
    n_excluded : int
        The number of rows left out for a blank target.
    cautions : tuple of str
        Reasons to doubt the result, in words.
    """

    target: str
    table: pd.DataFrame
    chosen: tuple[str, ...]
    leaks: tuple[str, ...]
    ids: tuple[str, ...]
    left_out: tuple[str, ...]
    adjustment: Adjustment
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
@with_shared_entries
def rank_features(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    task: Task = "auto",
    bins: int | None = None,
    adjustment: Adjustment = "holm",
    independent: bool = False,
    confidence: float = 0.95,
) -> FeatureRanking:
    """How much does each feature, taken alone, say about the target?

    Features are ranked on mutual information beyond what a shuffled target would score, so many
    levels earn nothing by themselves. Numbers and dates go into `bins` of equal count (by default
    up to ten, and a few repeated values stay as they are). Blanks are a level; rows with a blank
    target are left out. Features that matter only together are
    missed: `ablation` finds those.

    Parameters
    ----------
    data : DataFrame
        The table, with a row for each case. It is left unchanged.
    target : str
        The column to predict.
    features : list of str, optional
        The columns to judge. By default, all but IDs, free text and constants.
    task : {"auto", "classes", "numeric"}, default "auto"
        Whether the target holds classes or numbers. "auto" decides from its values.
    bins : int, optional
        How many bins of equal count to cut numbers and dates into, from 2 to 100. By default 3 to
        10, as the rows allow.
    adjustment : {"holm", "benjamini_hochberg", "none"}, default "holm"
        How p-values are adjusted for the number of tests.
    {independent}
    confidence : float, default 0.95
        The level of the intervals. The significance level is `1 - confidence`.

    Returns
    -------
    FeatureRanking
        Features ranked by what each alone says about the target.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.load_sample("churn")
    >>> result = dscore.rank_features(churn, target="churned")
    >>> print(*result.table.index[:2], round(result.table["excess"].iloc[0], 2))
    risk_score contract 0.13
    """
    check_choice("adjustment", adjustment, Adjustment)
    check_confidence(confidence)
    response = read_target(data, target, task)
    outcome = bin_target(response, bins)
    with reusing_meanwhile(data):
        dependence = find_dependence(data, target, task, features, independent)
        names = choose_features(data, target, features, [dependence.group])
        profiles = reuse(profile, data)
    measures = measure_columns(data, names, [outcome], bins)[0]
    effects = design_effects(data, names, outcome, bins, dependence)
    table = association_table(measures, len(response.rows), adjustment, confidence, effects)
    table.index = pd.Index(names, name="feature", tupleize_cols=False)
    table = table.sort_values("excess", ascending=False, kind="stable")
    suspects = table.index[table["share"] > _SUSPICIOUS_SHARE][:_MOST_SUSPECTS]
    leaks = likely_leaks(data, response, list(suspects), dependence) if len(suspects) else []
    leaking = tuple(leak.feature for leak in leaks)
    usable = {target, dependence.group, *names, *usable_features(profiles)}
    left_out = [name for name in profiles if name not in usable]
    ids = tuple(name for name in (*names, *left_out) if profiles[name].kind == "id")
    significant = table.index[table["p_adjusted"] < 1 - confidence]
    return FeatureRanking(
        target=target,
        table=table,
        chosen=tuple(name for name in significant if name not in ids + leaking),
        leaks=leaking,
        ids=ids,
        left_out=tuple(left_out),
        adjustment=adjustment,
        confidence=confidence,
        n_used=len(response.rows),
        n_excluded=len(data) - len(response.rows),
        cautions=leak_cautions(leaks, response)
        + id_cautions([name for name in ids if features is not None and name in names])
        + dependence.cautions,
    )


def measure_columns(
    data: pd.DataFrame, names: list[str], outcomes: Sequence[BinnedColumn], bins: int | None
) -> Floats:
    """Outcomes x measures x columns. Each column is binned once, for all the outcomes."""
    per_chunk = max(1, _CELLS_PER_CHUNK // max(len(data), 5_000))
    chunks = [names[first : first + per_chunk] for first in range(0, len(names), per_chunk)]
    parts = run_on_threads(_measure_chunk, (data, outcomes, bins), chunks)
    return np.dstack([measures for part in parts for measures in part])


def _measure_chunk(
    shared: tuple[pd.DataFrame, Sequence[BinnedColumn], int | None], names: list[str]
) -> list[Floats]:
    data, outcomes, bins = shared
    binned = (bin_column(data, name, bins, outcomes[0].count) for name in names)
    return [
        np.array([measure(one.against(each.codes, each.count)[None]) for each in outcomes])
        for one in binned
    ]
