"""Rows in order of falling score, which every curve is read from.

Rows with the same score form one block. Curves run straight through a block, which is the average
over every order of its rows, so nothing depends on the order of the table.
"""

from dataclasses import dataclass

import numpy as np

from dscore.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Ranking:
    """A cut is a place between blocks: cut 0 flags no row, and cut k flags the first k blocks."""

    scores: Floats  # the lowest score of each block, falling
    hits: Floats  # positive rows flagged at each cut
    false_alarms: Floats  # negative rows flagged at each cut

    @property
    def positives(self) -> int:
        return int(self.hits[-1])

    @property
    def negatives(self) -> int:
        return int(self.false_alarms[-1])

    @property
    def rows(self) -> int:
        return self.positives + self.negatives

    def cut_at(self, threshold: float) -> int:
        """The cut that flags the scores at or above `threshold`."""
        return len(self.scores) - int(np.searchsorted(self.scores[::-1], threshold))

    def blocks_of(self, scores: Floats) -> Integers:
        """The block that each score falls in."""
        # Searching for scores in order is several times faster than jumping about in memory.
        order = np.argsort(scores)
        blocks = np.empty(len(scores), dtype=np.int32)
        blocks[order] = len(self.scores) - np.searchsorted(
            self.scores[::-1], scores[order], "right"
        )
        return blocks

    def keeping(self, cuts: Integers) -> "Ranking":
        """The blocks merged, but for these cuts, which rise and include the first and the last."""
        return Ranking(self.scores[cuts[1:] - 1], self.hits[cuts], self.false_alarms[cuts])

    def thinned(self, steps: int) -> "Ranking":
        """Few enough cuts to draw. Either class is followed to within 1 / `steps` of its rows."""
        if len(self.scores) <= 4 * steps:
            return self
        shares = np.linspace(0, 1, steps + 1)
        after = np.concatenate(
            [np.searchsorted(count, shares * count[-1]) for count in (self.hits, self.false_alarms)]
        )
        # Keeping the cuts on both sides leaves a large block of tied scores as it is.
        return self.keeping(np.unique([*after, *np.maximum(after - 1, 0), len(self.scores)]))


def rank(is_positive: Flags, scores: Floats) -> Ranking:
    """`scores` has no NaN and at least one value."""
    # Sorting each class by value and merging the two runs is quicker than one indirect sort.
    runs = [np.sort(-scores.compress(rows)) for rows in (is_positive, ~is_positive)]
    joined = np.concatenate(runs)
    order = np.argsort(joined, kind="stable")
    ordered = joined[order]
    last = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))
    hits, flagged = np.zeros((2, len(last) + 1))
    hits[1:] = np.cumsum(order < len(runs[0]))[last]
    flagged[1:] = last + 1
    return Ranking(0.0 - ordered[last], hits, flagged - hits)
