"""Short names for array types, and what every layer does with arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Interval = tuple[float, float]


def without_repeats(ordered: NDArray[Any]) -> NDArray[Any]:
    """The distinct values of a sorted array, NaN aside. Quicker than `np.unique`'s hash table."""
    is_first = ordered == ordered
    is_first[1:] &= ordered[1:] != ordered[:-1]
    return np.asarray(ordered[is_first])
