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
from dscore.stats.distributions.residuals import Sample, take_sample
from dscore.stats.distributions.shape import (
    NEAR_ENOUGH,
    SLIGHT_SKEW,
    Outline,
    Pile,
    chance_distance,
    largest_pile,
    normal_scores,
    outline,
)
from dscore.stats.distributions.transformation import side_effects
from dscore.stats.groups import varies
from dscore.stats.summaries import QuantilePlot, box, quantile_plot, stray_value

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
# Adding a constant makes a correction depend on the units, so these are only for when it must.
_FOR_THE_REST: tuple[Method, ...] = ("log1p", "sqrt", "anscombe", "reciprocal", "yeo_johnson")
_AS_GOOD = 0.03  # distances this close look alike in a Q-Q plot
_GAIN = 0.8  # a change of scale has to take off at least a fifth of the distance
_LARGE_PILE = 0.25
_MILD_DISTANCE, _MILD_SKEW = 0.25, 0.75


@dataclass(frozen=True)
class Attempt:
    outline: Outline
    quantile_plot: QuantilePlot
    power: Power | None = None


@result_class
class Advice:
    value: str
    by: str | None
    recommended: Method | None
    reason: Reason
    table: pd.DataFrame  # a row per correction that applies, and "none"; the nearest normal first
    obstacles: dict[Method, str]  # why each of the others cannot be used, and what can
    shown: Method  # the correction drawn beside the original
    before: Attempt = field(repr=False)
    attempts: dict[Method, Attempt] = field(repr=False)
    pile: Pile = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def compare_corrections(
    data: pd.DataFrame,
    *,
    value: str,
    by: str | None = None,
    method: Method | None = None,
    bins: int = DEFAULT_BINS,
) -> Advice:
    """Which correction, if any, should this column get?

    Ranks them by distance from normal, and recommends the simplest that is good enough. With `by`,
    the residuals from the group means are judged. `method` picks the one to draw, by default the
    recommended one. Blanks, and groups of one row, are left out.
    """
    check_whole("bins", bins, 2, MOST_BINS)
    if method is not None:
        check_choice("method", method, Method)
    trial = reuse(_try_all, data, value, by, bins)
    if method in trial.obstacles:
        raise InputError(f"'{value}' cannot be corrected this way. {trial.obstacles[method]}")
    recommended, reason = _recommend(trial)
    shown = method or recommended or _simplest(trial, trial.smooth or list(trial.attempts))
    tried = {"none": trial.before} | {str(name): each for name, each in trial.attempts.items()}
    table = pd.DataFrame(
        {
            "distance": [each.outline.distance for each in tried.values()],
            "skew": [each.outline.skew for each in tried.values()],
            "kurtosis": [each.outline.kurtosis for each in tried.values()],
            "good_enough": [each.outline.look == "normal" for each in tried.values()],
            "power": [each.power.power if each.power else np.nan for each in tried.values()],
        },
        index=pd.Index(list(tried), name="method"),
    ).sort_values("distance", kind="stable")
    cautions = side_effects(method or recommended)
    if reason != "outliers" and not np.isnan(trial.stray):
        cautions += (
            f"The value {trial.stray:,.6g} lies far from all the rest. Check that it is real.",
        )
    return Advice(
        value,
        by,
        recommended,
        reason,
        table,
        trial.obstacles,
        shown,
        trial.before,
        trial.attempts,
        trial.pile,
        trial.size,
        len(data) - trial.size,
        cautions,
    )


@dataclass(frozen=True)
class _Trial:
    before: Attempt
    attempts: dict[Method, Attempt]
    obstacles: dict[Method, str]
    smooth: list[Method]  # the formulas worth recommending here, the simplest first
    pile: Pile
    stray: float
    size: int


