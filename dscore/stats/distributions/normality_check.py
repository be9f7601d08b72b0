"""Whether a column is normal enough, and what it looks like instead."""

from dataclasses import field
from typing import Literal, get_args

import numpy as np
import pandas as pd

from dscore.core.options import check_choice
from dscore.core.results import result_class
from dscore.stats.distributions.normality_tests import (
    anderson_darling,
    lilliefors_p,
    nearer_tails,
    normal_gap,
    shapiro_wilk,
)
from dscore.stats.distributions.residuals import Sample, take_sample
from dscore.stats.distributions.shape import (
    NEAR_ENOUGH,
    Outline,
    largest_pile,
    normal_scores,
    outline,
)
from dscore.stats.summaries import Box, Gap, QuantilePlot, box, quantile_plot

NormalityMethod = Literal["lilliefors", "shapiro", "anderson"]

_FEWEST = {"lilliefors": 5, "shapiro": 3, "anderson": 8}


@result_class
class Normality:
    value: str
    by: str | None
    method: NormalityMethod
    statistic: float
    p_value: float | None  # None for Shapiro-Wilk above 5,000 rows
    effect_size: float  # the distance from normal, in SDs
    table: (
        pd.DataFrame
    )  # `statistic` and `p_value` of each test that the sample is large enough for
    outline: Outline = field(repr=False)
    box: Box = field(repr=False)
    quantile_plot: QuantilePlot = field(repr=False)
    gap: Gap = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def normality(
    data: pd.DataFrame, *, value: str, method: NormalityMethod = "lilliefors", by: str | None = None
) -> Normality:
    """Could these values come from a normal distribution, and how far from one are they?

    Every test allows for the mean and SD being estimated, and assumes independent rows. With `by`,
    the residuals from the group means are judged. `effect_size` is the root mean square gap
    between the standardised values and their normal scores: up to 0.15 is close. Blanks, and
    groups of one row, are left out.
    """
    check_choice("method", method, NormalityMethod)
    sample = take_sample(data, value, by, _FEWEST[method])
    judged = sample.judged(sample.ordered)
    size, scores = len(judged), normal_scores(len(judged))
    shape = outline(judged, scores)
    z = (judged - shape.mean) / shape.sd
    tails = nearer_tails(z)
    gap = normal_gap(judged, shape.mean, shape.sd, tails)
    tests = {
        "lilliefors": (gap.size, lilliefors_p(gap.size, size)),
        "shapiro": shapiro_wilk(z, scores),
        "anderson": anderson_darling(z, tails),
    }
    names = [name for name in get_args(NormalityMethod) if size >= _FEWEST[name]]
    table = pd.DataFrame([tests[n] for n in names], names, ["statistic", "p_value"], dtype=float)
    cautions = unequal_spreads(sample)
    tied = largest_pile(judged).share
    # A tie puts a step in the CDF, and half of that step is a gap whatever the shape.
    if shape.distance <= NEAR_ENOUGH and tied * size > 2 and tied / 2 > 0.45 / size**0.5:
        cautions += (
            "Many values are tied, as rounded ones are, which alone makes these p-values small. "
            "Go by the Q-Q plot.",
        )
    return Normality(
        value,
        by,
        method,
        *tests[method],
        shape.distance,
        table,
        shape,
        box(judged),
        quantile_plot(judged),
        gap,
        size,
        sample.n_excluded,
        cautions,
    )


def unequal_spreads(sample: Sample) -> tuple[str, ...]:
    if sample.codes is None:
        return ()
    sizes = np.bincount(sample.codes)
    variances = np.bincount(sample.codes, sample.residuals(sample.ordered) ** 2) / (sizes - 1)
    sure = variances[sizes >= 20]
    if len(sure) < 2 or sure.max() <= 9 * sure.min():
        return ()
    return (
        "One group's SD is over three times another's, which by itself gives the pooled residuals "
        "heavy tails. Look at the groups one by one as well.",
    )
