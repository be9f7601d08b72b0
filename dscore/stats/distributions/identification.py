"""Which family of distributions a column comes from."""

import math
from dataclasses import field
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_choice, check_resamples, check_seed, check_whole
from dscore.core.results import result_class
from dscore.stats.distributions.count_families import COUNT_FAMILIES, binomial_with
from dscore.stats.distributions.family import Family, Tally
from dscore.stats.distributions.goodness_of_fit import Model, cdf_gap, fit_p_value, tally_of
from dscore.stats.distributions.measurement_families import MEASUREMENT_FAMILIES
from dscore.stats.distributions.residuals import take_sample
from dscore.stats.summaries import Histogram, sorted_histogram

Treatment = Literal["auto", "measurements", "counts"]
Curve = tuple[Floats, Floats]

TIE = 2  # families within this much AIC fit about equally well
DEFAULT_RESAMPLES = 299
TITLES = {name: family.title for name, family in (MEASUREMENT_FAMILIES | COUNT_FAMILIES).items()}

_LARGEST_COUNT = 1e15


@result_class
class Identification:
    value: str
    treated_as: Literal["measurements", "counts"]
    best: str  # the family with the fewest parameters among those within 2 AIC of the lowest
    table: pd.DataFrame  # a row per fitted family, the lowest AIC first
    obstacles: dict[str, str]  # why each of the other families was not fitted
    resamples: int
    histogram: Histogram = field(repr=False)
    overlays: dict[str, Curve] = field(repr=False)  # in rows per bin
    ranked: Curve | None = field(repr=False)  # rank and value, if the tail is heavy
    ranked_overlays: dict[str, Curve] = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...] = ()


def identify(
    data: pd.DataFrame,
    *,
    value: str,
    treat_as: Treatment = "auto",
    trials: int | None = None,
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Identification:
    """Which family of distributions describes this column best, and does it fit at all?

    Every family is fitted to all the values by maximum likelihood, or not at all, so their AICs
    can be compared. `p_value` comes from samples drawn from the fit and refitted; a small one
    speaks against the family. `trials` is the binomial's number of trials, fitted if not given.
    Assumes independent rows. Blanks are left out.
    """
    check_choice("treat_as", treat_as, Treatment)
    check_resamples(resamples)
    check_seed(seed)
    sample = take_sample(data, value, None, 5)
    observed, size = tally_of(sample.ordered), len(sample.ordered)
    are_counts = _are_counts(observed, value, "counts" if trials is not None else treat_as)
    families = dict(COUNT_FAMILIES if are_counts else MEASUREMENT_FAMILIES)
    if trials is not None:
        check_whole("trials", trials, int(observed.values[-1]), _LARGEST_COUNT)
        families["binomial"] = binomial_with(trials)
    obstacles = {name: why for name, each in families.items() if (why := each.obstacle(observed))}
    step = 1.0 if are_counts else _rounding_step(observed, size)
    models = {
        name: Model(family, family.fit(observed), step, float(observed.values[0]))
        for name, family in families.items()
        if name not in obstacles
    }
    lines = {name: _line(model, observed, size, resamples, seed) for name, model in models.items()}
    table = pd.DataFrame(list(lines.values()), pd.Index(list(lines), name="family"))
    table = table.sort_values("aic", kind="stable")
    table.insert(1, "delta_aic", table["aic"] - table["aic"].min())
    bars, ranked = sorted_histogram(sample.ordered), _ranked(sample.ordered)
    return Identification(
        value,
        "counts" if are_counts else "measurements",
        str(table.loc[table["delta_aic"] <= TIE, "fitted"].idxmin()),
        table,
        obstacles,
        resamples,
        bars,
        {name: _overlay(model, bars, size, are_counts) for name, model in models.items()},
        ranked,
        {name: _expected_ranks(model, ranked[1], size) for name, model in models.items() if ranked},
        size,
        sample.n_excluded,
    )


def _are_counts(observed: Tally, name: str, treat_as: Treatment) -> bool:
    values = observed.values
    whole = values[0] >= 0 and values[-1] <= _LARGEST_COUNT and (values == np.rint(values)).all()
    if treat_as == "counts" and not whole:
        raise InputError(f"Counts are whole numbers from 0 to 1e15, and '{name}' holds others.")
    if treat_as != "auto":
        return treat_as == "counts"
    # Prices and grams are whole too, but start far from zero and spread far more than counts do.
    return bool(whole and (values[0] <= 20 or observed.variance < 100 * observed.mean))


def _rounding_step(observed: Tally, size: int) -> float:
    """The grid that tied measurements were recorded on, or 0 if there is none."""
    gaps = np.diff(observed.values)
    if len(gaps) > 0.95 * size - 1:
        return 0.0
    in_steps = gaps / gaps.min()
    return float(gaps.min()) if (np.abs(in_steps - np.rint(in_steps)) < 0.01).all() else 0.0


def _line(model: Model, observed: Tally, size: int, resamples: int, seed: int) -> dict[str, object]:
    family: Family = model.family
    likelihood = size * observed.average(family.log_density(observed.values, *model.parameters))
    fitted, gap = len(model.parameters) - family.given, cdf_gap(model, observed)
    return {
        "aic": 2 * fitted - 2 * likelihood,
        "log_likelihood": likelihood,
        "fitted": fitted,
        "parameters": dict(zip(family.parameters, model.parameters, strict=True)),
        "gap": gap,
        "p_value": fit_p_value(model, gap, size, resamples, seed),
    }


def _overlay(model: Model, bars: Histogram, size: int, are_counts: bool) -> Curve:
    edges = bars.edges
    if are_counts:
        reaching = model.family.above(np.ceil(edges) - 0.5, *model.parameters)
        return (edges[:-1] + edges[1:]) / 2, -size * np.diff(reaching)
    x = np.linspace(edges[0], edges[-1], 201)
    x = x[x > 0] if model.origin > 0 else x
    log_heights = model.family.log_density(x, *model.parameters) + math.log(edges[1] - edges[0])
    return x, size * np.exp(np.minimum(log_heights, 5))


def _ranked(ordered: Floats) -> Curve | None:
    """Values from the largest down, at ranks evenly spaced in their log. Ties share the last."""
    positive = ordered[np.searchsorted(ordered, 0, "right") :]
    if len(positive) < 5 or ordered[0] < 0 or positive[-1] < 5 * positive[len(positive) // 2]:
        return None
    values = np.unique(positive[-np.rint(np.geomspace(1, len(positive), 200)).astype(np.int64)])
    return (len(ordered) - np.searchsorted(ordered, values)).astype(np.float64), values


def _expected_ranks(model: Model, values: Floats, size: int) -> Curve:
    ranks = size * model.family.above(values - model.step / 2, *model.parameters)
    return ranks[ranks >= 0.5], values[ranks >= 0.5]
