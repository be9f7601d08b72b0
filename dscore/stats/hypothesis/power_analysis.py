"""Planning a study: how many subjects it needs, or the smallest effect that it can detect."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

import numpy as np
import scipy

from dscore.core.arrays import Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import Alternative, check_choice, check_number, check_whole
from dscore.core.results import result_class
from dscore.stats.hypothesis.effect_sizes import cohens_h
from dscore.stats.hypothesis.null_distributions import check_sides, density
from dscore.stats.intervals import critical_t, critical_z, sided

MeansDesign = Literal["two_groups", "paired", "one_group"]
SharesDesign = Literal["two_groups", "one_group"]

LARGEST_SIZE = 10**12


@dataclass(frozen=True)
class SamplingDistributions:
    """The differences that a study could observe, without the effect and with it."""

    x: Floats
    null_density: Floats
    effect_density: Floats
    acceptance_region: Interval  # the differences that would not be significant


@result_class
class Plan:
    """A study's size, and the difference that it can detect.

    Attributes
    ----------
    solved_for : {"size", "difference"}
        Which of the two was worked out.
    design : str
        Two groups, pairs or one group.
    size, total : int
        The size of each group, or the number of pairs, and the size in all.
    difference : float
        The difference in means or in shares.
    effect_size : float
        Cohen's d for means, and his h for shares.
    power : float
        The power that this whole number of subjects achieves.
    confidence : float
        One minus the significance level.
    alternative : str
        The side that the study will test.
    sd, baseline : float or None
        The standard deviation assumed for means, or the share assumed without the effect.
    distributions : object
        Those of the observed difference, without the effect and with it.
    power_curve : pair of arrays
        A range of sizes, and the power of each.
    n_used, n_excluded : int
        Always 0, as a plan reads no table.
    cautions : tuple of str
        What speaks against trusting the result, and what to do about it.
    """

    _: KW_ONLY
    solved_for: Literal["size", "difference"]
    design: MeansDesign
    size: int
    total: int
    difference: float
    effect_size: float
    power: float
    confidence: float
    alternative: Alternative
    sd: float | None = None
    baseline: float | None = None
    distributions: SamplingDistributions = field(repr=False)
    power_curve: tuple[Floats, Floats] = field(repr=False)
    n_used: int = field(default=0, repr=False)
    n_excluded: int = field(default=0, repr=False)
    cautions: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Study:
    """The observed difference's distribution without the effect and with it, as CDFs."""

    null_cdf: Callable[[Floats], Floats]
    effect_cdf: Callable[[Floats], Floats]
    error: float
    acceptance_region: Interval

    @property
    def power(self) -> float:
        low, high = self.effect_cdf(np.array(self.acceptance_region))
        return float(1 - high + low)


def plan_means(
    *,
    difference: float | None = None,
    size: int | None = None,
    sd: float = 1.0,
    design: MeansDesign = "two_groups",
    power: float = 0.8,
    alternative: Alternative = "two_sided",
    confidence: float = 0.95,
) -> Plan:
    """For a t-test: give `difference` to get the size, or `size` to get the smallest difference.

    `sd` is that of the values, or for a paired design that of the differences. Assumes roughly
    normal values and groups of equal size. Choose the difference that would matter, not the one
    that a finished study saw.

    Parameters
    ----------
    difference : float, optional
        The difference in means to detect.
    size : int, optional
        The size of each group, or the number of pairs. Give this or `difference`.
    sd : float
        The expected standard deviation.
    design : {"two_groups", "paired", "one_group"}
        Which t-test the study will use.
    power : float
        The wanted chance of detecting the difference if it is there.
    alternative : {"two_sided", "greater", "less"}
        Whether the study will test for any change, a rise or a fall.
    confidence : float
        The study will test at a significance level of 1 - `confidence`.

    Returns
    -------
    Plan
        With both the `size` and the `difference`.

    Examples
    --------
    >>> import dscore
    >>> dscore.plan_means(difference=0.5, sd=1).size
    64
    """
    check_choice("design", design, MeansDesign)
    check_number("sd", sd, 1e-60, 1e60)
    _check(difference, size, power, alternative, confidence, 1_000 * sd)
    groups = 2 if design == "two_groups" else 1

    def study(count: float, effect: float) -> _Study:
        dof, error = groups * (count - 1), sd * math.sqrt(groups / count)
        edge = critical_t(dof, confidence, alternative) * error

        def effect_cdf(x: Floats) -> Floats:
            # Far out, SciPy gives NaN where the chance is 0 or 1.
            chances = scipy.special.nctdtr(dof, effect / error, x / error)
            return np.where(np.isnan(chances), x > effect, chances)

        return _Study(
            lambda x: scipy.special.stdtr(dof, x / error),
            effect_cdf,
            error,
            _acceptance_region(edge, alternative),
        )

    count, effect = _solve(study, difference, size, power, alternative, 1_000 * sd)
    return Plan(
        solved_for="size" if size is None else "difference",
        design=design,
        size=count,
        total=groups * count,
        difference=effect,
        effect_size=effect / sd,
        power=study(count, effect).power,
        confidence=confidence,
        alternative=alternative,
        sd=sd,
        distributions=_sampling_distributions(study(count, effect), effect),
        power_curve=_power_curve(study, count, effect),
    )


