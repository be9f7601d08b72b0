"""Draws samples, with replacement, from a population."""

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.jit import kernel
from dscore.stats.bootstrap.generator import below, stream


@kernel
def draw_samples(population: Floats, size: int, seed: int, first: int, count: int) -> Floats:
    """A row per sample. A sample of one size is the start of the same sample of a larger size."""
    samples = np.empty((count, size))
    for sample in range(count):
        state = stream(seed, first + sample)
        for place in range(size):
            state, row = below(state, len(population))
            samples[sample, place] = population[row]
    return samples
