"""Numbers such as 99 or -999 that probably stand for a missing answer."""

from collections.abc import Sequence

import numpy as np

from dscore.core.arrays import Floats
from dscore.table.inference import vocabulary
from dscore.table.inference.order import is_scale

_CODES = frozenset(vocabulary.MISSING_CODES)
_MOST_CODES = 4  # at each end
_FEWEST_OTHERS = 5


def likely_missing_codes(ordered: Floats) -> list[float]:
    """Among sorted finite values: usual codes, at either end, that stand apart from the rest."""
    if not len(ordered) or _CODES.isdisjoint((ordered[0], ordered[-1])):
        return []
    lows, highs = _codes_at_end(ordered, 0), _codes_at_end(ordered, -1)
    # The most codes first: 97, 98 and 99 stand apart together, though not from each other.
    tries = [(i, j) for i in range(len(lows) + 1) for j in range(len(highs) + 1) if i or j]
    for i, j in sorted(tries, key=sum, reverse=True):
        start = np.searchsorted(ordered, lows[i - 1], "right") if i else 0
        rest = ordered[start : np.searchsorted(ordered, highs[j - 1]) if j else None]
        # Beside one or two other values, a code cannot be told from a further one.
        if (
            len(rest) < _FEWEST_OTHERS
            or rest[np.searchsorted(rest[:-1], rest[0], "right")] == rest[-1]
        ):
            continue
        if all(_stands_apart(code, rest, ordered) for code in (*lows[:i][-1:], *highs[:j][-1:])):
            return sorted([*lows[:i], *highs[:j]])
    return []


def non_answers(labels: Sequence[str]) -> list[str]:
    """Levels such as "Don't know", if they are all that keeps the others from being a scale."""
    found = [label for label in labels if vocabulary.NON_ANSWER.match(label)]
    return found if found and is_scale([label for label in labels if label not in found]) else []


def _codes_at_end(ordered: Floats, end: int) -> list[float]:
    """From the outermost inwards."""
    codes: list[float] = []
    while len(ordered) and len(codes) < _MOST_CODES and ordered[end] in _CODES:
        codes.append(float(ordered[end]))
        if end:
            ordered = ordered[: np.searchsorted(ordered, codes[-1])]
        else:
            ordered = ordered[np.searchsorted(ordered, codes[-1], "right") :]
    return codes


def _stands_apart(code: float, rest: Floats, ordered: Floats) -> bool:
    low, high = float(rest[0]), float(rest[-1])
    gap = max(low - code, code - high)
    uses = np.searchsorted(ordered, code, "right") - np.searchsorted(ordered, code)
    if abs(code) > 9:
        # A single 999 may be the long tail of prices or counts, unless it is far beyond them.
        is_negative_among_positives = code < 0 <= low and uses > 1
        return bool(gap > (high - low) * (0.5 if uses > 2 else 3) or is_negative_among_positives)
    # Small codes are also ordinary values, so they must repeat, and not continue the others.
    if uses < 2 or low < 0:
        return False
    if code < 0:
        return bool(gap >= 2 or high > 20)
    # Counts that thin out from 0, such as numbers of siblings, have gaps in their tail.
    thins_out = low == 0 and np.mean(rest == 0) > 0.4 and np.mean(rest == high) < 0.02
    return bool(code - high >= 3 and high >= 2 and not thins_out and (rest == rest.round()).all())
