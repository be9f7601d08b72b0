"""Bootstrap replicates of an AUC and of a whole curve. Each class is resampled on its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.randomness import random_state
from dscore.learn.curves.ranking import Ranking
from dscore.stats.bootstrap.chunks import run_resamples

BAND_RESAMPLES = 1_000
_MOST_DRAWS = 5_000  # for a band, in each class


@dataclass(frozen=True)
class RowBlocks:
    """A ranking, with the block of each of its positive and negative rows."""

    ranking: Ranking
    positives: Integers
    negatives: Integers


@dataclass(frozen=True)
class ResampledCurves:
    """Like a ranking's `hits` and `false_alarms`, with a row for each resample."""

    hits: Floats
    false_alarms: Floats


def row_blocks(ranking: Ranking) -> RowBlocks:
    """For resampling one score alone, where the order of the rows does not matter."""
    blocks = np.arange(len(ranking.scores), dtype=np.int32)
    counts = (np.diff(flagged).astype(np.intp) for flagged in (ranking.hits, ranking.false_alarms))
    return RowBlocks(ranking, *(np.repeat(blocks, count) for count in counts))


def paired_blocks(
    rankings: Sequence[Ranking], scores: Sequence[Floats], is_positive: Flags
) -> tuple[RowBlocks, RowBlocks]:
    """Two rankings' rows in one order, which does not depend on the order of the table."""
    first, second = (each.blocks_of(own) for each, own in zip(rankings, scores, strict=True))
    # Both block numbers are packed into one integer, so that a plain sort orders the pairs.
    both = np.left_shift(first, 32, dtype=np.int64) | second
    classes = [np.sort(both.compress(rows)) for rows in (is_positive, ~is_positive)]
    return (
        RowBlocks(rankings[0], *((rows >> 32).astype(np.int32) for rows in classes)),
        RowBlocks(rankings[1], *((rows & 0xFFFFFFFF).astype(np.int32) for rows in classes)),
    )


def resample_areas(rows: RowBlocks, resamples: int, seed: int) -> Floats:
    return run_resamples(_areas, (rows, seed), resamples, rows.ranking.rows)


def resample_curves(rows: RowBlocks, seed: int) -> ResampledCurves:
    """Replicates of a thinned ranking, at a cost that does not grow with the table.

    This is the m-out-of-n bootstrap: a class of n rows is drawn from at most m = _MOST_DRAWS times,
    and the deviations of its counts are rescaled to the variance of a full resample.
    """
    ranking = rows.ranking
    sizes = np.array([[ranking.positives], [ranking.negatives]])
    draws = np.minimum(sizes, _MOST_DRAWS)
    counts = run_resamples(_counts, (rows, seed), BAND_RESAMPLES, int(draws.sum()))
    counts = counts * np.sqrt(sizes / draws)
    counts += np.diff([ranking.hits, ranking.false_alarms]) * (1 - np.sqrt(draws / sizes))
    random = random_state(seed)
    # Lift and precision depend on the share of positives, which is uncertain too.
    counts *= random.gamma(sizes, 1 / sizes, (BAND_RESAMPLES, 2, 1))
    # Half a row of each class at either end, as in Jeffreys' interval for a proportion, keeps the
    # band open where the sample happens to hold no mistakes.
    for end in (0, -1):
        counts[:, :, end] += random.gamma(0.5, size=(BAND_RESAMPLES, 2))
    flagged = np.zeros((BAND_RESAMPLES, 2, counts.shape[2] + 1))
    np.cumsum(counts, axis=2, out=flagged[:, :, 1:])
    return ResampledCurves(flagged[:, 0], flagged[:, 1])


def interpolate(shares: Floats, along: Floats, values: Floats) -> Floats:
    """Interpolate `values` where the running total `along` reaches each of `shares` of its end.

    `along` and `values` hold one curve, or a row for each resample.
    """
    along, values = np.atleast_2d(along, values)
    places = shares * along[:, -1:]
    # 0.29 * 100 is just under 29 in floating point, and would miss a vertical step at row 29.
    places = np.where(np.abs(places - places.round()) < 1e-7, places.round(), places)
    return np.array([np.interp(*row) for row in zip(places, along, values, strict=True)])


def percentile_band(
    estimate: Floats, replicates: Floats, confidence: float, effect: float = 1.0, most: float = 1.0
) -> Floats:
    """The low and the high end at each point, widened if need be to include the estimate.

    A design `effect` stretches them about the estimate, as far as 0 and `most`.
    """
    low, high = np.quantile(replicates, [(1 - confidence) / 2, (1 + confidence) / 2], axis=0)
    band = np.array([np.fmin(low, estimate), np.fmax(high, estimate)])
    return band if effect == 1 else np.clip(estimate + effect**0.5 * (band - estimate), 0, most)


def _areas(shared: tuple[RowBlocks, int], chunk: range) -> Floats:
    from dscore.learn.curves.bootstrap_kernels import resampled_areas

    rows, seed = shared
    blocks = len(rows.ranking.scores)
    return resampled_areas(rows.positives, rows.negatives, blocks, seed, chunk.start, chunk.stop)


def _counts(shared: tuple[RowBlocks, int], chunk: range) -> Integers:
    from dscore.learn.curves.bootstrap_kernels import resampled_counts

    rows, seed = shared
    blocks = len(rows.ranking.scores)
    return resampled_counts(
        rows.positives, rows.negatives, blocks, _MOST_DRAWS, seed, chunk.start, chunk.stop
    )
