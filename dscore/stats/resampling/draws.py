"""Whole resamples and shuffles, for kernels. Each takes a generator state and returns the next."""

from dscore.arrays import Integers
from dscore.jit import kernel
from dscore.stats.resampling.generator import State, below, stream


@kernel
def fill_counts(counts: Integers, seed: int, resample: int) -> None:
    """Overwrite `counts` with how often each row is drawn in one resample of all the rows."""
    draw_counts(stream(seed, resample), counts, len(counts))


@kernel
def draw_counts(state: State, counts: Integers, draws: int) -> State:
    """Overwrite `counts` with the tally of `draws` draws. A slice of an array is a stratum."""
    counts[:] = 0
    for _ in range(draws):
        state, row = below(state, len(counts))
        counts[row] += 1
    return state


@kernel
def shuffle(state: State, items: Integers, first: int) -> State:
    """Put a random choice of `first` items, in random order, at the front of any 1-D array."""
    for place in range(first):
        state, offset = below(state, len(items) - place)
        items[place], items[place + offset] = items[place + offset], items[place]
    return state
