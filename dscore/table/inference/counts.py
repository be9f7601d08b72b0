"""Whether a column of numbers counts events. Prices, ages and ratings are whole numbers too."""

import math
import re

import numpy as np

from dscore.core.arrays import Floats
from dscore.table.inference.guess import Guess

_COUNTING_NAME = re.compile(
    r"(?i)^(n|num|number|no)[\W_]|(^|[\W_])(counts?|visits|claims|events|cases|deaths|calls|"
    r"clicks|errors|defects|accidents|orders|breaks)$"
)
_LONGEST_SCALE = 10


def likely_counts(name: str, values: Floats) -> Guess[bool]:
    """`values` have no blanks."""
    low, high = float(values.min()), float(values.max())
    if low < 0 or (values[:100] % 1).any() or (values != np.floor(values)).any():
        return Guess(False, "it holds measurements", math.inf)
    if _COUNTING_NAME.search(str(name)):
        return Guess(True, "it holds whole numbers, and its name says that they count", 2)
    starts_low = low == 0 or (low == 1 and high > _LONGEST_SCALE)
    if starts_low and values.mean() < low + 0.42 * (high - low):
        return Guess(True, f"it holds whole numbers from {low:.0f}, with a long upper tail", 1)
    return Guess(False, "its whole numbers are not spread as counts usually are", 0.5)
