"""Tick-all-that-apply questions, held as a column per option or as lists in one column."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_confidence, check_whole
from dscore.core.results import result_class
from dscore.stats.tables.estimates import Measure, estimate_cells
from dscore.stats.tables.grouping import column_list, cross, factors
from dscore.stats.tables.items import MOST_ITEMS
from dscore.stats.tables.summary import require_rows
from dscore.stats.weights import WeightsOption, find_weights, weight_cautions
from dscore.table.columns import Level, Levels, levels, listed
from dscore.table.inference.survey_items import (
    is_non_answer,
    likely_separator,
    split_answers,
    tick_of,
)
from dscore.table.where import rows_where

Base = Literal["answered", "all"]
Options = Iterator[tuple[str, Floats]]  # each option with 1, 0 or NaN for each row

_MOST_GROUPS = 7


@result_class
class TickedOptions:
    """How often each option of a question was ticked.

    Attributes
    ----------
    table : DataFrame
        Indexed by option, or by option and group, the commonest first: the `count` of rows that
        ticked it out of their `total`, the `share` with its interval from `low` to `high`, and
        how many rows are `missing` an answer to this option alone.
    columns, by, base, where, confidence
        As asked for.
    separator : str or None
        What the cells were split at.
    weights : str or None
        The column of weights that was applied.
    n_used, n_excluded : int
        The rows that the shares are of, and the others.
    cautions : tuple of str
        What to know before relying on the result.
    """

    table: pd.DataFrame
    columns: list[str]
    by: str | None
    base: Base
    separator: str | None
    weights: str | None
    where: str | None
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def ticked_options(
    data: pd.DataFrame,
    *,
    columns: Sequence[str],
    by: str | None = None,
    positive: Level | None = None,
    separator: str | None = None,
    base: Base = "answered",
    top: int = 25,
    weights: WeightsOption = None,
    where: str | None = None,
    confidence: float = 0.95,
) -> TickedOptions:
    """What share ticked each option of a tick-all-that-apply question?

    The shares are of respondents, and so may add up to more than 1. Where a column has no word for
    "not ticked", a blank means that. The intervals assume independent rows.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        A column per option, holding yes/no, 1/0, or any one text and blanks. Or else columns whose
        cells name the options, such as "bus; train".
    by : str, optional
        A column of groups. The 7 largest are kept, the rest pooled, and blanks are a group.
    positive : level, optional
        With a column per option, the value that means ticked, if its meaning is not plain.
    separator : str, optional
        What divides the options in a cell. By default the first that occurs of a semicolon, a
        bar, a line break and a comma.
    base : {"answered", "all"}
        Whether the shares are of the rows with a value in any of `columns`, or of all rows.
    top : int
        Of options that are named in cells, list this many and pool the rest.
    weights, where, confidence
        As for `summarize`.

    Returns
    -------
    TickedOptions
        Its `table` has a row per option.

    Examples
    --------
    >>> import dscore, pandas as pd
    >>> poll = pd.DataFrame({"travel": ["bus; train", "bus", None, "bike; bus", "train"]})
    >>> dscore.ticked_options(poll, columns=["travel"]).table["share"].to_dict()
    {'bus': 0.75, 'train': 0.5, 'bike': 0.25}
    """
    check_choice("base", base, Base)
    check_confidence(confidence)
    check_whole("top", top, 1, MOST_ITEMS)
    data, names = rows_where(data, where), column_list("columns", columns)
    if not 1 <= len(names) <= MOST_ITEMS:
        raise InputError(f"Choose from 1 to {MOST_ITEMS} columns, not {len(names):,}.")
    found = [levels(data, name) for name in names]
    design = find_weights(data, weights, [*names, by])
    answered = np.any([each.codes >= 0 for each in found], axis=0)
    require_rows(int(answered.sum()), names)
    counted = answered | (base == "all")
    if design is not None:
        counted &= ~np.isnan(design.values)
    require_rows(int(counted.sum()), names)
    if separator is None and (positive is not None or _is_a_column_each(found)):
        options = _by_column(found, positive, base)
    else:
        if separator is None and len(found) == 1:
            separator = likely_separator(list(map(str, found[0].labels)))
        options = _by_name(found, separator, top)
    groups = [] if by is None else factors(data, [by], top=_MOST_GROUPS, blanks=True)
    cells = cross(groups, len(data))
    codes, own = np.where(counted, cells.codes, -1), design.values if design else counted
    tables, overall = {}, {}
    for option, ticks in options:
        table = estimate_cells(Measure("share", ticks, design, confidence, True), codes, cells.size)
        table = table.rename(columns={"count": "total", "estimate": "share"})
        ticked, known = counted & (ticks == 1), counted & ~np.isnan(ticks)
        table.insert(0, "count", np.bincount(codes[ticked], minlength=cells.size))
        tables[option] = table.set_axis(groups[0].labels if groups else [0])
        overall[option] = own[ticked].sum() / (own[known].sum() or 1)
    if not tables:
        raise InputError(f"No option is named in {listed(names)}.")
    order = sorted(tables, key=lambda option: -overall[option])
    table = pd.concat({option: tables[option] for option in order}, names=["option", by])
    return TickedOptions(
        table=(table if groups else table.droplevel(1)).drop(columns="standard_error"),
        columns=names,
        by=by,
        base=base,
        separator=separator,
        weights=design.name if design else None,
        where=where,
        confidence=confidence,
        n_used=int(counted.sum()),
        n_excluded=int(np.sum(~counted)),
        cautions=weight_cautions(data, weights, design, [*names, by]),
    )


def _is_a_column_each(found: list[Levels]) -> bool:
    answers = [[label for label in each.labels if not is_non_answer(label)] for each in found]
    fits = [len(own) < 2 or None not in map(tick_of, own) for own in answers]
    if len(found) == 1:
        return None not in map(tick_of, answers[0])
    shared = sorted({str(label) for own in answers for label in own})
    if not all(fits) and len(shared) == 2:
        raise InputError(
            f"The columns hold {listed(shared)}. Say which means ticked, with `positive`."
        )
    # Beside its boxes, a question often has a column of text for "Other".
    return 2 * sum(fits) > len(fits)


def _by_column(found: list[Levels], positive: Level | None, base: Base) -> Options:
    """A column that holds only its option's text is named by that."""
    if positive is not None:
        every = list(dict.fromkeys(label for each in found for label in each.labels))
        positive = every[Levels(found[0].name, found[0].codes, every).code_of(positive)]
    texts = Counter(each.labels[0] for each in found if len(each.labels) == 1)
    for each in found:
        meanings = [tick_of(x) if positive is None else float(x == positive) for x in each.labels]
        blank = np.nan if 0 in meanings and base == "answered" else 0.0
        ticks = [
            np.nan if 0 in meanings and is_non_answer(label) else 1.0 if tick is None else tick
            for label, tick in zip(each.labels, meanings, strict=True)
        ]
        text = each.labels[0] if meanings == [None] else None
        name = text if isinstance(text, str) and texts[text] == 1 else each.name
        yield name, np.array([*ticks, blank])[each.codes]


