"""Two sorted samples walked through together, which is all that ranks and CDFs need."""

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.jit import kernel


@kernel
def running_counts(first: Floats, second: Floats, most: float, share: float) -> Floats:
    """How many of each sample (a row each) are at or below each distinct value, after a 0.

    A value ties with the one before it when they are within both `most` and `share` of its size.
    """
    m, n = len(first), len(second)
    counts = np.zeros((2, m + n + 1))
    i, j, place, previous = 0, 0, 0, -np.inf
    for _ in range(m + n):
        a, b = first[i] if i < m else np.inf, second[j] if j < n else np.inf
        # Which sample comes next is a coin toss, so it is computed and not branched on.
        i, j, value = i + (a <= b), j + (a > b), min(a, b)
        place += value - previous > min(most, share * abs(value))
        counts[0, place], counts[1, place], previous = i, j, value
    return counts[:, : place + 1]
