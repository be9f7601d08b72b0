"""Columns of text as numbers, dates or words. Each is settled on all of its cells."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.pool import run_on_threads
from dscore.table.reading import codes
from dscore.table.reading.cells import (
    MARKER_WORDS,
    Cells,
    blank_out,
    flags,
    is_marker,
    look,
    spread,
)
from dscore.table.reading.conventions import ask_decimal, ask_order, settle_decimal, settle_order
from dscore.table.reading.dates import read_dates
from dscore.table.reading.grid import pick
from dscore.table.reading.numbers import read_numbers, suffix_of
from dscore.table.reading.report import Question, Unreadable
from dscore.table.reading.words import as_strings, read_words

_SAMPLE = 40
_MOST_UNREADABLE = 0.2
_MOST_SPELLINGS = 1000
_DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|datum|fecha|dob)($|[\W_])|[a-z]Date$")
_MARKERS = pa.array(
    sorted({spell(w) for w in MARKER_WORDS for spell in (str, str.upper, str.title)} | {"NaN", ""})
)


@dataclass(frozen=True)
class Conventions:
    separator: str | None
    decimal: str | None
    date_order: str | None


@dataclass(frozen=True)
class Column:
    """A column of numbers or dates has `values`; one that is text, or may be, has `cells`."""

    values: Any = None
    cells: Cells = None
    decimal: str | None = None
    date_order: str | None = None
    markers: set[str] = field(default_factory=set)
    suffix: str = ""
    unreadable: Unreadable | None = None
    question: Question | None = None


def convert_columns(texts: dict[str, Cells], given: Conventions) -> dict[str, Column]:
    """Every column with its `values`. Empties `texts`, so that memory is freed along the way."""
    names = list(texts)
    columns = dict(
        zip(names, run_on_threads(_take_and_convert, (texts, given), names), strict=True)
    )
    for name, settled in _settle(columns, given).items():
        columns[name] = convert_column(name, columns[name].cells, settled)
    markers = {marker for column in columns.values() for marker in column.markers}
    waiting = [name for name, column in columns.items() if column.cells is not None]
    finished = run_on_threads(_finish_text, (columns, markers), waiting)
    for name, column in zip(waiting, finished, strict=True):
        columns[name] = column
    return columns


def convert_column(name: str, cells: Cells, given: Conventions) -> Column:
    marked = pc.is_in(cells, _MARKERS)
    present = blank_out(cells, marked)
    positions = np.flatnonzero(flags(pc.is_valid(present)))
    sample = pick(present, positions[spread(len(positions), _SAMPLE)])
    looks = Counter(map(look, sample))
    half = max(1, (len(sample) - looks["marker"]) / 2)
    found = None
    if (
        looks["number"] >= half
        and _DATE_NAME.search(name)
        and all(re.fullmatch(r"(19|20)\d{6}", cell) for cell in sample)
    ):
        dashed = pc.replace_substring_regex(present, r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3")
        found = _as_dates(name, cells, dashed, given)
    if found is None and looks["number"] >= half:
        found = _as_numbers(name, cells, present, sample, given)
    elif found is None and looks["date"] >= half:
        found = _as_dates(name, cells, present, given)
    return found or Column(cells=cells)


def numbers_if_all_are(cells: Cells) -> Any:
    """The cells as numbers if that loses nothing and leaves no doubt, and else None."""
    found = convert_column("", pc.fill_null(cells, ""), Conventions(",", None, None))
    is_numeric = found.values is not None and found.values.dtype.kind in "if"
    is_clear = not found.question or "," not in found.question.example
    return (
        found.values
        if is_numeric and is_clear and not (found.unreadable or found.markers)
        else None
    )


def _take_and_convert(shared: tuple[dict[str, Cells], Conventions], name: str) -> Column:
    texts, given = shared
    return convert_column(name, texts.pop(name), given)


def _as_numbers(
    name: str, cells: Cells, present: Cells, sample: list[str], given: Conventions
) -> Column | None:
    plain = all(cell[-1].isdigit() and (cell[0].isdigit() or cell[0] == "-") for cell in sample)
    if not given.decimal and codes.are_lists(present, sample, given.separator):
        return None
    if not plain and codes.are_labels(present, sample):
        return None
    numbers = read_numbers(present, given.decimal)
    if codes.are_codes(present, numbers.values, sample):
        return None
    gaps = _account_for_gaps(name, cells, np.isnan(numbers.values))
    if gaps is None or codes.belong_with_numbers(
        name, gaps.others or sorted(gaps.markers), numbers.values
    ):
        return None
    suffixes = [] if plain else [suffix_of(cell) for cell in sample if look(cell) == "number"]
    return Column(
        values=numbers.values,
        cells=cells if numbers.undecided else None,
        decimal=numbers.decimal,
        markers=gaps.markers,
        suffix=next(filter(None, suffixes), ""),
        unreadable=gaps.unreadable,
        question=ask_decimal(name, numbers.undecided) if numbers.undecided else None,
    )


def _as_dates(name: str, cells: Cells, present: Cells, given: Conventions) -> Column | None:
    dates = read_dates(present, given.date_order)
    if (gaps := _account_for_gaps(name, cells, np.isnat(dates.values))) is None:
        return None
    return Column(
        values=dates.values,
        cells=cells if dates.undecided else None,
        date_order=dates.order,
        markers=gaps.markers,
        unreadable=gaps.unreadable,
        question=ask_order(name, dates.undecided) if dates.undecided else None,
    )


@dataclass(frozen=True)
class _Gaps:
    markers: set[str]
    others: list[str]
    unreadable: Unreadable | None


def _account_for_gaps(name: str, cells: Cells, missing: np.ndarray) -> _Gaps | None:
    """What stood where there is now no value. None if too much of it was neither blank nor marker."""
    if not missing.any():
        return _Gaps(set(), [], None)
    counts = pc.value_counts(cells.filter(missing))
    spellings = counts.field("values")[:_MOST_SPELLINGS].to_pylist()
    harmless = [not cell or is_marker(cell) for cell in spellings]
    lost = int(missing.sum()) - int(
        counts.field("counts").to_numpy()[: len(harmless)][harmless].sum()
    )
    read = len(missing) - int(missing.sum())
    if not read or lost > max(read >= 3, _MOST_UNREADABLE * (read + lost)):
        return None
    others = [cell for cell, fine in zip(spellings, harmless, strict=True) if not fine]
    examples = tuple(cell[:60] for cell in others[:5])
    markers = set(spellings) - set(others) - {""}
    return _Gaps(markers, others, Unreadable(name, lost, examples) if lost else None)


def _settle(columns: dict[str, Column], given: Conventions) -> dict[str, Conventions]:
    """The conventions for each undecided column that the rest of the file settles."""
    questions = {name: column.question for name, column in columns.items() if column.question}
    decimals = {column.decimal for column in columns.values() if column.decimal}
    orders = {column.date_order for column in columns.values() if column.date_order}
    settled = {}
    for mark in ".,":
        names = [
            n
            for n, q in questions.items()
            if q.option == "decimal" and re.search(rf"\d[{mark}]\d", q.example)
        ]
        undecided = [columns[name].cells for name in names]
        if names and (decimal := settle_decimal(mark, undecided, decimals, given.separator)):
            settled |= dict.fromkeys(names, Conventions(given.separator, decimal, None))
    if order := settle_order(orders, given.decimal or min(decimals, default=None)):
        names = [name for name, question in questions.items() if question.option == "date_order"]
        settled |= dict.fromkeys(names, Conventions(given.separator, None, order))
    return settled


def _finish_text(shared: tuple[dict[str, Column], set[str]], name: str) -> Column:
    columns, markers = shared
    column = columns[name]
    cells = blank_out(column.cells, pc.equal(column.cells, ""))
    if column.question:
        return Column(as_strings(cells), question=column.question)
    return Column(read_words(cells, markers))


def as_table(columns: dict[str, Column]) -> pd.DataFrame:
    return pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False)
