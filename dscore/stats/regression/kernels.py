"""Products with a design matrix whose indicator columns are never built.

A row is its `dense` numbers, which fill the first columns, and one entry for each category: its
`places` say in which column, and its `values` what stands there. A row then costs the same for a
category of 500 levels as for one of 2. Reference levels go to a spare last column.
"""

from dscore.core.arrays import Floats, Integers
from dscore.core.jit import borrowing


@borrowing
def add_gram(dense: Floats, places: Integers, values: Floats, weights: Floats, out: Floats) -> None:
    """Add X'WX to the lower triangle of `out`."""
    width, slots = dense.shape[1], places.shape[1]
    for row in range(len(dense)):
        for first in range(width):
            weighted = weights[row] * dense[row, first]
            for second in range(first + 1):
                out[first, second] += weighted * dense[row, second]
        for slot in range(slots):
            place, weighted = places[row, slot], weights[row] * values[row, slot]
            for second in range(width):
                out[place, second] += weighted * dense[row, second]
            for other in range(slot + 1):
                out[place, places[row, other]] += weighted * values[row, other]


@borrowing
def add_sums(dense: Floats, places: Integers, values: Floats, weights: Floats, out: Floats) -> None:
    """Add X'w to `out`."""
    for row in range(len(dense)):
        weight = weights[row]
        for column in range(dense.shape[1]):
            out[column] += weight * dense[row, column]
        for slot in range(places.shape[1]):
            out[places[row, slot]] += weight * values[row, slot]


@borrowing
def multiply(dense: Floats, places: Integers, values: Floats, vector: Floats, out: Floats) -> None:
    """Write Xb to `out`."""
    for row in range(len(dense)):
        total = 0.0
        for column in range(dense.shape[1]):
            total += dense[row, column] * vector[column]
        for slot in range(places.shape[1]):
            total += values[row, slot] * vector[places[row, slot]]
        out[row] = total


@borrowing
def quadratic(dense: Floats, places: Integers, values: Floats, lower: Floats, out: Floats) -> None:
    """Write x'Vx for each row to `out`. `lower` is V with all but its diagonal doubled."""
    width, slots = dense.shape[1], places.shape[1]
    for row in range(len(dense)):
        total = 0.0
        for first in range(width):
            inner = 0.0
            for second in range(first + 1):
                inner += lower[first, second] * dense[row, second]
            total += inner * dense[row, first]
        for slot in range(slots):
            place, inner = places[row, slot], 0.0
            for second in range(width):
                inner += lower[place, second] * dense[row, second]
            for other in range(slot + 1):
                inner += lower[place, places[row, other]] * values[row, other]
            total += inner * values[row, slot]
        out[row] = total
