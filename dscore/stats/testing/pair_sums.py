"""The k-th smallest of all sums of a value from each of two arrays, without listing the sums."""

import numpy as np

from dscore.arrays import Floats
from dscore.jit import kernel


def smallest_sum(first: Floats, second: Floats, rank: int, *, triangle: bool = False) -> float:
    """Both arrays are sorted, and `rank` counts from 1.

    With `triangle`, the arrays are the same one and each pair of its values counts once.
    """
    total = len(first) * (len(first) + 1) // 2 if triangle else len(first) * len(second)
    low, high, below, upto = first[0] + second[0], first[-1] + second[-1], 0, total
    share = rank / total
    # Quantiles of the two arrays bracket the answer closely, and cost nothing.
    guesses = [
        first[int(at * (len(first) - 1))] + second[int(at * (len(second) - 1))]
        for at in (max(0, share - 0.02), min(1, share + 0.02))
    ]
    stalled = 0
    while low < high:
        step = 0.5 if stalled > 1 else (rank - 0.5 - below) / (upto - below)
        guess = guesses.pop() if guesses else low + step * (high - low)
        count, before, after = _count_sums(
            first, second, guess if low <= guess < high else low, triangle
        )
        left = upto - below
        if count >= rank:
            high, upto = before, count
        else:
            low, below = after, count
        stalled = stalled + 1 if 2 * (upto - below) > left and stalled < 2 else 0
    return float(low)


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
