"""Each correction: where it applies, and what it does."""

from typing import Literal

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.distributions.power_transforms import (
    Power,
    box_cox,
    fit_box_cox,
    fit_yeo_johnson,
    yeo_johnson,
)
from dscore.stats.distributions.residuals import SortedValues
from dscore.stats.ranks import count_runs, mid_ranks, scores_of_ranks

# From the simplest to explain to the hardest.
Method = Literal[
    "log",
    "log1p",
    "sqrt",
    "anscombe",
    "reciprocal",
    "box_cox",
    "yeo_johnson",
    "rank_normal",
    "histogram",
]

NAMES: dict[Method, str] = {
    "log": "Log",
    "log1p": "Log(1 + x)",
    "sqrt": "Square root",
    "anscombe": "Anscombe",
    "reciprocal": "Reciprocal",
    "box_cox": "Box-Cox",
    "yeo_johnson": "Yeo-Johnson",
    "rank_normal": "Rank to normal",
    "histogram": "Histogram normalisation",
}
BY_RANK = ("rank_normal", "histogram")
DEFAULT_BINS, MOST_BINS = 21, 1_000

_OUTER_EDGE = 3  # the normal curve is cut between this many SDs either side


def obstacle(method: Method, values: Floats) -> str:
    """Why the correction cannot be applied to all these values, and what can. Empty if it can."""
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if method in ("log", "box_cox") and low <= 0:
        rule, offending = "above zero", values <= 0
    elif method in ("sqrt", "anscombe") and low < 0:
        rule, offending = "of zero or more", values < 0
    elif method == "log1p" and low <= -1:
        rule, offending = "above -1", values <= -1
    elif method == "reciprocal" and low < 1e-300 and high > -1e-300:
        rule, offending = "all on one side of zero", values < 1e-300
    else:
        return ""
    count = np.count_nonzero(offending)
    what = "zero" if low >= 0 else "negative" if values[offending].max() < 0 else "zero or negative"
    instead = "log(1 + x)" if low >= 0 and method != "box_cox" else "Yeo-Johnson"
    return (
        f"{NAMES[method]} needs values {rule}, and {count:,} {'is' if count == 1 else 'are'} "
        f"{what}. Use {instead} instead."
    )


def fit_power(method: Method, sample: SortedValues) -> Power | None:
    if method == "box_cox":
        return fit_box_cox(sample)
    return fit_yeo_johnson(sample) if method == "yeo_johnson" else None


def correct(method: Method, values: Floats, power: Power | None, bins: int) -> Floats:
    """The corrected values, in the same order. Blanks stay blank, and nothing else becomes one."""
    if power is not None:
        return (box_cox if method == "box_cox" else yeo_johnson)(values, power)
    if method in BY_RANK:
        return _by_rank(method, values, bins)
    if method == "anscombe":
        return 2 * np.sqrt(values + 0.375)
    formula = {"log": np.log, "log1p": np.log1p, "sqrt": np.sqrt, "reciprocal": np.reciprocal}
    corrected: Floats = formula[method](values)
    return corrected


def _by_rank(method: Method, values: Floats, bins: int) -> Floats:
    rows = np.flatnonzero(~np.isnan(values))
    rows = rows[np.argsort(values[rows])]
    corrected = np.full(len(values), np.nan)
    corrected[rows] = sorted_by_rank(method, values[rows], bins)
    return corrected


def sorted_by_rank(method: Method, ordered: Floats, bins: int) -> Floats:
    """A rank correction of sorted values. Equal values share a rank, and so stay equal."""
    counts = count_runs(ordered)[1]
    if method == "rank_normal":
        return np.repeat(scores_of_ranks(mid_ranks(counts), len(ordered)), counts)
    edges = np.linspace(-_OUTER_EDGE, _OUTER_EDGE, bins + 1)
    # The outer bins take the tails as well.
    last_ranks = len(ordered) * scipy.special.ndtr(edges[1:-1]) + 0.5
    centres: Floats = (edges[:-1] + edges[1:]) / 2
    return np.repeat(centres[np.searchsorted(last_ranks, mid_ranks(counts))], counts)
