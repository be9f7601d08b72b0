"""The one check of a table that is scored or compared, against what the first table held."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import Flags, Integers
from dscore.core.errors import InputError
from dscore.table.columns import Level, column, levels, listed
from dscore.table.inference.profile import profile_column
from dscore.table.inference.vocabulary import YES_NO_WORDS

Expected = Literal["number", "date"] | Sequence[Level]

_ANSWERS = {**YES_NO_WORDS, "1": True, "0": False}
_COLUMNS_NAMED, _ROWS_NAMED = 3, 5


@dataclass(frozen=True)
class SecondTableCheck:
    table: pd.DataFrame  # with numbers and dates where they are expected; unreadable cells blank
    missing: list[str]  # columns
    new_levels: dict[str, "pd.Series[Any]"]  # by column, the cells that hold one
    unreadable: dict[str, "pd.Series[Any]"]
    new_blanks: list[str]  # columns with blanks, where the first table had none
    is_empty: Flags  # for each row, whether no cell holds anything that the first table knows

    @property
    def blanked_cautions(self) -> tuple[str, ...]:
        if not self.unreadable:
            return ()
        return (
            "Cells that could not be read as the first table's were treated as blanks: "
            f"{self._named(self.unreadable)}. Correct them in the file.",
        )

    @property
    def scoring_cautions(self) -> tuple[str, ...]:
        """For a model, to which a new level is a blank."""
        levels_found = (
            "Levels that the model never saw were treated as blanks: "
            f"{self._named(self.new_levels)}. If they are other spellings of known levels, correct "
            "them."
        )
        empty = (
            f"Nothing to go on in {self._empty_rows()}: every feature is blank or unknown. Such a "
            "row's prediction says nothing about it, and it is never flagged."
        )
        blanks = (
            f"The new rows have blanks in {listed(self.new_blanks, 4)}, where the model never met "
            "one. Check that those cells were read correctly.",
        )
        return self._cautions(levels_found, empty) + (blanks if self.new_blanks else ())

    @property
    def comparing_cautions(self) -> tuple[str, ...]:
        missing = (f"The second table lacks {listed(self.missing, 4)}.",) if self.missing else ()
        levels_found = f"Levels that only the second table has: {self._named(self.new_levels)}."
        empty = f"The second table holds nothing that the first has in {self._empty_rows()}."
        return missing + self._cautions(levels_found, empty)

    def _cautions(self, new_levels: str, empty_rows: str) -> tuple[str, ...]:
        found = {new_levels: bool(self.new_levels), empty_rows: self.is_empty.any()}
        return (*self.blanked_cautions, *(text for text, applies in found.items() if applies))

    def _named(self, cells: Mapping[str, "pd.Series[Any]"]) -> str:
        named = [
            f"{listed(found.astype('str').unique().tolist(), 3)} in '{name}' "
            f"({len(found):,} of {len(self.table):,} rows)"
            for name, found in list(cells.items())[:_COLUMNS_NAMED]
        ]
        more = len(cells) - len(named)
        return "; ".join(named + [f"and others in {more} more columns"] * (more > 0))

    def _empty_rows(self) -> str:
        rows = np.flatnonzero(self.is_empty) + 1
        more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
        return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:_ROWS_NAMED]))}{more}"


def check_second_table(
    second: pd.DataFrame, expected: Mapping[str, Expected], complete: Collection[str] = ()
) -> SecondTableCheck:
    """`expected` says of each column that it holds numbers or dates, or gives its known levels.

    The `complete` columns had no blanks in the first table.
    """
    require_columns(second, [])
    table = second.copy(deep=False)
    new_levels: dict[str, pd.Series[Any]] = {}
    unreadable: dict[str, pd.Series[Any]] = {}
    is_empty = np.ones(len(second), dtype=bool)
    for name, held in expected.items():
        if name not in second.columns:
            continue
        cells = column(second, name)
        is_filled = cells.notna().to_numpy()
        if isinstance(held, str):
            table[name] = _read_as(cells, held)
            is_known = table[name].notna().to_numpy()
        else:
            given = levels(second, name)
            is_known = np.append(places_among(held, given.labels) >= 0, False)[given.codes]
        if (is_odd := is_filled & ~is_known).any():
            (unreadable if isinstance(held, str) else new_levels)[name] = cells[is_odd]
        is_empty &= ~is_known
    missing = [name for name in expected if name not in second.columns]
    blanks = [name for name in complete if second[name][~is_empty].hasnans]
    return SecondTableCheck(table, missing, new_levels, unreadable, blanks, is_empty)


def expected_columns(first: pd.DataFrame, names: Iterable[str]) -> dict[str, Expected]:
    """What these columns of the first table hold. IDs and free text are expected to be new."""
    expected: dict[str, Expected] = {}
    for name in names:
        found = profile_column(first, name)
        if found.kind in ("number", "duration", "date"):
            expected[name] = "date" if found.kind == "date" else "number"
        elif found.kind not in ("id", "text") and found.role != "subject":
            expected[name] = levels(first, name).labels
    return expected


def require_columns(rows: pd.DataFrame, features: Sequence[str]) -> None:
    if not isinstance(rows, pd.DataFrame):
        raise InputError(f"The rows must be a pandas DataFrame, not {type(rows).__name__}.")
    if absent := [name for name in features if name not in rows.columns]:
        raise InputError(
            f"The rows to predict lack {listed(absent)}, which the model uses. "
            "Add what is missing, or fit the model without it."
        )


def places_among(known: Sequence[Level], labels: Sequence[Level]) -> Integers:
    """Each label's place among the `known` levels, or -1. Yes and no may be spelled 1 or True."""
    places = {str(label): place for place, label in enumerate(known)}
    answers = {_ANSWERS.get(str(label).lower()): place for place, label in enumerate(known[:3])}
    if None in answers or len(answers) < len(known):
        answers = {}
    found = (places.get(str(x), answers.get(_ANSWERS.get(str(x).lower()), -1)) for x in labels)
    return np.fromiter(found, np.int64, len(labels))


def _read_as(cells: "pd.Series[Any]", kind: str) -> "pd.Series[Any]":
    """Text is read cell by cell, so that no cell's meaning depends on the other rows."""
    is_text = cells.dtype == "category" or types.is_string_dtype(cells.dtype)
    if not is_text or types.infer_dtype(cells) in ("date", "datetime", "decimal", "empty"):
        return cells
    text = cells.astype("str").str.strip()
    if kind == "date":
        return pd.to_datetime(text, utc=True, format="ISO8601", errors="coerce")
    answers = text.str.lower().map(YES_NO_WORDS).astype(float)
    return pd.to_numeric(text, errors="coerce").astype(float).fillna(answers)