def plan_proportions(
    *,
    baseline: float,
    difference: float | None = None,
    size: int | None = None,
    design: SharesDesign = "two_groups",
    power: float = 0.8,
    alternative: Alternative = "two_sided",
    confidence: float = 0.95,
) -> Plan:
    """For a test of shares: give `difference` to get the size, or `size` to get the difference.

    Both `baseline` and `difference` are shares, so half a percentage point is 0.005, and a fall is
    negative. Uses the normal approximation, with groups of equal size. The difference found is a
    rise, or a fall if `alternative` is "less".

    Parameters
    ----------
    baseline : float
        The share without the effect, from 0 to 1.
    difference : float, optional
        The change in that share to detect.
    size : int, optional
        The size of each group, or the number of pairs. Give this or `difference`.
    design : {"two_groups", "one_group"}
        Whether the baseline is measured in a second group, or is known.
    power : float
        The wanted chance of detecting the difference if it is there.
    alternative : {"two_sided", "greater", "less"}
        Whether the study will test for any change, a rise or a fall.
    confidence : float
        The study will test at a significance level of 1 - `confidence`.

    Returns
    -------
    Plan
        With both the `size` and the `difference`.

    Examples
    --------
    >>> import dscore
    >>> dscore.plan_proportions(baseline=0.35, difference=0.02).size
    9041
    """
    check_choice("design", design, SharesDesign)
    check_number("baseline", baseline, 1e-12, 1)
    _check(difference, size, power, alternative, confidence, 1)
    if difference is not None and not 0 < baseline + difference < 1:
        raise InputError("The baseline plus the change must stay between 0% and 100%.")
    groups = 2 if design == "two_groups" else 1

    def study(count: float, effect: float) -> _Study:
        changed, pooled = baseline + effect, baseline + (groups - 1) * effect / 2
        error = math.sqrt(groups * pooled * (1 - pooled) / count)
        variance = changed * (1 - changed) + (groups - 1) * baseline * (1 - baseline)
        edge = critical_z(confidence, alternative) * error
        return _Study(
            lambda x: scipy.special.ndtr(x / error),
            lambda x: scipy.special.ndtr((x - effect) / math.sqrt(variance / count)),
            error,
            _acceptance_region(edge, alternative),
        )

    room = baseline if alternative == "less" else 1 - baseline
    count, effect = _solve(study, difference, size, power, alternative, room * (1 - 1e-6))
    rarest = count * min(baseline, 1 - baseline, baseline + effect, 1 - baseline - effect)
    rough = ("Fewer than 5 cases of an outcome are expected, so this is rough. Plan for more.",)
    return Plan(
        solved_for="size" if size is None else "difference",
        design=design,
        size=count,
        total=groups * count,
        difference=effect,
        effect_size=cohens_h(baseline + effect, baseline),
        power=study(count, effect).power,
        confidence=confidence,
        alternative=alternative,
        baseline=baseline,
        distributions=_sampling_distributions(study(count, effect), effect),
        power_curve=_power_curve(study, count, effect),
        cautions=rough * (rarest < 5),
    )


def _check(
    difference: float | None,
    size: int | None,
    power: float,
    alternative: Alternative,
    confidence: float,
    largest: float,
) -> None:
    check_sides(alternative, confidence)
    check_number("power", power, 1.001 - confidence, 1)
    if (difference is None) == (size is None):
        raise InputError("Give either `difference`, to find the size, or `size`, to find it.")
    if difference is None:
        check_whole("size", size, 2, LARGEST_SIZE)
        return
    check_number("difference", difference, -largest, largest)
    if difference == 0:
        raise InputError("No study can detect a difference of 0. Give the smallest that matters.")
    if alternative == ("less" if difference > 0 else "greater"):
        raise InputError("The difference points away from the side being tested. Change its sign.")


def _acceptance_region(edge: float, alternative: Alternative) -> Interval:
    opposite: dict[str, Alternative] = {"greater": "less", "less": "greater"}
    return sided(-edge, edge, opposite.get(alternative, alternative))


def _solve(
    study: Callable[[float, float], _Study],
    difference: float | None,
    size: int | None,
    power: float,
    alternative: Alternative,
    largest: float,
) -> tuple[int, float]:
    if difference is not None:
        if study(LARGEST_SIZE, difference).power < power:
            raise InputError("That difference is too small: it needs over a million million rows.")
        sizes = range(2, LARGEST_SIZE + 1)
        place = bisect_left(sizes, power, key=lambda n: study(n, difference).power)
        return sizes[place], difference
    count, sign = size or 2, -1 if alternative == "less" else 1
    if study(count, sign * largest).power < power:
        raise InputError(f"With a size of {count:,}, no difference reaches that power.")
    log_share = scipy.optimize.brentq(
        lambda at: study(count, sign * largest * math.exp(at)).power - power, -60, 0, xtol=1e-12
    )
    return count, sign * largest * math.exp(log_share)


def _sampling_distributions(study: _Study, effect: float) -> SamplingDistributions:
    reach = 4 * study.error
    ends, region = (min(0, effect) - reach, max(0, effect) + reach), study.acceptance_region
    x, null_density = density(study.null_cdf, ends, region, 241)
    return SamplingDistributions(
        x, null_density, density(study.effect_cdf, ends, region, 241)[1], region
    )


def _power_curve(
    study: Callable[[float, float], _Study], count: int, effect: float
) -> tuple[Floats, Floats]:
    sizes = np.unique(np.rint(np.linspace(2, 2.5 * count, 50)))
    return sizes, np.array([study(size, effect).power for size in sizes])
