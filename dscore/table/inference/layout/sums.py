"""Whether a row's numbers are the sums or means of other rows' numbers."""

from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Flags, Floats


@dataclass(frozen=True)
class Candidates:
    """Each has an entry for each row."""

    any: Flags  # worth checking
    labelled: Flags  # as a total, or by a blank where the other rows have their label
    named: Flags  # by a word for a total or a mean
    mean: Flags
    closes: Flags  # only summaries and notes follow
    levels: list[Flags]  # each level of nested subtotals


def check_sums(values: Floats, rows: Candidates) -> np.ndarray:
    """For each candidate: the features "sums", "beyond chance", "largest" and "dwarfs"."""
    values = np.where(np.abs(values) < 1e100, values, np.nan)
    places = np.flatnonzero(rows.any)
    totals, mean = values[places], rows.mean[places]
    parts = np.where(rows.labelled[:, None], np.nan, values)
    given = np.maximum(1, np.isfinite(totals).sum(axis=1))
    opens, closes = (places == 0)[:, None], rows.closes[places, None]

    # A label may be a part's name after all, as for a firm called Total.
    above = np.maximum(*(_terms(each, 0, places, totals, mean) for each in (parts, values)))
    whole = above * closes + _terms(parts, places, len(values), totals, mean) * opens
    misses_last = _terms(parts, 0, np.maximum(0, places - 1), totals, mean) * closes
    groups = np.zeros_like(whole)
    for level in rows.levels:
        bounds = np.r_[-1, np.flatnonzero(level), len(values)]
        before = bounds[bounds.searchsorted(places) - 1]
        after = bounds[bounds.searchsorted(places, "right")]
        for start, stop in ((before + 1, places), (places, after)):
            groups = np.maximum(groups, _terms(parts, start, stop, totals, mean))
    # Subtotals are believed only together, in a column where most of the labelled rows are sums.
    hits = np.maximum(groups, whole)[rows.labelled[places]]
    regular = ((hits > 1).sum(axis=0) > 1) & ((hits > 0).sum(axis=0) > 0.6 * len(hits))
    subtotal = ((groups > 0) & regular).any(axis=1) & rows.labelled[places]

    towers = (totals > 1.5 * np.fmax.reduce(parts)) & (np.fmin.reduce(parts) >= 0)
    towers &= ((parts > 0).sum(axis=0) >= 4) & (opens | closes)
    times = np.nansum(parts, axis=0) / np.where(towers, totals, np.nan)
    withheld = np.isnan(values[~rows.labelled]).any(axis=0) & (times > 0.75) & (times < 1)
    fits = (np.maximum(whole, misses_last) > 1) | withheld
    in_any = fits.any(axis=1) & rows.named[places] & ~mean
    in_most = 2 * (whole > 2 - mean[:, None]).sum(axis=1) >= given + mean
    unrelated = np.zeros_like(in_most)
    for at in np.flatnonzero(in_most & ((whole >= 5).sum(axis=1) > 1)):
        # Columns in proportion to each other, such as one amount in two units, count once.
        shares = np.nan_to_num(parts / np.where(totals[at], totals[at], 1))[:, whole[at] >= 5]
        unrelated[at] = np.abs(shares - shares[:, :1]).max() > 1e-3 * np.abs(shares).max()
    # A report of the top few pages or products closes with the total of all of them.
    dwarfs = (times <= 1).sum(axis=1) >= np.maximum(2, given / 3)
    largest = dwarfs | (2 * towers.sum(axis=1) >= given)
    return np.array([in_any | in_most | subtotal, unrelated, largest, dwarfs])


def _terms(
    cells: Floats, start: np.ndarray | int, stop: np.ndarray | int, totals: Floats, mean: Flags
) -> np.ndarray:
    """For each total and column, how many cells of its span add up to it, or 0 if they do not."""

    def over_span(amounts: np.ndarray) -> Floats:
        running = np.vstack([np.zeros(cells.shape[1]), amounts.cumsum(axis=0)])
        return np.asarray(running[stop] - running[start])

    added, count = over_span(np.nan_to_num(cells)), over_span(np.isfinite(cells))
    last_digit = 10.0 ** -sum(totals.round(digits) != totals for digits in range(9))
    # Each part may have been rounded, but by little next to the total.
    slack = np.minimum(last_digit * np.sqrt(count), 0.011 * np.abs(totals)) + 1e-9 * np.abs(totals)
    is_mean = np.abs(added / np.maximum(1, count) - totals) <= last_digit / 2 + 1e-9
    agrees = np.where(mean[:, None], is_mean, np.abs(added - totals) <= slack)
    return np.where(agrees, over_span(np.abs(cells) > 0), 0)
