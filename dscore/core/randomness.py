"""Random numbers that a stored seed gives again in any later release."""

import numpy as np

from dscore.core.arrays import Integers


def random_state(seed: int, *stream: int) -> np.random.RandomState:
    """A generator for this seed, and a separate one for each `stream`, such as a chunk.

    NumPy has frozen what `RandomState` draws. What `default_rng` draws may change in any release.
    """
    return np.random.RandomState([seed, *stream] if stream else seed)


def subsample(rows: Integers, most: int, seed: int = 0) -> Integers:
    """All the `rows`, or `most` of them at random, in rising order."""
    if len(rows) <= most:
        return rows
    return np.sort(random_state(seed).permutation(rows)[:most])
