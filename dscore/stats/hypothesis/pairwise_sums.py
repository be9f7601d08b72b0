"""The k-th smallest of all sums of a value from each of two arrays, without listing the sums."""

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.jit import kernel

_THINNING = 16
_MOST_LISTED = 30_000  # a few sums are listed, which is quicker than searching on


def smallest_sum(first: Floats, second: Floats, rank: int, *, triangle: bool = False) -> float:
    """Both arrays are sorted, and `rank` counts from 1.

    With `triangle`, the arrays are the same one and each pair of its values counts once.
    A bracket around the sum is narrowed, by counting the sums below a guess in linear time, until
    it holds few enough to list.
    """
    total = _pair_count(first, second, triangle)
    low, high, below, upto = first[0] + second[0], first[-1] + second[-1], 0, total
    few = max(_MOST_LISTED, (len(first) + len(second)) // 8)
    guesses = [_rough_sum(first, second, rank / total, triangle)] if total > few else []
    last, stalled = None, 0
    while low < high and upto - below > few:
        guess = guesses.pop() if guesses else low + (high - low) / 2
        guess = guess if low <= guess < high else low
        count, before, after = _count_sums(first, second, guess, triangle)
        left = upto - below
        if count >= rank:
            high, upto = before, count
        else:
            low, below = after, count
        stalled = stalled + 1 if 2 * (upto - below) > left and stalled < 3 else 0
        # The secant aims a little past the rank, so that the bracket closes from both sides.
        wanted = rank + (few // 4 if count < rank else -few // 4)
        if last is None:
            beside = wanted / total + np.sign(wanted - count) / min(len(first), len(second))
            guesses.append(_rough_sum(first, second, beside, triangle))
        elif count != last[1] and stalled < 3:
            aim = guess + (wanted - count) * (guess - last[0]) / (count - last[1])
            guesses += [aim] if low <= aim < high else []
        last = guess, count
    if low == high:
        return float(low)
    listed = _list_sums(first, second, low, high, triangle, upto - below)
    listed.partition(rank - below - 1)
    return float(listed[rank - below - 1])


def _pair_count(first: Floats, second: Floats, triangle: bool) -> int:
    return len(first) * (len(first) + 1) // 2 if triangle else len(first) * len(second)


def _rough_sum(first: Floats, second: Floats, share: float, triangle: bool) -> float:
    """The same quantile among the sums of every few values, which lies very near the real one."""
    first, second = (
        part[_THINNING // 2 :: _THINNING].copy() if len(part) > 8 * _THINNING else part
        for part in (first, second)
    )
    total = _pair_count(first, second, triangle)
    return smallest_sum(first, second, min(total, max(1, round(share * total))), triangle=triangle)


@kernel
def _list_sums(
    first: Floats, second: Floats, low: float, high: float, triangle: bool, count: int
) -> Floats:
    """The `count` sums from `low` to `high`, which lie along the staircase."""
    sums, found = np.empty(count), 0
    i, j = 0, len(second) - 1
    while i < len(first) and j >= i * triangle:
        total = first[i] + second[j]
        within = total <= high
        # One rare branch, where two comparisons would each be mispredicted half the time.
        if min(high - total, total - low) >= 0:
            k = j
            while k >= i * triangle and first[i] + second[k] >= low:
                sums[found] = first[i] + second[k]
                found, k = found + 1, k - 1
        i += within
        j -= 1 - within
    return sums


@kernel
def _count_sums(
    first: Floats, second: Floats, limit: float, triangle: bool
) -> tuple[int, float, float]:
    """How many sums are at most `limit`, and the nearest sum on either side of it.

    In the table of sums, the edge of those within the limit is a staircase: one walk finds it.
    """
    count, before, after = 0, -np.inf, np.inf
    i, j = 0, len(second) - 1
    while i < len(first) and j >= i * triangle:
        total = first[i] + second[j]
        within = total <= limit
        count += within * (j + 1 - i * triangle)
        before = max(before, total if within else -np.inf)
        after = min(after, np.inf if within else total)
        i += within
        j -= 1 - within
    return count, before, after
