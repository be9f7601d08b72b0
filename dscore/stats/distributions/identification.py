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
from dscore.stats.distributions.family import Family, Frequencies, frequencies
from dscore.stats.distributions.goodness_of_fit import FittedFamily, fit_p_value, ks_statistic
from dscore.stats.distributions.measurement_families import MEASUREMENT_FAMILIES, rounded
from dscore.stats.distributions.residuals import sorted_values
from dscore.stats.summaries import Histogram, sorted_histogram
from dscore.stats.unweighted import unweighted

Treatment = Literal["auto", "measurements", "counts"]
Curve = tuple[Floats, Floats]

AIC_TIE = 2  # families within this much AIC fit about equally well
DEFAULT_RESAMPLES = 299
TITLES = {name: family.title for name, family in (MEASUREMENT_FAMILIES | COUNT_FAMILIES).items()}

_LARGEST_COUNT = 1e15
_NEAR_ZERO = 20  # whole numbers that reach this low are most likely counts


@result_class
class Identification:
    """The result of `identify`.

    Attributes
    ----------
    value : str
        As given.
    treated_as : {"measurements", "counts"}
        Which kind of family `best` is.
    best : str
        The family with the fewest parameters, among those within 2 AIC of the lowest.
    table : DataFrame
        A row per family, the lowest AIC first: `aic`, `delta_aic`, `log_likelihood`,
        `parameter_count`, `parameters`, and the K-S `statistic` with its `p_value`.
    obstacles : dict
        Why each of the other families was not fitted.
    resamples : int
        The samples behind each p-value.
    histogram : Histogram
        Of the values.
    overlays : dict
        Each family's curve over the histogram: x, and rows per bin.
    rank_frequency : tuple of ndarray, or None
        Ranks from the largest, and their values, if the tail is heavy.
    rank_overlays : dict
        The same as each family predicts it.
    n_used, n_excluded : int
        The rows used, and those left out.
    cautions : tuple of str
        What to bear in mind.
    """

    value: str
    treated_as: Literal["measurements", "counts"]
    best: str
    table: pd.DataFrame
    obstacles: dict[str, str]
    resamples: int
    histogram: Histogram = field(repr=False)
    overlays: dict[str, Curve] = field(repr=False)
    rank_frequency: Curve | None = field(repr=False)
    rank_overlays: dict[str, Curve] = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...] = ()


