"""The items of a questionnaire as scores, and the score of the scale that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.core.options import check_choice, check_number, check_whole
from dscore.stats.tables.cell_sums import ratio
from dscore.stats.tables.grouping import column_list
from dscore.table.columns import column, levels, listed, numbers
from dscore.table.inference.marks import with_column
from dscore.table.inference.missing_codes import likely_missing_codes
from dscore.table.inference.survey_items import answer_scores
from dscore.table.steps.checks import check_new_name

MOST_ITEMS = 200

Combined = Literal["mean", "sum"]


@dataclass(frozen=True)
class Items:
    names: list[str]
    scores: Floats  # a row per item; NaN for a blank or a non-answer
    words: dict[str, float]  # the score of each answer that is not a number

    @property
    def ends(self) -> Interval:
        """The lowest and highest answer to any item."""
        return float(np.nanmin(self.scores)), float(np.nanmax(self.scores))

    def reversed(self, names: Sequence[str], ends: Interval) -> Floats:
        flipped = np.array([name in names for name in self.names])
        return np.where(flipped[:, None], ends[0] + ends[1] - self.scores, self.scores)


def scored_items(
    data: pd.DataFrame, columns: Sequence[str], fewest: int, first: pd.DataFrame | None = None
) -> Items:
    """Words are scored together with those of the `first` table, if there is one."""
    names = column_list("columns", columns)
    if not fewest <= len(names) <= MOST_ITEMS:
        raise InputError(f"Choose from {fewest} to {MOST_ITEMS} items, not {len(names):,}.")
    worded = [name for name in names if column(data, name).dtype.kind not in "iufbm"]
    words = answer_scores([data] if first is None else [first, data], worded)
    scores = np.empty((len(names), len(data)))
    for place, name in enumerate(names):
        if name in worded:
            found = levels(data, name)
            meanings = [words.get(str(label), np.nan) for label in found.labels]
            scores[place] = np.array([*meanings, np.nan])[found.codes]
        else:
            scores[place] = numbers(data, name)
    if first is None and np.isnan(scores).all():
        raise InputError(f"No row has an answer to {listed(names)}.")
    return Items(names, scores, words)


def checked_reverse(items: Items, reverse: Sequence[str]) -> list[str]:
    names = column_list("reverse", reverse)
    if strangers := [name for name in names if name not in items.names]:
        raise InputError(f"Only items of the scale can be reversed, and not {listed(strangers)}.")
    return names


def scale_ends(items: Items, lowest: float | None, highest: float | None) -> Interval:
    """As stated, or else as answered."""
    low, high = items.ends
    for name, end in ("lowest", lowest), ("highest", highest):
        if end is not None:
            check_number(name, end, -1e60, 1e60)
    ends = low if lowest is None else lowest, high if highest is None else highest
    if low < ends[0] or high > ends[1]:
        raise InputError(
            f"The answers run from {low:g} to {high:g}, beyond a scale from {ends[0]:g} to "
            f"{ends[1]:g}. If some are codes for a missing answer, make them blanks."
        )
    return ends


def code_cautions(items: Items) -> tuple[str, ...]:
    answers = items.scores[~np.isnan(items.scores)]
    return tuple(
        f"The answer {code:g} looks like a code for a missing answer, and is counted as a score. "
        "If it is one, make it a blank."
        for code in likely_missing_codes(np.sort(answers))
    )


def scale_score(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    name: str,
    columns: Sequence[str],
    reverse: Sequence[str] = (),
    statistic: Combined = "mean",
    fewest: int | None = None,
    lowest: float | None = None,
    highest: float | None = None,
) -> pd.DataFrame:
    """Add a column with each row's score on a scale.

    A reversed answer is `lowest` + `highest` - the answer. "Don't know" counts as a blank.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, when `data` is a second one. The ends of the scale are then the first's.
    name : str
        The column to add.
    columns : list of str
        The items.
    reverse : list of str
        The items that are worded the other way round.
    statistic : {"mean", "sum"}
        How the answers are combined. A sum over some of the items is scaled up to all of them.
    fewest : int, optional
        A row with fewer answers than this gets a blank. By default it must have them all.
    lowest, highest : float, optional
        The ends of the scale. By default the lowest and highest answer to any item.

    Returns
    -------
    DataFrame
        The table with the column.

    Examples
    --------
    >>> import dscore, pandas as pd
    >>> mood = pd.DataFrame({"calm": [5, 2, 4], "tense": [1, 3, None]})
    >>> mood = dscore.scale_score(mood, name="ease", columns=["calm", "tense"], reverse=["tense"])
    >>> mood["ease"].tolist()
    [5.0, 2.5, nan]
    """
    check_choice("statistic", statistic, Combined)
    items = scored_items(data, columns, 2, learn_from)
    check_new_name(name, list(data.columns))
    check_limit("columns", data.shape[1] + 1)
    count = len(items.names)
    check_whole("fewest", count if fewest is None else fewest, 1, count)
    first = items if learn_from is None else scored_items(learn_from, columns, 2, data)
    scores = items.reversed(checked_reverse(items, reverse), scale_ends(first, lowest, highest))
    answered = np.sum(~np.isnan(scores), axis=0)
    totals = np.nansum(scores, axis=0) * (count if statistic == "sum" else 1)
    return with_column(data, name, ratio(totals, answered * (answered >= (fewest or count))))
