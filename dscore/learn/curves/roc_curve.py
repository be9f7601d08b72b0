"""ROC curves, their areas, and paired comparisons of the areas."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.options import DEFAULT_SEED, check_choice, check_confidence, check_resamples
from dscore.core.results import result_class
from dscore.learn.curves.auc import (
    Area,
    area_under,
    delong,
    difference_error,
    normal_margin,
    row_placements,
    separation_bound,
)
from dscore.learn.curves.auc_bootstrap import (
    paired,
    percentile_band,
    read_off,
    resample_areas,
    resample_curves,
    single,
)
from dscore.learn.curves.ranking import Ranking
from dscore.learn.curves.score_sources import source_of
from dscore.learn.curves.scores import FEW_ROWS, Scored, Subject, scored
from dscore.learn.trees.holdout import ModelKind
from dscore.learn.trees.settings import Settings
from dscore.stats.adjustment import adjust
from dscore.table.columns import Level, listed

_FEW_MISRANKED = 8  # the smaller class's rows, times the share of pairs ranked wrongly

AreaMethod = Literal["delong", "bootstrap"]

STEPS = 200  # of a drawn curve
_BAND_RATES = np.linspace(0, 1, 101)


@dataclass(frozen=True)
class Line:
    """A curve to draw, and a band that covers it point by point."""

    name: str
    x: Floats
    y: Floats
    band_x: Floats
    band: Floats  # the low ends, then the high ends


@result_class
class Roc:
    """`auc`, `interval` and `curve` belong to the first score, and `table` holds every score."""

    auc: float
    interval: Interval
    method: AreaMethod
    confidence: float
    table: pd.DataFrame
    comparisons: pd.DataFrame  # first minus second, for each pair of scores
    by_class: pd.DataFrame  # each class against the rest, for a model of three or more classes
    curve: pd.DataFrame = field(repr=False)  # at most a few hundred points
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    subject: Subject = field(repr=False)
    lines: list[Line] = field(repr=False)
    class_rankings: list[Ranking] = field(repr=False)


def roc(
    data: pd.DataFrame,
    *,
    target: str,
    positive: Level | None = None,
    score: str | Sequence[str] | None = None,
    models: Sequence[ModelKind] | None = None,
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    method: AreaMethod = "delong",
    resamples: int = 2_000,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> Roc:
    """How well do the scores put the `positive` class of `target` above all the others?

    `score` names one or more columns. `models` are fitted to `features` with `settings`, and judged
    only on rows that they did not learn from; with neither, a forest is. A higher score
    always means positive, and tied scores count half. Rows are taken to be independent, and a row
    with a blank target or score is left out for every score, so that comparisons are paired.
    """
    check_choice("method", method, AreaMethod)
    check_resamples(resamples)
    check_confidence(confidence)
    source = source_of(target, positive, score, models, features, settings, seed)
    found = scored(data, source, order_only=True)
    return roc_of(found, method=method, resamples=resamples, confidence=confidence, seed=seed)


def roc_of(
    found: Scored,
    *,
    method: AreaMethod = "delong",
    resamples: int = 0,
    confidence: float,
    seed: int,
) -> Roc:
    areas = [
        delong(ranking, confidence)
        if method == "delong"
        else _bootstrap_area(ranking, resamples, confidence, seed)
        for ranking in found.rankings
    ]
    drawn = [ranking.thinned(STEPS) for ranking in found.rankings]
    names = found.subject.names
    lines = [_line(*each, confidence, seed) for each in zip(names, drawn, strict=True)]
    thresholds = np.append(np.inf, drawn[0].scores)
    return Roc(
        auc=areas[0].auc,
        interval=areas[0].interval,
        method=method,
        confidence=confidence,
        table=_table(areas, pd.Index(names, name="score")),
        comparisons=_compare(found, areas, method, resamples, confidence, seed),
        by_class=_table(
            [delong(ranking, confidence) for ranking in found.by_class.values()],
            pd.Index(list(found.by_class), name="class"),
        ).assign(rows=[ranking.positives for ranking in found.by_class.values()]),
        curve=pd.DataFrame(
            {
                "threshold": thresholds,
                "false_positive_rate": lines[0].x,
                "true_positive_rate": lines[0].y,
            }
        ),
        n_used=found.n_used,
        n_excluded=found.n_excluded,
        cautions=found.cautions + _narrow_cautions(found, areas),
        subject=found.subject,
        lines=lines,
        class_rankings=[ranking.thinned(STEPS // 4) for ranking in found.by_class.values()],
    )


def _narrow_cautions(found: Scored, areas: list[Area]) -> tuple[str, ...]:
    """An AUC's spread is estimated from the rows ranked wrongly, and too few understate it."""
    fewest = min(found.subject.positives, found.subject.negatives)
    names = [
        name
        for name, each in zip(found.subject.names, areas, strict=True)
        if 0 < fewest * min(each.auc, 1 - each.auc) < _FEW_MISRANKED
    ]
    if not names or fewest < FEW_ROWS:  # so few rows have a caution of their own
        return ()
    return (
        f"The AUC interval of {listed(names)} rests on few wrongly ranked rows, so it is likely "
        "too narrow. Allow for an AUC somewhat nearer 0.5, or score more rows.",
    )


