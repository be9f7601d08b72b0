"""Running resamples in chunks on the pool."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from dscore.pool import run_chunks

Shared = TypeVar("Shared")

_SMALLEST_CHUNK = 1_000_000  # in rows visited; less is not worth handing to another thread
_LARGEST_CHUNK = 50_000_000  # more would keep a cancelled run going
_USUAL_CHUNKS = 16


def run_resamples(
    work: Callable[[Shared, range], NDArray[Any]], shared: Shared, resamples: int, rows: int
) -> NDArray[Any]:
    """Join `work(shared, chunk)`, which returns an entry for each resample in the range `chunk`.

    `work` is a module-level function that keys its draws by `stream(seed, resample)`, so that the
    way the resamples are cut up changes nothing. `rows` is roughly what one resample visits.
    """
    visits = min(max(resamples * rows // _USUAL_CHUNKS, _SMALLEST_CHUNK), _LARGEST_CHUNK)
    size = max(1, visits // max(1, rows))
    chunks = [range(start, min(start + size, resamples)) for start in range(0, resamples, size)]
    return np.concatenate(list(run_chunks(work, shared, chunks)))
