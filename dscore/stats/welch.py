"""Welch's F and Satterthwaite's degrees of freedom, for groups with unequal variances."""

from collections.abc import Sequence

import numpy as np

from dscore.core.arrays import Floats, Integers


def welch_f(means: Floats, variances: Floats, sizes: Integers) -> tuple[Floats, Floats]:
    """F and its denominator degrees of freedom. Every variance must be above 0.

    Groups run along the last axis. SciPy's `f_oneway` needs the values themselves, where a
    permutation test has only each resample's means and variances.
    """
    count, weights = len(sizes), sizes / variances
    shares = weights / weights.sum(axis=-1, keepdims=True)
    # Measured from the heaviest group, whose weight would magnify any rounding in its distance.
    gaps = means - np.take_along_axis(means, weights.argmax(axis=-1, keepdims=True), axis=-1)
    gaps -= (shares * gaps).sum(axis=-1, keepdims=True)
    between = (weights * gaps**2).sum(axis=-1) / (count - 1)
    correction = ((1 - shares) ** 2 / (sizes - 1)).sum(axis=-1) / (count**2 - 1)
    return between / (1 + 2 * (count - 2) * correction), 1 / (3 * correction)


def satterthwaite_dof(variances: Sequence[float], dofs: Sequence[float]) -> float:
    """The degrees of freedom of a sum of estimated `variances`, which must not all be 0."""
    total = sum(variances)
    return 1 / sum((part / total) ** 2 / dof for part, dof in zip(variances, dofs, strict=True))
