"""The one result that every hypothesis test returns."""

from dataclasses import KW_ONLY, dataclass, field
from typing import NotRequired, TypedDict

import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.options import Alternative
from dscore.core.results import result_class
from dscore.stats.hypothesis.null_distributions import NullDistribution
from dscore.stats.intervals import Estimate
from dscore.stats.serial_correlation import SerialCorrelation
from dscore.stats.summaries import Box, CdfDistance, Cloud
from dscore.table.columns import Level


@result_class
class SecondOpinion:
    """The same question, answered without assuming a normal shape.

    Attributes
    ----------
    permutation_p : float
        The p-value of a permutation test.
    exact : bool
        Whether that test tried every arrangement.
    bootstrap_interval : pair of float
        The bootstrap interval of the estimate. None for more than two groups.
    disagrees : bool
        Whether the methods fall on different sides of the significance level.
    """

    permutation_p: float
    exact: bool
    bootstrap_interval: Interval | None
    disagrees: bool


@dataclass(frozen=True)
class BoxPlots:
    """A box for each row of the summary, and its values if they are few."""

    boxes: list[Box]
    points: list[Floats]
    reference: float | None = None


@dataclass(frozen=True)
class SubjectProfiles:
    """Some subjects' values, a row each, and the place of each one's group."""

    values: Floats
    groups: list[int]


@dataclass(frozen=True)
class Crosstab:
    """Counts, what the null hypothesis expects, and the difference in standard errors."""

    observed: pd.DataFrame
    expected: pd.DataFrame
    residuals: pd.DataFrame


@dataclass(frozen=True)
class Scatter:
    cloud: Cloud
    line: tuple[Floats, Floats] | None  # the x and the y of the fitted line's two ends


Picture = BoxPlots | SubjectProfiles | Crosstab | Scatter | CdfDistance | None


class DataFields(TypedDict):
    """What a test was run on: the fields of a result that are known before testing."""

    outcome: str
    by: str
    labels: list[Level]
    n_used: int
    n_excluded: int
    summary: pd.DataFrame
    picture: Picture
    dropped: NotRequired[list[Level]]
    logged: NotRequired[bool]
    null_value: NotRequired[float]
    control: NotRequired[Level]


@result_class
class HypothesisTest:
    """The result of any one test.

    A difference is the first of `labels` minus the second, or the estimate minus `null_value`. A
    test of several effects lists them in `terms`, and its own fields are those of the last one,
    the interaction. A field that does not apply to a test is None.

    Attributes
    ----------
    method : str
        Which test this is, such as "welch_t".
    outcome, by : str
        The column that was tested, and that of the groups. Empty where there is none.
    labels : list
        The groups, conditions or columns, in the order compared.
    statistic, p_value : float
        The test statistic, and the chance of one as extreme under the null hypothesis.
    significant : bool
        Whether `p_value` is below 1 - `confidence`.
    classic_p_value : float
        The textbook test's p-value, where this one allows for shape, changing spread or time.
    dof : float or pair of float
        The degrees of freedom.
    exact : bool
        Whether the p-value involves no approximation.
    resamples : int
        How many random resamples gave the p-value, if it was simulated.
    calibrated : bool
        Whether the statistic was judged against data simulated in the shape of these values.
    serial_correlation : SerialCorrelation
        The allowance for rows that resemble their neighbours in time, if one was needed.
    alternative : str
        The side that was tested. A one-sided test has a one-sided interval.
    confidence : float
        The level of every interval, except that an equivalence test's is at 2 * `confidence` - 1.
    null_value : float
        The estimate's value under the null hypothesis.
    margin : float
        In an equivalence test, the smallest difference that would matter.
    control : level
        The group that the others are compared with.
    positive : level
        The level whose share is estimated.
    estimate : float
        The size of the effect in the data's own units.
    effect_size : float
        Its size on a standard scale, such as Cohen's d.
    interval, effect_interval : pair of float
        The confidence intervals of those two.
    ratio : Estimate
        The risk ratio, or on a logged column the ratio of geometric means.
    odds_ratio : Estimate
        The first group's odds over the second's.
    risk_difference : Estimate
        In a 2 x 2 table, the first row's share of `positive` minus the second's.
    second_opinion : SecondOpinion
        The same question answered by resampling, if that was asked for.
    summary : DataFrame
        A row per group, condition or cell, with its `count` and its mean or share from `low` to
        `high`. For two categories, the table of counts.
    terms : DataFrame
        For an ANOVA, a row per effect. The columns that start with `classic_` hold the uncorrected
        test.
    follow_ups : DataFrame
        A row per pair: `first` minus `second` as `estimate`, with `low`, `high`, `effect_size` and
        `p_adjusted`. P-values are adjusted within each `family`, and `kind` says what is compared.
    residuals : DataFrame
        For two categories, how many standard errors each count lies from what was expected.
    logged : bool
        Whether the values are natural logs.
    n_used, n_excluded : int
        The rows that were used, and those left out.
    cautions : tuple of str
        What speaks against trusting the result, and what to do about it.
    counted : bool
        Whether `n_used` and `n_excluded` count cases from a column of counts, and not rows.
    dropped : list
        The subjects that lack a condition.
    null, picture : object
        What the figures of the null distribution and of the data are drawn from.
    """

    _: KW_ONLY
    method: str
    outcome: str
    by: str = ""
    labels: list[Level]
    statistic: float
    p_value: float
    classic_p_value: float | None = None
    dof: float | tuple[float, float] | None = None
    exact: bool = False
    resamples: int | None = None
    calibrated: bool = field(default=False, repr=False)
    serial_correlation: SerialCorrelation | None = None
    alternative: Alternative = "two_sided"
    confidence: float
    null_value: float = field(default=0.0, repr=False)
    margin: float | None = None
    control: Level | None = None
    positive: Level | None = None
    estimate: float | None = None
    interval: Interval | None = None
    effect_size: float | None = None
    effect_interval: Interval | None = None
    ratio: Estimate | None = None
    odds_ratio: Estimate | None = None
    risk_difference: Estimate | None = None
    second_opinion: SecondOpinion | None = None
    summary: pd.DataFrame
    terms: pd.DataFrame | None = None
    follow_ups: pd.DataFrame | None = None
    logged: bool = field(default=False, repr=False)
    n_used: int
    n_excluded: int
    counted: bool = field(default=False, repr=False)
    dropped: list[Level] = field(default_factory=list)
    cautions: tuple[str, ...] = ()
    null: NullDistribution | None = field(default=None, repr=False)
    picture: Picture = field(default=None, repr=False)

    @property
    def significant(self) -> bool:
        return is_significant(self.p_value, self.confidence)

    @property
    def residuals(self) -> pd.DataFrame | None:
        """For counts: how many standard errors each cell lies from what was expected."""
        return self.picture.residuals if isinstance(self.picture, Crosstab) else None


def is_significant(p_value: float, confidence: float) -> bool:
    # 1 - 0.95 is a little above 0.05, and an exact p-value can be 0.05 itself.
    return bool(p_value < round(1 - confidence, 12))
