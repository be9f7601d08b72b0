"""Features ranked by what each one, alone, says about the target."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dscore.arrays import Floats
from dscore.learn.features import choose_features
from dscore.learn.selection.association import association_table, measure
from dscore.learn.selection.binning import Binned, bin_column, bin_target
from dscore.learn.target import Task, read_target
from dscore.notebook import result_html
from dscore.options import check_choice, check_confidence
from dscore.pool import run_on_threads
from dscore.stats.adjustment import Adjustment

_CELLS_PER_CHUNK = 500_000


@dataclass(frozen=True)
class Ranking:
    """`table` has a row per feature, best first.

    `mutual_information`, what `chance` alone would score, and their difference `excess` with its
    interval (`low`, `high`) are in bits; `share` is the excess over the target's entropy. Then come
    `chi_squared`, `dof`, `p_value`, `p_adjusted`, and the number of `levels` or bins.
    """

    target: str
    table: pd.DataFrame
    adjustment: Adjustment
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]

    _repr_html_ = result_html


def rank_features(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    task: Task = "auto",
    bins: int | None = None,
    adjustment: Adjustment = "holm",
    confidence: float = 0.95,
) -> Ranking:
    """How much does each feature, taken alone, say about the target?

    Features are ranked on mutual information beyond what a shuffled target would score, so many
    levels earn nothing by themselves. Numbers and dates go into `bins` of equal count (by default
    up to ten, and a few repeated values stay as they are). Blanks are a level; rows with a blank
    target are left out. Rows are assumed independent. Features that matter only together are
    missed: `ablation` finds those.
    """
    check_choice("adjustment", adjustment, Adjustment)
    check_confidence(confidence)
    wanted = read_target(data, target, task)
    names = choose_features(data, target, features)
    outcome = bin_target(wanted, bins)
    per_chunk = max(1, _CELLS_PER_CHUNK // max(len(data), 5_000))
    chunks = [names[first : first + per_chunk] for first in range(0, len(names), per_chunk)]
    measures = np.hstack(list(run_on_threads(_measure_columns, (data, outcome, bins), chunks)))
    table = association_table(measures, len(wanted.rows), adjustment, confidence)
    table.index = pd.Index(names, name="feature", tupleize_cols=False)
    table = table.sort_values("excess", ascending=False, kind="stable")
    return Ranking(
        target=target,
        table=table,
        adjustment=adjustment,
        confidence=confidence,
        n_used=len(wanted.rows),
        n_excluded=len(data) - len(wanted.rows),
        cautions=(),
    )


def _measure_columns(shared: tuple[pd.DataFrame, Binned, int | None], names: list[str]) -> Floats:
    data, outcome, bins = shared
    binned = (bin_column(data, name, bins, outcome.count) for name in names)
    return np.hstack([measure(one.against(outcome.codes, outcome.count)[None]) for one in binned])
