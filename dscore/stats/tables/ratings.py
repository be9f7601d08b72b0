"""Several items on one rating scale, side by side."""

from collections.abc import Sequence
from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import check_confidence
from dscore.core.results import result_class
from dscore.stats.tables.cell_sums import cell_sums, ratio
from dscore.stats.tables.estimates import Measure, estimate_cells
from dscore.stats.tables.grouping import Factor, cross, factors
from dscore.stats.tables.items import Items, code_cautions, scale_ends, scored_items
from dscore.stats.tables.summary import require_rows
from dscore.stats.weights import WeightsOption, find_weights, weight_cautions
from dscore.table.columns import Level
from dscore.table.inference.order import MOST_STEPS
from dscore.table.inference.survey_items import scale_middle
from dscore.table.where import rows_where

_MOST_GROUPS = 8


@result_class
class Ratings:
    """The answers to several items. Tables are indexed by item, or by item and group.

    Attributes
    ----------
    shares : DataFrame
        A column per answer, from the lowest to the highest, with its share of those who answered.
    table : DataFrame
        The `count` of answers; the `share` above the middle of the scale, with its interval from
        `low` to `high`; the `mean` score; and how many are `missing` or "Don't know".
    sides : list of int
        For each answer: -1 below the middle of the scale, 0 on it, and 1 above.
    by, where, confidence
        As asked for.
    weights : str or None
        The column of weights that was applied.
    n_used, n_excluded : int
        The rows that answer an item, and the others.
    cautions : tuple of str
        What to know before relying on the result.
    """

    shares: pd.DataFrame
    table: pd.DataFrame
    sides: list[int] = field(repr=False)
    by: str | None
    weights: str | None
    where: str | None
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def rating_items(
    data: pd.DataFrame,
    *,
    columns: Sequence[str],
    by: str | None = None,
    sort: bool = True,
    lowest: float | None = None,
    highest: float | None = None,
    weights: WeightsOption = None,
    where: str | None = None,
    confidence: float = 0.95,
) -> Ratings:
    """How were these items answered? The shares for diverging bars.

    Each item's shares are of the rows that answered it. Blanks and "Don't know" are counted apart.
    The intervals assume independent rows.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The items, all on one scale of up to 12 steps.
    by : str, optional
        A column of groups. The 8 largest are kept, the rest pooled, and blanks are a group.
    sort : bool
        Whether to put first the items with the most answers above the middle.
    lowest, highest : float, optional
        The ends of the scale, which fix its middle. By default the lowest and highest answer to
        any item. Words such as "Disagree" and "Agree" take their own sides.
    weights, where, confidence
        As for `summarize`.

    Returns
    -------
    Ratings
        With the `shares` of each answer, and a `table` of the share above the middle.

    Examples
    --------
    >>> import dscore, pandas as pd
    >>> poll = pd.DataFrame({"clear": ["Agree", "Agree", "Neutral", "Disagree"]})
    >>> dscore.rating_items(poll, columns=["clear"]).shares.loc["clear"].to_dict()
    {'Disagree': 0.25, 'Neutral': 0.25, 'Agree': 0.5}
    """
    check_confidence(confidence)
    data = rows_where(data, where)
    items = scored_items(data, columns, 1)
    used = [*items.names, by]
    design = find_weights(data, weights, used)
    low, high = scale_ends(items, lowest, highest)
    steps, labels = _steps(items, low, high)
    middle = scale_middle(items.words) if lowest is highest is None else None
    sides = np.sign(steps - ((low + high) / 2 if middle is None else middle)).astype(int)
    groups = [] if by is None else factors(data, [by], top=_MOST_GROUPS, blanks=True)
    cells = cross(groups, len(data))
    shares, tables, overall = [], [], []
    for name, scores in zip(items.names, items.scores, strict=True):
        codes = np.where(np.isnan(scores), -1, np.searchsorted(steps, scores)).astype(np.int32)
        both = cross([*groups, Factor(name, codes, labels)], len(data))
        totals = cell_sums(both.codes, both.size, scores, design).w.reshape(cells.size, -1)
        shares.append(ratio(totals, totals.sum(axis=1, keepdims=True)))
        above = Measure("share", np.append(sides > 0, np.nan)[codes], design, confidence, True)
        tables.append(
            estimate_cells(above, cells.codes, cells.size).assign(mean=shares[-1] @ steps)
        )
        overall.append(totals[:, sides > 0].sum() / (totals.sum() or 1))
    order = np.argsort(-np.array(overall), kind="stable") if sort else np.arange(len(overall))
    index: pd.Index = pd.Index([items.names[place] for place in order], name="item")
    if groups:
        index = pd.MultiIndex.from_product([index, pd.Index(groups[0].labels, name=by)])
    table = pd.concat([tables[place] for place in order]).set_axis(index)
    answered = ~np.isnan(items.scores).all(axis=0)
    n_used = int(np.sum(answered if design is None else answered & ~np.isnan(design.values)))
    require_rows(n_used, items.names)
    return Ratings(
        shares=pd.DataFrame(np.vstack([shares[place] for place in order]), index, labels),
        table=table.rename(columns={"estimate": "share"}).drop(columns="standard_error"),
        sides=sides.tolist(),
        by=by,
        weights=design.name if design else None,
        where=where,
        confidence=confidence,
        n_used=n_used,
        n_excluded=len(data) - n_used,
        cautions=weight_cautions(data, weights, design, used) + code_cautions(items),
    )


def _steps(items: Items, low: float, high: float) -> tuple[Floats, list[Level]]:
    """The scale's scores and their names. Whole numbers that nobody chose keep their place."""
    steps = np.sort(pd.unique(items.scores[~np.isnan(items.scores)]))
    if len(steps) > MOST_STEPS:
        raise InputError(
            f"The items have {len(steps):,} different answers, and a rating scale has up to "
            f"{MOST_STEPS}. Choose items with the same few answers."
        )
    if not items.words and high - low < MOST_STEPS and not np.any((steps - low) % 1):
        steps = np.union1d(steps, np.arange(low, high + 0.5))
    names: dict[float, list[str]] = {}
    for text, score in sorted(items.words.items()):
        if text.lower() not in map(str.lower, names.setdefault(score, [])):
            names[score].append(text)
    plain = [int(step) if step.is_integer() else step for step in steps.tolist()]
    return steps, [" / ".join(names[step]) if step in names else step for step in plain]
