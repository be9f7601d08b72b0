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
    normal_gap,
    shapiro_wilk,
    tail_probabilities,
)
from dscore.stats.distributions.residuals import SortedValues, sorted_values
from dscore.stats.distributions.shape import NORMAL_TOLERANCE, Shape, describe_shape, find_mode
from dscore.stats.ranks import normal_scores
from dscore.stats.summaries import Box, CdfDistance, QuantilePlot, box, quantile_plot
from dscore.stats.unweighted import unweighted

NormalityMethod = Literal["lilliefors", "shapiro", "anderson"]

_FEWEST = {"lilliefors": 5, "shapiro": 3, "anderson": 8}


@result_class
class Normality:
    """The result of `normality`.

    Attributes
    ----------
    value, by, method : str or None
        As given.
    statistic : float
        The chosen test's: D, W or A squared.
    p_value : float or None
        A small one speaks against normality. None for Shapiro-Wilk above 5,000 rows.
    effect_size : float
        The distance from normal, in SDs. Up to 0.15 is close.
    table : DataFrame
        `statistic` and `p_value` of each test that there are enough rows for.
    shape : Shape
        The kind of departure, the moments and the histogram.
    box, quantile_plot, gap
        What the box plot, the Q-Q plot and the plot of both CDFs are drawn from.
    n_used, n_excluded : int
        The rows used, and those left out.
    cautions : tuple of str
        What to bear in mind.
    """

    value: str
    by: str | None
    method: NormalityMethod
    statistic: float
    p_value: float | None
    effect_size: float
    table: pd.DataFrame
    shape: Shape = field(repr=False)
    box: Box = field(repr=False)
    quantile_plot: QuantilePlot = field(repr=False)
    gap: CdfDistance = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
def normality(
    data: pd.DataFrame, *, value: str, method: NormalityMethod = "lilliefors", by: str | None = None
) -> Normality:
    """Could these values come from a normal distribution, and how far from one are they?

    Every test allows for the mean and SD being estimated, and assumes independent rows. With many
    rows a test flags harmless departures, so read `effect_size` too: the root mean square gap
    between the standardised values and their normal scores. Blanks are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of numbers.
    method : {"lilliefors", "shapiro", "anderson"}
        Kolmogorov-Smirnov with Lilliefors's correction, Shapiro-Wilk, or Anderson-Darling.
    by : str, optional
        A column of groups. The residuals from their means are then tested, without groups of one.

    Returns
    -------
    Normality
        With `statistic`, `p_value`, `effect_size`, and a `table` of all three tests.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.normality(iris, value="sepal_width", method="shapiro")
    >>> print(round(result.statistic, 3), round(result.p_value, 2))
    0.985 0.1
    """
    check_choice("method", method, NormalityMethod)
    sample = sorted_values(data, value, by, _FEWEST[method])
    assessed = sample.assessed(sample.ordered)
    size, scores = len(assessed), normal_scores(len(assessed))
    shape = describe_shape(assessed, scores)
    z = (assessed - shape.mean) / shape.sd
    tails = tail_probabilities(z)
    gap = normal_gap(assessed, shape.mean, shape.sd, tails)
    tests = {
        "lilliefors": (gap.size, lilliefors_p(gap.size, size)),
        "shapiro": shapiro_wilk(z, scores),
        "anderson": anderson_darling(z, tails),
    }
    names = [name for name in get_args(NormalityMethod) if size >= _FEWEST[name]]
    table = pd.DataFrame([tests[n] for n in names], names, ["statistic", "p_value"], dtype=float)
    cautions = unequal_spreads(sample)
    tied = find_mode(assessed).share
    # A tie puts a step in the CDF, and half of that step is a gap whatever the shape.
    if shape.distance <= NORMAL_TOLERANCE and tied * size > 2 and tied / 2 > 0.45 / size**0.5:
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
        box(assessed),
        quantile_plot(assessed),
        gap,
        size,
        sample.n_excluded,
        cautions,
    )


def unequal_spreads(sample: SortedValues) -> tuple[str, ...]:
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
