"""Which rows train a model and which score it. Rows are positions in the table, in order."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_choice, check_seed, check_whole
from dscore.core.randomness import random_state
from dscore.learn.target import Target
from dscore.table.columns import column, levels, raw_numbers

SplitMethod = Literal["random", "group", "time", "k_fold"]

MOST_FOLDS = 20
_NUMERIC_STRATA = 10
_TRAIN, _VALIDATION, _TEST = range(3)
_FIFTHS = np.array([_TRAIN, _TEST, _VALIDATION, _TRAIN, _TRAIN])


@dataclass(frozen=True)
class Split:
    train: Integers
    validation: Integers
    test: Integers


@dataclass(frozen=True)
class Fold:
    train: Integers
    held_out: Integers


def split_rows(
    data: pd.DataFrame,
    target: Target,
    *,
    split: SplitMethod = "random",
    split_by: str | None = None,
    seed: int = DEFAULT_SEED,
) -> Split:
    """60% of the rows to train, 20% to validate and 20% to test.

    `random` keeps the target's mix in each part. `group` keeps each level of `split_by` within one
    part. `time` trains on the earliest rows by `split_by`, tests on the latest and drops blanks.
    """
    check_split(split, split_by)
    if split == "k_fold":
        raise InputError("This needs a single split: random, by group or by time.")
    if split == "time":
        parts = _parts_in_time(data, str(split_by), target.rows)
    else:
        parts = _FIFTHS[_deal(data, target, target.rows, split_by, len(_FIFTHS), seed)]
    found = [target.rows[parts == part] for part in (_TRAIN, _VALIDATION, _TEST)]
    if not all(map(len, found)):
        what = f"different values of '{split_by}'" if split_by else "rows"
        raise InputError(f"There are too few {what} to keep some for validation and testing.")
    return Split(*found)


def fold_rows(
    data: pd.DataFrame,
    target: Target,
    *,
    folds: int = 5,
    group: str | None = None,
    seed: int = DEFAULT_SEED,
    rows: Integers | None = None,
) -> list[Fold]:
    """Hold each of `rows` (all by default) out once, keeping the target's mix and groups whole."""
    check_whole("folds", folds, 2, MOST_FOLDS)
    rows = target.rows if rows is None else rows
    parts = _deal(data, target, rows, group, folds, seed)
    if parts.max(initial=0) < folds - 1:
        what = f"different values of '{group}'" if group else "rows"
        raise InputError(f"There are too few {what} for {folds} folds.")
    return [Fold(rows[parts != fold], rows[parts == fold]) for fold in range(folds)]


def check_split(split: SplitMethod, split_by: str | None) -> None:
    """With `k_fold`, `split_by` is optional and names groups to keep whole."""
    check_choice("split", split, SplitMethod)
    if split in ("group", "time") and split_by is None:
        raise InputError(f"A split by {split} needs split_by, the column that holds the {split}.")
    if split == "random" and split_by is not None:
        raise InputError("split_by needs a split by group, by time or k-fold.")


def _deal(
    data: pd.DataFrame, target: Target, rows: Integers, group: str | None, parts: int, seed: int
) -> Integers:
    """The part of each row: rows or groups are shuffled, sorted by stratum and dealt in turn.

    scikit-learn's splitters stratify no numeric target, and may change what a stored seed draws.
    """
    check_seed(seed)
    strata, unit_of_row = _strata(target, rows), np.arange(len(rows))
    if group is not None:
        _, first_rows, unit_of_row = np.unique(
            pd.factorize(levels(data, group).codes[rows])[0], return_index=True, return_inverse=True
        )
        strata = strata[first_rows]
    shuffled = random_state(seed).permutation(len(strata))
    dealt = np.empty(len(strata), dtype=np.int8)
    dealt[shuffled[np.argsort(strata[shuffled], kind="stable")]] = np.arange(len(strata)) % parts
    return dealt[unit_of_row]


def _strata(target: Target, rows: Integers) -> Integers:
    values = target.values[rows]
    if target.is_numeric:
        count = int(np.clip(len(rows) // 10, 1, _NUMERIC_STRATA))
        edges = np.quantile(values, np.arange(1, count) / count)
        return np.searchsorted(edges, values).astype(np.int16)
    # Numbered by first appearance, so that renaming the classes leaves the split alone.
    return pd.factorize(values)[0].astype(np.int16)


def _parts_in_time(data: pd.DataFrame, name: str, rows: Integers) -> Integers:
    """Rows of the same moment stay together. A blank time is in no part."""
    values = column(data, name)
    if types.is_datetime64_any_dtype(values):
        times = (values - values.min()).dt.total_seconds().to_numpy()[rows]
    else:
        times = raw_numbers(data, name)[rows]
    known = ~np.isnan(times)
    _, moment, counts = np.unique(times[known], return_inverse=True, return_counts=True)
    shares = np.cumsum(counts) / max(1, counts.sum())
    parts = np.full(len(rows), -1)
    if len(counts) >= 3:
        last_trained = np.abs(shares[:-2] - 0.6).argmin()
        last_validated = last_trained + 1 + np.abs(shares[last_trained + 1 : -1] - 0.8).argmin()
        parts[known] = np.searchsorted([last_trained, last_validated], moment)
    return parts
