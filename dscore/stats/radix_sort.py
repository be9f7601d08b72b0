"""The kernel behind `sorting.in_order`: a radix sort that starts at the highest digit.

Each pass deals a stretch of keys into piles by the leading bits of their own range, so clustered
or repeated values cost no extra passes. Piles of a few keys are left to one insertion sort.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dscore.arrays import Integers
from dscore.jit import borrowing, lean

_FEW = 12
_MOST_PILES = 2**16
_LONG, _PILES_IF_LONG = 200_000, 2**13  # more piles than this would not stay in the cache
_MAGNITUDE = np.int64(2**63 - 1)


def radix_sorted(values: NDArray[Any]) -> NDArray[Any]:
    """Of 64-bit numbers, at least one. Every NaN goes to the end."""
    words = np.ascontiguousarray(values).view(np.int64)
    words.flags.writeable = False  # as a table's columns are, so that one compiled form serves
    keys, spare = np.empty_like(words), np.empty_like(words)
    ends = np.empty(_MOST_PILES, np.uint32)
    waiting = np.empty((len(words) // _FEW + 1, 2), np.uint32)
    _sort(words, values.dtype == np.float64, keys, spare, ends, waiting)
    if values.dtype == np.uint64:  # the upper half of the range looked negative
        keys = np.roll(keys, -np.searchsorted(keys, 0))
    return keys.view(values.dtype)


@borrowing
def _sort(
    words: Integers,
    are_floats: bool,
    keys: Integers,
    spare: Integers,
    ends: Integers,
    waiting: Integers,
) -> None:
    low, high = _MAGNITUDE, ~_MAGNITUDE
    for place in range(len(words)):
        key = _key(words[place], are_floats)
        low, high = min(low, key), max(high, key)
    count = _deal(words, are_floats, keys, low, high, ends, waiting, 0, 0)
    while count:
        count -= 1
        start, stop = np.int64(waiting[count, 0]), np.int64(waiting[count, 1])
        pile = keys[start:stop]
        low = high = pile[0]
        for place in range(len(pile)):
            low, high = min(low, pile[place]), max(high, pile[place])
        if low < high:
            for place in range(len(pile)):
                spare[place] = pile[place]
            count = _deal(spare[: len(pile)], False, pile, low, high, ends, waiting, count, start)
    _insert(keys)
    for place in range(len(keys) if are_floats else 0):
        keys[place] = _flipped(keys[place])


@lean
def _key(word: np.int64, is_float: bool) -> np.int64:
    if not is_float:
        return word
    return _MAGNITUDE if word & _MAGNITUDE > 0x7FF << 52 else _flipped(word)


@lean
def _flipped(bits: np.int64) -> np.int64:
    """Floats order as their bits do, once the negative ones count the other way."""
    return bits ^ (bits >> 63 & _MAGNITUDE)


@borrowing
def _deal(
    keys: Integers,
    are_floats: bool,
    piles: Integers,
    low: np.int64,
    high: np.int64,
    ends: Integers,
    waiting: Integers,
    count: int,
    offset: int | np.int64,
) -> int:
    """Deal `keys` into `piles`, and add the long piles to the `count` that are `waiting`."""
    most = np.uint64(_PILES_IF_LONG if len(keys) > _LONG else min(4 * len(keys), len(ends)))
    span, shift = np.uint64(high - low), np.uint64(0)
    for step in (32, 16, 8, 4, 2, 1):
        shift += np.uint64(step * (span >> shift + np.uint64(step - 1) >= most))
    used = np.int64(span >> shift) + 1
    for pile in range(used):
        ends[pile] = 0
    for place in range(len(keys)):
        ends[np.uint64(_key(keys[place], are_floats) - low) >> shift] += 1
    total = 0
    for pile in range(used):
        size, ends[pile] = ends[pile], total
        if size > _FEW and shift:
            waiting[count, 0], waiting[count, 1] = offset + total, offset + total + size
            count += 1
        total += size
    for place in range(len(keys)):
        key = _key(keys[place], are_floats)
        digit = np.uint64(key - low) >> shift
        end = ends[digit]
        piles[end], ends[digit] = key, end + 1
    return count


@borrowing
def _insert(keys: Integers) -> None:
    for place in range(1, len(keys)):
        key, hole = keys[place], np.uint64(place)
        while hole and keys[hole - np.uint64(1)] > key:
            keys[hole] = keys[hole - np.uint64(1)]
            hole -= np.uint64(1)
        keys[hole] = key