@unweighted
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
    can be compared. A p-value comes from samples drawn from the fit and refitted; a small one
    speaks against the family. Assumes independent rows. Blanks are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of numbers.
    treat_as : {"auto", "measurements", "counts"}
        Measurements get the normal, log-normal, exponential, gamma and Pareto. Counts get the
        Poisson, negative binomial, binomial, Zipf and Yule-Simon. "auto" decides from the values,
        and on whole numbers well above zero tries the rounded normal and log-normal too.
    trials : int, optional
        The binomial's number of trials, which is otherwise fitted. It implies counts.
    resamples : int
        The samples behind each p-value, which is never below 1 / (resamples + 1).
    seed : int
        The same seed gives the same result.

    Returns
    -------
    Identification
        With the `best` family, and a `table` of them all.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.identify(iris, value="sepal_width")
    >>> print(result.treated_as, round(result.table.loc["normal", "parameters"]["mean"], 2))
    measurements 3.06
    """
    check_choice("treat_as", treat_as, Treatment)
    check_resamples(resamples)
    check_seed(seed)
    sample = sorted_values(data, value, None, 5)
    observed, size = frequencies(sample.ordered), len(sample.ordered)
    are_counts = _are_counts(observed, value, "counts" if trials is not None else treat_as)
    families = dict(COUNT_FAMILIES if are_counts else MEASUREMENT_FAMILIES)
    if trials is not None:
        check_whole("trials", trials, int(observed.values[-1]), _LARGEST_COUNT)
        families["binomial"] = binomial_with(trials)
    elif are_counts and treat_as == "auto":
        families |= {name: rounded(name) for name in _rounded_rivals(observed)}
    obstacles = {name: why for name, each in families.items() if (why := each.obstacle(observed))}
    step = 1.0 if are_counts else _rounding_step(observed, size)
    models = {
        name: FittedFamily(family, family.fit(observed), step, float(observed.values[0]))
        for name, family in families.items()
        if name not in obstacles
    }
    lines = {
        name: _fit_summary(model, observed, size, resamples, seed) for name, model in models.items()
    }
    table = pd.DataFrame(list(lines.values()), pd.Index(list(lines), name="family"))
    table = table.sort_values("aic", kind="stable")
    table.insert(1, "delta_aic", table["aic"] - table["aic"].min())
    bars, rank_frequency = sorted_histogram(sample.ordered), _rank_frequency(sample.ordered)
    best = _best(table, observed.values[0] <= _NEAR_ZERO, are_counts)
    return Identification(
        value,
        "counts" if best in COUNT_FAMILIES else "measurements",
        best,
        table,
        obstacles,
        resamples,
        bars,
        {name: _overlay(model, bars, size, are_counts) for name, model in models.items()},
        rank_frequency,
        {
            name: _expected_ranks(model, rank_frequency[1], size)
            for name, model in models.items()
            if rank_frequency
        },
        size,
        sample.n_excluded,
    )


def _are_counts(observed: Frequencies, name: str, treat_as: Treatment) -> bool:
    values = observed.values
    whole = values[0] >= 0 and values[-1] <= _LARGEST_COUNT and (values == np.rint(values)).all()
    if treat_as == "counts" and not whole:
        raise InputError(f"Counts are whole numbers from 0 to 1e15, and '{name}' holds others.")
    if treat_as != "auto":
        return treat_as == "counts"
    # Prices and grams are whole too, but start far from zero and spread far more than counts do.
    return bool(whole and (values[0] <= _NEAR_ZERO or observed.variance < 100 * observed.mean))


def _rounded_rivals(observed: Frequencies) -> list[str]:
    """Whole numbers well above zero may be rounded measurements, such as IQ scores."""
    if observed.values[0] > _NEAR_ZERO:
        return ["normal", "log_normal"]
    return ["normal"] if observed.mean > 2.5 * math.sqrt(observed.variance) else []


def _best(table: pd.DataFrame, near_zero: bool, are_counts: bool) -> str:
    """Of the families that AIC cannot tell apart, the one with the fewest parameters.

    Among whole numbers, a further tie goes to a count near zero, and elsewhere to the normal.
    """
    tied = table.loc[table["delta_aic"] <= AIC_TIE, "parameter_count"]
    simplest = [str(name) for name in tied.index[tied == tied.min()]]
    favoured = [name for name in simplest if are_counts and (name == "normal") != near_zero]
    return (favoured or simplest)[0]


def _rounding_step(observed: Frequencies, size: int) -> float:
    """The grid that tied measurements were recorded on, or 0 if there is none."""
    gaps = np.diff(observed.values)
    if len(gaps) > 0.95 * size - 1:
        return 0.0
    in_steps = gaps / gaps.min()
    return float(gaps.min()) if (np.abs(in_steps - np.rint(in_steps)) < 0.01).all() else 0.0


def _fit_summary(
    model: FittedFamily, observed: Frequencies, size: int, resamples: int, seed: int
) -> dict[str, object]:
    family: Family = model.family
    likelihood = size * observed.average(family.log_density(observed.values, *model.parameters))
    fitted, gap = len(model.parameters) - family.fixed, ks_statistic(model, observed)
    return {
        "aic": 2 * fitted - 2 * likelihood,
        "log_likelihood": likelihood,
        "parameter_count": fitted,
        "parameters": dict(zip(family.parameters, model.parameters, strict=True)),
        "statistic": gap,
        "p_value": fit_p_value(model, gap, size, resamples, seed),
    }


def _overlay(model: FittedFamily, bars: Histogram, size: int, are_counts: bool) -> Curve:
    edges = bars.edges
    if are_counts:
        reaching = model.family.survival(np.ceil(edges) - 0.5, *model.parameters)
        return (edges[:-1] + edges[1:]) / 2, -size * np.diff(reaching)
    x = np.linspace(edges[0], edges[-1], 201)
    x = x[x > 0] if model.origin > 0 else x
    log_heights = model.family.log_density(x, *model.parameters) + math.log(edges[1] - edges[0])
    return x, size * np.exp(np.minimum(log_heights, 5))


def _rank_frequency(ordered: Floats) -> Curve | None:
    """Values from the largest down, at ranks evenly spaced in their log. Ties share the last."""
    positive = ordered[np.searchsorted(ordered, 0, "right") :]
    if len(positive) < 5 or ordered[0] < 0 or positive[-1] < 5 * positive[len(positive) // 2]:
        return None
    values = np.unique(positive[-np.rint(np.geomspace(1, len(positive), 200)).astype(np.int64)])
    return (len(ordered) - np.searchsorted(ordered, values)).astype(np.float64), values


def _expected_ranks(model: FittedFamily, values: Floats, size: int) -> Curve:
    ranks = size * model.family.survival(values - model.step / 2, *model.parameters)
    return ranks[ranks >= 0.5], values[ranks >= 0.5]
