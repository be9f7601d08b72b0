"""Whether a column of numbers counts events. Prices, ages and ratings are whole numbers too."""

import math

import numpy as np

from dscore.core.arrays import Floats
from dscore.table.inference import vocabulary
from dscore.table.inference.guess import Guess

_LONGEST_SCALE = 10


def likely_counts(name: str, values: Floats) -> Guess[bool]:
    """`values` have no blanks."""
    low, high = float(values.min()), float(values.max())
    if low < 0 or (values[:100] % 1).any() or (values != np.floor(values)).any():
        return Guess(False, "it holds measurements", math.inf)
    if vocabulary.EVENTS_COUNTED_NAME.search(str(name)):
        return Guess(True, "it holds whole numbers, and its name says that they count", 2)
    starts_low = low == 0 or (low == 1 and high > _LONGEST_SCALE)
    if starts_low and values.mean() < low + 0.42 * (high - low):
        return Guess(True, f"it holds whole numbers from {low:.0f}, with a long upper tail", 1)
    return Guess(False, "its whole numbers are not spread as counts usually are", 0.5)