def _by_name(found: list[Levels], separator: str | None, top: int) -> Options:
    """Options that differ only in their capitals are one, under the commonest spelling."""
    spellings: Counter[str] = Counter()
    listed_in: list[list[set[str]]] = []
    for each in found:
        cells = [split_answers(str(label), separator) for label in each.labels]
        sizes = np.bincount(each.codes + 1, minlength=len(cells) + 1)[1:].tolist()
        for options, size in zip(cells, sizes, strict=True):
            spellings.update(dict.fromkeys(options, size))
        listed_in.append([{option.casefold() for option in options} for options in cells])
    uses: Counter[str] = Counter()
    names: dict[str, str] = {}
    for spelling, count in spellings.most_common():
        uses[spelling.casefold()] += count
        names.setdefault(spelling.casefold(), spelling)

    def ticks(wanted: set[str]) -> Floats:
        ticked: Flags = np.zeros(len(found[0].codes), dtype=bool)
        for each, cells in zip(found, listed_in, strict=True):
            ticked |= np.array([*(not wanted.isdisjoint(own) for own in cells), False])[each.codes]
        return ticked.astype(np.float64)

    order = [key for key, _ in uses.most_common()]
    kept = order if len(order) <= top + 1 else order[:top]
    yield from ((names[key], ticks({key})) for key in kept)
    if rest := order[len(kept) :]:
        yield f"({len(rest):,} others)", ticks(set(rest))