def _bootstrap_area(ranking: Ranking, resamples: int, confidence: float, seed: int) -> Area:
    if min(ranking.positives, ranking.negatives) < 2:
        return delong(ranking, confidence)  # one row shows no spread, whatever the method
    estimate = area_under(ranking)
    replicates = resample_areas(single(ranking.corners()), resamples, seed)
    low, high = percentile_band(np.array(estimate), replicates, confidence).tolist()
    interval = separation_bound(ranking, estimate, confidence) or (low, high)
    return Area(estimate, interval, float(replicates.std(ddof=1)))


def _line(name: str, ranking: Ranking, confidence: float, seed: int) -> Line:
    x, y = ranking.rates
    curves = resample_curves(single(ranking), seed)
    replicates = read_off(_BAND_RATES, curves.false_alarms, curves.hits) / curves.hits[:, -1:]
    estimate = read_off(_BAND_RATES, ranking.false_alarms, y)[0]
    return Line(name, x, y, _BAND_RATES, percentile_band(estimate, replicates, confidence))


def _table(areas: list[Area], index: pd.Index) -> pd.DataFrame:
    rows = [(each.auc, *each.interval, each.standard_error) for each in areas]
    return pd.DataFrame(rows, index, ["auc", "low", "high", "standard_error"], dtype=float)


def _compare(
    found: Scored,
    areas: list[Area],
    method: AreaMethod,
    resamples: int,
    confidence: float,
    seed: int,
) -> pd.DataFrame:
    pairs = list(combinations(range(len(areas)), 2))
    if not pairs or min(found.subject.positives, found.subject.negatives) < 2:
        pairs, errors = [], []
    elif method == "delong":
        placed = [
            row_placements(ranking, found.is_positive, scores)
            for ranking, scores in zip(found.rankings, found.scores, strict=True)
        ]
        errors = [difference_error(placed[one], placed[other]) for one, other in pairs]
    else:
        errors = [_bootstrap_error(found, pair, resamples, seed) for pair in pairs]
    names = found.subject.names
    rows = [
        (names[one], names[other], *_difference(areas[one], areas[other], error, confidence))
        for (one, other), error in zip(pairs, errors, strict=True)
    ]
    columns = ["first", "second", "difference", "low", "high", "statistic", "p_value"]
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(p_adjusted=adjust(table["p_value"].to_numpy(), "holm"))


def _bootstrap_error(found: Scored, pair: tuple[int, int], resamples: int, seed: int) -> float:
    rankings = [found.rankings[index].corners() for index in pair]
    both = paired(rankings, [found.scores[index] for index in pair], found.is_positive)
    first, second = (resample_areas(rows, resamples, seed) for rows in both)
    return float((first - second).std(ddof=1))


def _difference(first: Area, second: Area, error: float, confidence: float) -> tuple[float, ...]:
    difference = first.auc - second.auc
    if error < 1e-12 and difference:
        # Every row favours the same score by the same amount, so pairing shows no spread. The two
        # intervals still do: classes that do not overlap have a bound of their own.
        better, worse = (first, second) if difference > 0 else (second, first)
        slack = better.auc - better.interval[0] + worse.interval[1] - worse.auc
        error = slack / normal_margin(1, confidence)
    statistic = difference / error if difference else 0.0
    margin = normal_margin(error, confidence)
    p_value = math.erfc(abs(statistic) / math.sqrt(2))
    return difference, max(-1, difference - margin), min(1, difference + margin), statistic, p_value
