"""Exact distributions of counts: the binomial, and tables whose totals are fixed.

By hand, as SciPy has no exact test of tables larger than 2 x 2, and its exact interval for an odds
ratio sums over every possible table, which is slow for large counts.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.options import Alternative
from dscore.core.pool import run_chunks
from dscore.core.randomness import random_state
from dscore.stats.hypothesis.null_distributions import NullDistribution, as_unlikely, discrete_null
from dscore.stats.hypothesis.random_tables import random_tables
from dscore.stats.intervals import Estimate, tail_share

_MOST_CELLS = 30_000_000  # listed for one exact test of a larger table: about a second's work
_COST_OF_A_STEP = 150  # a step taken in Python, in cells
_CELLS_PER_CHUNK = 200_000


def binomial_null(
    successes: float, trials: float, probability: float, alternative: Alternative
) -> tuple[float, NullDistribution]:
    def log_chance(k: Floats) -> Floats:
        odds = math.log(probability) - math.log1p(-probability)
        return k * odds - _log_factorial(k) - _log_factorial(trials - k)

    centre = trials * probability
    return _count_null(log_chance, successes, centre, (0, trials), alternative)


def hypergeometric_null(cells: Floats, alternative: Alternative) -> tuple[float, NullDistribution]:
    """Fisher's p-value for a 2 x 2 table, and the distribution of its top left count."""
    centre = cells[0].sum() * cells[:, 0].sum() / cells.sum()
    bounds = _corner_bounds(cells)
    return _count_null(lambda k: _log_tables(cells, k), cells[0, 0], centre, bounds, alternative)


def conditional_odds_ratio(cells: Floats, confidence: float, alternative: Alternative) -> Estimate:
    """The likeliest odds ratio given the totals, and its exact interval, as in R's `fisher.test`.

    Only the corner counts near the observed one are summed, so a million rows cost little.
    """
    (least, most), seen = _corner_bounds(cells), cells[0, 0]
    steps = _around(seen, 15 * math.sqrt(cells.min()) + 100, (least, most)) - seen
    logs = _log_tables(cells, seen + steps)

    def odds_at(values: Floats, target: float) -> float:
        def miss(log_odds: float) -> float:
            return float(scipy.special.softmax(logs + log_odds * steps) @ values - target)

        return math.exp(scipy.optimize.brentq(miss, -100, 100, xtol=1e-10))

    share = tail_share(confidence, alternative)
    low = 0.0 if seen == least or alternative == "less" else odds_at(1.0 * (steps >= 0), share)
    unbounded = seen == most or alternative == "greater"
    high = math.inf if unbounded else odds_at(1.0 * (steps <= 0), share)
    likeliest = 0.0 if seen == least else math.inf if seen == most else odds_at(steps, 0)
    return Estimate(likeliest, (low, high))


def log_factorial_sum(tables: Floats | Integers) -> Floats:
    """The sum of log(count!): among tables with the same totals, the larger the less likely."""
    return np.asarray(_log_factorial(tables).sum(axis=(-2, -1)))


def log_chance_offset(cells: Floats) -> float:
    """What to add to a table's `log_factorial_sum` to get minus the log of its chance."""
    totals = np.append(cells.sum(axis=0), cells.sum(axis=1))
    return math.lgamma(cells.sum() + 1) - float(_log_factorial(totals).sum())


