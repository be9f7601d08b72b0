"""The kernel that draws simulated groups from a pool of values."""

import numpy as np

from dscore.core.arrays import Floats, Integers
from dscore.core.jit import kernel
from dscore.stats.bootstrap.generator import below, stream


@kernel
def drawn_sums(pool: Floats, counts: Integers, seed: int) -> Floats:
    """For each of `counts`, the sum and the sum of squares of that many draws, as two rows."""
    sums = np.empty((2, len(counts)))
    for resample in range(len(counts)):
        state, total, squares = stream(seed, resample), 0.0, 0.0
        for _ in range(counts[resample]):
            state, place = below(state, len(pool))
            total += pool[place]
            squares += pool[place] * pool[place]
        sums[0, resample], sums[1, resample] = total, squares
    return sums