def _try_all(data: pd.DataFrame, value: str, by: str | None, bins: int) -> _Trial:
    sample = take_sample(data, value, by, 5)
    scores = normal_scores(len(sample.ordered))
    # Rows with no group are not judged, but a kept correction has to cover them too.
    values = sample.ordered if by is None else take_sample(data, value, None, 5).ordered
    obstacles = {m: reason for m in NAMES if (reason := corrections.obstacle(m, values))}
    possible = [method for method in NAMES if method not in obstacles]
    outcomes = run_on_threads(_attempt, (sample, scores, bins), [None, *possible])
    before, attempts = next(outcomes), {}
    for method, attempt in zip(possible, outcomes, strict=True):
        if attempt:
            attempts[method] = attempt
        else:
            obstacles[method] = f"{NAMES[method]} would leave no variation. Use another correction."
    if before is None or not attempts:
        raise InputError(f"'{value}' has too little variation to have a shape.")
    smooth = [m for m in (_FOR_POSITIVE if values[0] > 0 else _FOR_THE_REST) if m in attempts]
    pile, stray = largest_pile(sample.ordered), stray_value(sample.ordered, box(sample.ordered))
    return _Trial(before, attempts, obstacles, smooth, pile, stray, len(scores))


def _attempt(shared: tuple[Sample, Floats, int], method: Method | None) -> Attempt | None:
    sample, scores, bins = shared
    power, values = None, sample.ordered
    if method in BY_RANK:
        values = corrections.sorted_by_rank(method, values, bins)
    elif method is not None:
        power = corrections.fit_power(method, sample)
        values = corrections.correct(method, values, power, bins)
    judged, size = sample.judged(values), float(np.abs(values[[0, -1]]).max())
    if size > 1e70 or not varies(judged[[0, -1]], size):
        return None
    return Attempt(outline(judged, scores), quantile_plot(judged), power)


def _recommend(trial: _Trial) -> tuple[Method | None, Reason]:
    before = trial.before.outline
    if before.look == "normal":
        return None, "normal"
    after = {method: trial.attempts[method].outline for method in trial.smooth}
    best = min(after.values(), key=lambda shape: shape.distance, default=before)
    if trial.pile.share >= _LARGE_PILE and best.look != "normal":
        return None, "piled"
    # A formula can squeeze two peaks of a small sample until they no longer stand out.
    if before.look == "two_peaks" and best.distance > NEAR_ENOUGH:
        return None, "two_peaks"
    if best.look == "two_peaks" and best.distance > _MILD_DISTANCE:
        return None, "two_peaks"
    gains = {m: shape for m, shape in after.items() if shape.distance < _GAIN * before.distance}
    good = [method for method, shape in gains.items() if shape.look == "normal"]
    # A fitted power always comes closest, and is used only when no plain formula will do.
    if plain := [method for method in good if trial.attempts[method].power is None]:
        return _simplest(trial, plain), "good_enough"
    if before.look == "outliers":
        return None, "outliers"
    if good:
        return _simplest(trial, good), "good_enough"
    helpful = [m for m, shape in gains.items() if abs(shape.skew) < SLIGHT_SKEW < abs(before.skew)]
    if helpful and before.look != "heavy_tails":
        return _simplest(trial, helpful), "helps"
    return _last_resort(before, trial.attempts.get("rank_normal"))


def _last_resort(before: Outline, ranked: Attempt | None) -> tuple[Method | None, Reason]:
    if before.look == "piled" and before.distance > _MILD_DISTANCE:
        return None, "piled"
    if before.look == "flat" or (abs(before.skew) < _MILD_SKEW and before.kurtosis < 1):
        return None, "harmless"
    if ranked and ranked.outline.look == "normal":
        return "rank_normal", "ranks_only"
    return None, "piled" if ranked and ranked.outline.look == "piled" else "no_gain"


def _simplest(trial: _Trial, methods: list[Method]) -> Method:
    """The first that neither the eye nor this many rows could tell from the best."""
    distances = {method: trial.attempts[method].outline.distance for method in methods}
    bar = max(min(distances.values()) + _AS_GOOD, chance_distance(trial.size))
    return next(method for method, distance in distances.items() if distance <= bar)
