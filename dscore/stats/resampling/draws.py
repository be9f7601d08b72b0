"""Whole resamples and shuffles, for kernels."""

from dscore.arrays import Integers
from dscore.jit import kernel
from dscore.stats.resampling.generator import State, below, stream
from dscore.stats.resampling.poisson import FEWEST_ROWS, poisson_counts


@kernel
def fill_counts(counts: Integers, seed: int, resample: int) -> None:
    """Overwrite `counts` with how often each row is drawn in one resample of all the rows."""
    draw_counts(stream(seed, resample), counts, len(counts))


@kernel
def draw_counts(state: State, counts: Integers, draws: int) -> State:
    """Overwrite `counts` with the tally of `draws` draws. A slice of an array is a stratum."""
    if FEWEST_ROWS <= len(counts) <= draws:
        drawn = draws + 1
        while drawn > draws:
            state, drawn = poisson_counts(state, counts)
    else:
        counts[:] = drawn = 0
    for _ in range(draws - drawn):
        state, row = below(state, len(counts))
        counts[row] += 1
    return state


@kernel
def draw_strata(state: State, counts: Integers, bounds: Integers) -> None:
    """Resample each stretch of `counts` between neighbouring `bounds` by itself."""
    for stratum in range(len(bounds) - 1):
        start, stop = bounds[stratum], bounds[stratum + 1]
        state = draw_counts(state, counts[start:stop], stop - start)


@kernel
def shuffle(state: State, items: Integers, first: int) -> State:
    """Put a random choice of `first` items, in random order, at the front of any 1-D array."""
    for place in range(first):
        state, offset = below(state, len(items) - place)
        items[place], items[place + offset] = items[place + offset], items[place]
    return state
