"""Which rows train a model and which score it. Rows are positions in the table, in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_choice, check_seed, check_whole
from dscore.core.randomness import random_state
from dscore.learn.dependence import INDEPENDENT, Dependence
from dscore.learn.target import Target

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
    target: Target, dependence: Dependence = INDEPENDENT, seed: int = DEFAULT_SEED
) -> Split:
    """60% of the rows to train, 20% to validate and 20% to test.

    Rows in time train on the earliest and test on the latest, and blank times are left out.
    Otherwise each part keeps the target's mix, and each group or set of copies is in one part.
    """
    if dependence.moments is not None:
        parts = _parts_in_time(dependence.moments[target.rows], [0.6, 0.8])
    else:
        parts = _FIFTHS[_deal(target, target.rows, dependence, len(_FIFTHS), seed)]
    found = [target.rows[parts == part] for part in (_TRAIN, _VALIDATION, _TEST)]
    if not all(map(len, found)):
        raise InputError(
            f"There are too few {dependence.what} to keep some for validation and testing."
        )
    return Split(*found)


def fold_rows(
    target: Target,
    dependence: Dependence = INDEPENDENT,
    folds: int = 5,
    seed: int = DEFAULT_SEED,
    rows: Integers | None = None,
) -> list[Fold]:
    """Hold each of `rows` (all by default) out once, keeping the target's mix and groups whole.

    Rows in time are chained forwards: the later half is cut into `folds` periods, and each period
    is predicted from all the rows before it.
    """
    check_whole("folds", folds, 2, MOST_FOLDS)
    rows = target.rows if rows is None else rows
    if dependence.moments is None:
        parts = _deal(target, rows, dependence, folds, seed)
        found = [Fold(rows[parts != fold], rows[parts == fold]) for fold in range(folds)]
    else:
        parts = _parts_in_time(dependence.moments[rows], np.linspace(0.5, 1, folds + 1)[:-1])
        rows, parts = rows[parts >= 0], parts[parts >= 0]
        found = [Fold(rows[parts <= fold], rows[parts == fold + 1]) for fold in range(folds)]
    if not all(len(fold.held_out) for fold in found):
        raise InputError(f"There are too few {dependence.what} for {folds} folds.")
    return found


def check_split(split: SplitMethod, split_by: str | None) -> None:
    """With `k_fold`, `split_by` is optional and names groups to keep whole."""
    check_choice("split", split, SplitMethod)
    if split in ("group", "time") and split_by is None:
        raise InputError(f"A split by {split} needs split_by, the column that holds the {split}.")
    if split == "random" and split_by is not None:
        raise InputError("split_by needs a split by group, by time or k-fold.")


def _deal(
    target: Target, rows: Integers, dependence: Dependence, parts: int, seed: int
) -> Integers:
    """The part of each row: rows or groups are shuffled, sorted by stratum and dealt in turn.

    scikit-learn's splitters stratify no numeric target, and may change what a stored seed draws.
    """
    check_seed(seed)
    strata, unit_of_row = _strata(target, rows), np.arange(len(rows))
    if dependence.units is not None and not dependence.by and dependence.copies < len(rows) / 10:
        # A few copies follow their first, so that finding one more does not deal every row anew.
        _, first_rows, unit_of_row = np.unique(
            dependence.units[rows], return_index=True, return_inverse=True
        )
        return _deal(target, rows, INDEPENDENT, parts, seed)[first_rows][unit_of_row]
    if dependence.units is not None:
        _, first_rows, unit_of_row = np.unique(
            pd.factorize(dependence.units[rows])[0], return_index=True, return_inverse=True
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


def _parts_in_time(moments: Integers, cuts: Iterable[float]) -> Integers:
    """The period of each row, when the rows are cut as near as can be to these rising shares.

    Rows of the same moment stay together. A blank time is in no period, which is -1.
    """
    cuts, known = list(cuts), moments >= 0
    _, moment, counts = np.unique(moments[known], return_inverse=True, return_counts=True)
    parts = np.full(len(moments), -1)
    if len(counts) > len(cuts):
        shares, ends = np.cumsum(counts) / counts.sum(), [-1]
        for done, cut in enumerate(cuts):
            # Each period, and each of those still to come, needs a moment of its own.
            start, stop = ends[-1] + 1, len(counts) - len(cuts) + done
            ends.append(start + int(np.abs(shares[start:stop] - cut).argmin()))
        parts[known] = np.searchsorted(ends[1:], moment)
    return parts
