"""Every correction side by side, and which one to use."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_whole
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.core.reuse import reuse
from dscore.stats.distributions import corrections
from dscore.stats.distributions.corrections import BY_RANK, DEFAULT_BINS, MOST_BINS, NAMES, Method
from dscore.stats.distributions.power_transforms import Power
from dscore.stats.distributions.residuals import SortedValues, sorted_values
from dscore.stats.distributions.shape import (
    NORMAL_TOLERANCE,
    SLIGHT_SKEW,
    Mode,
    Shape,
    critical_distance,
    describe_shape,
    find_mode,
)
from dscore.stats.distributions.transformation import side_effects
from dscore.stats.groups import varies
from dscore.stats.ranks import normal_scores
from dscore.stats.summaries import QuantilePlot, box, extreme_value, quantile_plot
from dscore.stats.unweighted import unweighted

Reason = Literal[
    "normal",  # needs nothing
    "good_enough",
    "helps",  # takes out the skew, though the result is not normal
    "ranks_only",
    "two_peaks",
    "piled",
    "outliers",
    "harmless",  # not normal, but with little skew and no heavy tails
    "no_gain",
]

_FOR_POSITIVE: tuple[Method, ...] = ("log", "sqrt", "reciprocal", "box_cox")
# A correction that adds a constant depends on the units, so only zeros or negatives justify one.
_FOR_THE_REST: tuple[Method, ...] = ("log1p", "sqrt", "anscombe", "reciprocal", "yeo_johnson")
_AS_GOOD = 0.03  # distances this close look alike in a Q-Q plot
_GAIN = 0.8  # a change of scale has to take off at least a fifth of the distance
_LARGE_MODE = 0.25
_MILD_DISTANCE, _MILD_SKEW = 0.25, 0.75


@dataclass(frozen=True)
class Candidate:
    """The values after one correction, or none.

    Attributes
    ----------
    shape : Shape
        How far from normal they are.
    quantile_plot : QuantilePlot
        Their Q-Q plot.
    power : Power or None
        The fit, for Box-Cox and Yeo-Johnson.
    """

    shape: Shape
    quantile_plot: QuantilePlot
    power: Power | None = None


@result_class
class Advice:
    """The result of `compare_corrections`.

    Attributes
    ----------
    value, by : str or None
        As given.
    recommended : str or None
        The `method` to pass to `transform`; None to leave the column as it is.
    reason : str
        For a correction: "good_enough", "helps" (it removes the skew, but the result is not
        normal) or "ranks_only". For none: "normal", "harmless" (little skew, no heavy tails),
        "two_peaks", "piled" (too many ties), "outliers" or "no_gain".
    table : DataFrame
        A row per correction that applies, and "none", the nearest to normal first: `distance`,
        `skew`, `kurtosis`, `good_enough` and the fitted `power`.
    obstacles : dict
        Why each of the other corrections cannot be used, and what can.
    shown : str
        The correction drawn beside the original.
    before : Candidate
        The column as it is.
    candidates : dict of Candidate
        The column after each correction.
    mode : Mode
        The commonest value.
    n_used, n_excluded : int
        The rows used, and those left out.
    cautions : tuple of str
        What to bear in mind.
    """

    value: str
    by: str | None
    recommended: Method | None
    reason: Reason
    table: pd.DataFrame
    obstacles: dict[Method, str]
    shown: Method = field(repr=False)
    before: Candidate = field(repr=False)
    candidates: dict[Method, Candidate] = field(repr=False)
    mode: Mode = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
def compare_corrections(
    data: pd.DataFrame,
    *,
    value: str,
    by: str | None = None,
    method: Method | None = None,
    bins: int = DEFAULT_BINS,
) -> Advice:
    """Which correction, if any, should this column get?

    Ranks the corrections by distance from normal, and recommends the simplest that is good enough.
    Blanks are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of numbers.
    by : str, optional
        A column of groups. The residuals from their means are then judged, without groups of one.
    method : str, optional
        The correction to draw, named as in `transform`. By default the recommended one.
    bins : int
        The number of bins in histogram normalisation.

    Returns
    -------
    Advice
        With the `recommended` correction, the `reason`, and a `table` of them all.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> prices = pd.DataFrame({"price": [1, 3, 5, 8, 10, 12, 20, 30, 100]})
    >>> advice = dscore.compare_corrections(prices, value="price")
    >>> print(advice.recommended, advice.reason)
    log good_enough
    """
    check_whole("bins", bins, 2, MOST_BINS)
    if method is not None:
        check_choice("method", method, Method)
    comparison = reuse(_try_all, data, value, by, bins)
    if method in comparison.obstacles:
        raise InputError(f"'{value}' cannot be corrected this way. {comparison.obstacles[method]}")
    recommended, reason = _recommend(comparison)
    shown = (
        method
        or recommended
        or _simplest(comparison, comparison.formulas or list(comparison.candidates))
    )
    tried = {"none": comparison.before} | {
        str(name): each for name, each in comparison.candidates.items()
    }
    table = pd.DataFrame(
        {
            "distance": [each.shape.distance for each in tried.values()],
            "skew": [each.shape.skew for each in tried.values()],
            "kurtosis": [each.shape.kurtosis for each in tried.values()],
            "good_enough": [each.shape.kind == "normal" for each in tried.values()],
            "power": [each.power.power if each.power else np.nan for each in tried.values()],
        },
        index=pd.Index(list(tried), name="method"),
    ).sort_values("distance", kind="stable")
    cautions = side_effects(method or recommended)
    if reason != "outliers" and not np.isnan(comparison.outlier):
        cautions += (
            f"The value {comparison.outlier:,.6g} lies far from all the rest. "
            "Check that it is real.",
        )
    return Advice(
        value,
        by,
        recommended,
        reason,
        table,
        comparison.obstacles,
        shown,
        comparison.before,
        comparison.candidates,
        comparison.mode,
        comparison.size,
        len(data) - comparison.size,
        cautions,
    )


@dataclass(frozen=True)
class _Comparison:
    before: Candidate
    candidates: dict[Method, Candidate]
    obstacles: dict[Method, str]
    formulas: list[Method]  # the corrections, other than ranks, to choose from; simplest first
    mode: Mode
    outlier: float  # a value far from all the rest, or NaN
    size: int


def _try_all(data: pd.DataFrame, value: str, by: str | None, bins: int) -> _Comparison:
    sample = sorted_values(data, value, by, 5)
    scores = normal_scores(len(sample.ordered))
    # Rows with no group are not judged, but a kept correction has to cover them too.
    values = sample.ordered if by is None else sorted_values(data, value, None, 5).ordered
    obstacles = {m: reason for m in NAMES if (reason := corrections.obstacle(m, values))}
    possible = [method for method in NAMES if method not in obstacles]
    outcomes = run_on_threads(_evaluate, (sample, scores, bins), [None, *possible])
    before, candidates = next(outcomes), {}
    for method, candidate in zip(possible, outcomes, strict=True):
        if candidate:
            candidates[method] = candidate
        else:
            obstacles[method] = f"{NAMES[method]} would leave no variation. Use another correction."
    if before is None or not candidates:
        raise InputError(f"'{value}' has too little variation to have a shape.")
    formulas = [m for m in (_FOR_POSITIVE if values[0] > 0 else _FOR_THE_REST) if m in candidates]
    mode, outlier = find_mode(sample.ordered), extreme_value(sample.ordered, box(sample.ordered))
    return _Comparison(before, candidates, obstacles, formulas, mode, outlier, len(scores))


def _evaluate(shared: tuple[SortedValues, Floats, int], method: Method | None) -> Candidate | None:
    sample, scores, bins = shared
    power, values = None, sample.ordered
    if method in BY_RANK:
        values = corrections.sorted_by_rank(method, values, bins)
    elif method is not None:
        power = corrections.fit_power(method, sample)
        values = corrections.correct(method, values, power, bins)
    assessed, size = sample.assessed(values), float(np.abs(values[[0, -1]]).max())
    if size > 1e70 or not varies(assessed[[0, -1]], size):
        return None
    return Candidate(describe_shape(assessed, scores), quantile_plot(assessed), power)


def _recommend(comparison: _Comparison) -> tuple[Method | None, Reason]:
    """The first rule that applies. docs/methods/distributions.md lists them."""
    before = comparison.before.shape
    if before.kind == "normal":
        return None, "normal"
    after = {method: comparison.candidates[method].shape for method in comparison.formulas}
    best = min(after.values(), key=lambda shape: shape.distance, default=before)
    if comparison.mode.share >= _LARGE_MODE and best.kind != "normal":
        return None, "piled"
    # A formula can squeeze two peaks of a small sample until they no longer stand out.
    if before.kind == "two_peaks" and best.distance > NORMAL_TOLERANCE:
        return None, "two_peaks"
    if best.kind == "two_peaks" and best.distance > _MILD_DISTANCE:
        return None, "two_peaks"
    gains = {m: shape for m, shape in after.items() if shape.distance < _GAIN * before.distance}
    good = [method for method, shape in gains.items() if shape.kind == "normal"]
    # A fitted power always comes closest, and is used only when no plain formula will do.
    if plain := [method for method in good if comparison.candidates[method].power is None]:
        return _simplest(comparison, plain), "good_enough"
    if before.kind == "outliers":
        return None, "outliers"
    if good:
        return _simplest(comparison, good), "good_enough"
    helpful = [m for m, shape in gains.items() if abs(shape.skew) < SLIGHT_SKEW < abs(before.skew)]
    if helpful and before.kind != "heavy_tails":
        return _simplest(comparison, helpful), "helps"
    return _last_resort(before, comparison.candidates.get("rank_normal"))


def _last_resort(before: Shape, ranked: Candidate | None) -> tuple[Method | None, Reason]:
    if before.kind == "piled" and before.distance > _MILD_DISTANCE:
        return None, "piled"
    if before.kind == "flat" or (abs(before.skew) < _MILD_SKEW and before.kurtosis < 1):
        return None, "harmless"
    if ranked and ranked.shape.kind == "normal":
        return "rank_normal", "ranks_only"
    return None, "piled" if ranked and ranked.shape.kind == "piled" else "no_gain"


def _simplest(comparison: _Comparison, methods: list[Method]) -> Method:
    """The first that neither the eye nor this many rows could tell from the best."""
    distances = {method: comparison.candidates[method].shape.distance for method in methods}
    bar = max(min(distances.values()) + _AS_GOOD, critical_distance(comparison.size))
    return next(method for method, distance in distances.items() if distance <= bar)
