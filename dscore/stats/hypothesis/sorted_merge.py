"""Two sorted samples walked through together, which is all that ranks and CDFs need."""

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.jit import kernel


@kernel
def running_counts(first: Floats, second: Floats, atol: float, rtol: float) -> Floats:
    """A row per sample: 0, then how many of its values are at or below each distinct value.

    One merge of the sorted samples replaces a sort of both together. Neighbouring values tie when
    they are within both the absolute tolerance `atol` and the relative one, `rtol`.
    """
    m, n = len(first), len(second)
    counts = np.zeros((2, m + n + 1))
    i, j, place, previous = 0, 0, 0, -np.inf
    for _ in range(m + n):
        a, b = first[i] if i < m else np.inf, second[j] if j < n else np.inf
        # Which sample comes next is unpredictable, so arithmetic is quicker than a branch.
        i, j, value = i + (a <= b), j + (a > b), min(a, b)
        place += value - previous > min(atol, rtol * abs(value))
        counts[0, place], counts[1, place], previous = i, j, value
    return counts[:, : place + 1]
