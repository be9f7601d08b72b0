"""The one result that every hypothesis test returns."""

from dataclasses import KW_ONLY, dataclass, field
from typing import NotRequired, TypedDict

import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.options import Alternative
from dscore.core.results import result_class
from dscore.stats.hypothesis.null_distributions import NullDistribution
from dscore.stats.intervals import Estimate
from dscore.stats.summaries import Box, Cloud, Gap
from dscore.table.columns import Level


@dataclass(frozen=True)
class SecondOpinion:
    """The same question, answered without assuming a normal shape."""

    permutation_p: float
    exact: bool
    bootstrap_interval: Interval | None  # none for more than two groups
    disagrees: bool  # whether the methods fall on different sides of the significance level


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
    line: tuple[Interval, Interval] | None  # the x and the y of the fitted line's two ends


Picture = BoxPlots | SubjectProfiles | Crosstab | Scatter | Gap | None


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


@result_class
class HypothesisTest:
    """A difference is the first of `labels` minus the second, or the estimate minus `null_value`.

    A test is significant when `p_value` is below 1 - `confidence`. A one-sided test has a
    one-sided interval. A test of several effects lists them in `terms`, and its own fields are
    those of the last one, the interaction.
    """

    _: KW_ONLY
    method: str
    outcome: str
    by: str = ""
    labels: list[Level]
    statistic: float
    p_value: float
    dof: float | tuple[float, float] | None = None
    exact: bool = False
    resamples: int | None = None  # given when the p-value was simulated
    alternative: Alternative = "two_sided"
    confidence: float
    null_value: float = 0.0
    positive: Level | None = None  # the level whose share is estimated
    estimate: float | None = None
    interval: Interval | None = None
    effect_size: float | None = None
    effect_interval: Interval | None = None
    ratio: Estimate | None = None  # of shares, or of geometric means on a logged column
    odds_ratio: Estimate | None = None
    second_opinion: SecondOpinion | None = None
    summary: pd.DataFrame  # a row per group, condition or cell
    terms: pd.DataFrame | None = None
    follow_ups: pd.DataFrame | None = None
    logged: bool = False
    n_used: int
    n_excluded: int
    counted: bool = False  # whether those two count cases from a column of counts, and not rows
    dropped: list[Level] = field(default_factory=list)  # incomplete subjects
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
