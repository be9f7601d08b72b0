"""Random tables of counts with given totals.

SciPy's `random_table` holds the interpreter for a time that grows with the counts, and does not
promise the same tables from a seed in its next release. These are hypergeometric draws.
"""

import numpy as np

from dscore.core.arrays import Integers


def random_tables(
    rows: Integers, columns: Integers, count: int, random: np.random.RandomState
) -> Integers:
    """`count` tables with these row and column totals, as if rows and columns were unrelated."""
    left, filled = np.tile(columns, (count, 1)), []
    for total in rows[:-1]:
        filled.append(_draw(left, np.full(count, total), random))
        left = left - filled[-1]
    return np.stack([*filled, left], axis=1)


def _draw(stock: Integers, wanted: Integers, random: np.random.RandomState) -> Integers:
    """How many come from each column, when `wanted` cases are drawn from each row of `stock`.

    Neighbouring columns are merged in pairs and drawn from as one. Then a single call splits
    every pair's share, so the number of calls grows only with the log of the number of columns.
    """
    width = stock.shape[1]
    if width == 1:
        return wanted[:, None]
    padded = np.pad(stock, [(0, 0), (0, width % 2)])
    first, second = padded[:, ::2], padded[:, 1::2]
    both = _draw(first + second, wanted, random)
    from_first, mixed = np.minimum(both, first), (both > 0) & (first > 0) & (second > 0)
    from_first[mixed] = random.hypergeometric(first[mixed], second[mixed], both[mixed])
    return np.stack([from_first, both - from_first], axis=2).reshape(len(stock), -1)[:, :width]