def enumerated_p(cells: Floats) -> float | None:
    """Fisher's p for a table of any shape, or None if there are too many tables to go through.

    Columns are filled one by one. Partial tables that leave the same row totals can be completed
    in the same ways, so they are merged, as in Mehta and Patel's network algorithm. Each state
    keeps its distinct sums of log factorials so far, and how many partial tables have each.
    """
    table = (cells if len(cells) <= cells.shape[1] else cells.T).astype(np.int64)
    columns, rows = np.sort(table.sum(axis=0)).tolist(), np.sort(table.sum(axis=1))
    threshold = float(log_factorial_sum(cells)) - 1e-7
    log_all = log_chance_offset(cells)
    states: dict[tuple[int, ...], list[Any]] = {tuple(rows.tolist()): [(np.zeros(1), np.ones(1))]}
    budget, p_value = _MOST_CELLS, 0.0
    for place, total in enumerate(columns[:-1], start=2):
        following = defaultdict(list)
        for left, arrivals in states.items():
            past, merged = np.unique(
                np.concatenate([a for a, _ in arrivals]).round(9), return_inverse=True
            )
            ways = np.bincount(merged, np.concatenate([ways for _, ways in arrivals]))
            cost = len(left) if place == len(columns) else _COST_OF_A_STEP
            fillings = _fillings(left, total, budget // (8 * cost))
            if fillings is None:
                return None
            added, rest = _log_factorial(fillings).sum(axis=1), np.array(left) - fillings
            if place == len(columns):
                # The last column takes what is left, so these tables are complete.
                budget -= 2 * fillings.size + len(past)
                added = np.sort(added + _log_factorial(rest).sum(axis=1))
                tails = np.append(np.cumsum(np.exp(added[0] - added)[::-1])[::-1], 0)
                chances = ways * np.exp(-past - added[0] - log_all)
                p_value += float(chances @ tails[np.searchsorted(added, threshold - past)])
                continue
            budget -= len(fillings) * (_COST_OF_A_STEP + 3 * len(past))
            if budget < 0:
                return None
            for key, step in zip(np.sort(rest).tolist(), added.tolist(), strict=True):
                following[tuple(key)].append((past + step, ways))
        states = following
    return min(1.0, p_value)


def simulated_factorial_sums(cells: Floats, resamples: int, seed: int) -> Floats:
    """The `log_factorial_sum` of random tables with the same totals."""
    size = max(1, _CELLS_PER_CHUNK // cells.size)
    chunks = [range(start, min(resamples, start + size)) for start in range(0, resamples, size)]
    return np.concatenate(list(run_chunks(_random_factorial_sums, (cells, seed), chunks)))


def simulated_p(cells: Floats, sums: Floats) -> float:
    """The table itself counts as one more, so this is never 0."""
    as_rare = np.count_nonzero(sums >= log_factorial_sum(cells) - 1e-7)
    return float(1 + as_rare) / (1 + len(sums))


def _random_factorial_sums(shared: tuple[Floats, int], chunk: range) -> Floats:
    cells, seed = shared
    # Each row costs a few calls, so the shorter side serves as the rows.
    rows, columns = sorted((np.sort(cells.sum(axis).astype(np.int64)) for axis in (1, 0)), key=len)
    return log_factorial_sum(
        random_tables(rows, columns, len(chunk), random_state(seed, chunk.start))
    )


def _fillings(room: tuple[int, ...], total: int, most: int) -> Integers | None:
    """Every way to share `total` among rows with this much `room`; None if over `most`."""
    taken, left = np.zeros((1, 0), dtype=np.int64), np.array([total])
    for row, space in enumerate(room[:-1]):
        least = np.maximum(0, left - sum(room[row + 1 :]))
        choices = np.minimum(space, left) - least + 1
        if choices.sum() > most:
            return None
        parent = np.repeat(np.arange(len(left)), choices)
        amount = np.arange(len(parent)) + (least + choices - np.cumsum(choices))[parent]
        taken, left = np.column_stack([taken[parent], amount]), left[parent] - amount
    return np.column_stack([taken, left])


def _count_null(
    log_chance: Callable[[Floats], Floats],
    seen: float,
    centre: float,
    bounds: tuple[float, float],
    alternative: Alternative,
) -> tuple[float, NullDistribution]:
    """Counts more than 40 SDs from the centre have chances below the smallest float."""
    nearest = min(centre - bounds[0], bounds[1] - centre)
    counts = _around(centre, 40 * math.sqrt(max(0, nearest)) + 400, bounds)
    logs = log_chance(counts)
    extreme = as_unlikely(logs, int(np.abs(counts - seen).argmin()), alternative)
    return discrete_null(counts, np.exp(logs - logs.max()), extreme, seen)


def _around(centre: float, reach: float, bounds: tuple[float, float]) -> Floats:
    low = max(bounds[0], math.floor(centre - reach))
    high = min(bounds[1], math.ceil(centre + reach))
    return np.arange(low, high + 1, dtype=np.float64)


def _corner_bounds(cells: Floats) -> tuple[float, float]:
    (a, b), (c, d) = cells.tolist()
    return a - min(a, d), a + min(b, c)


def _log_tables(cells: Floats, corners: Floats) -> Floats:
    """Up to a constant, the log chance of the tables with these top left counts."""
    moves = (corners - cells[0, 0])[:, None, None] * np.array([[1, -1], [-1, 1]])
    return -log_factorial_sum(cells + moves)


def _log_factorial(counts: Floats | Integers) -> Floats:
    return np.asarray(scipy.special.gammaln(counts + 1))
