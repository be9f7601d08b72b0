"""F-tests of changes within subjects. Each table is a group, with a row per subject."""

from collections.abc import Sequence

import numpy as np

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.stats.groups import largest, varies
from dscore.stats.hypothesis.factorial_f_tests import Effect


def within_effects(
    tables: Sequence[Floats], names: Sequence[str], *, equal_var: bool
) -> list[Effect]:
    """The effect of the conditions, and given a second name, their interaction with the groups.

    Each sum of squares is taken as a scaled chi-squared with the same mean and variance (Box's
    approximation). With the groups' covariances pooled, that is Greenhouse and Geisser's
    correction; with each group's own, it also allows for unequal spreads, as Welch's test does.
    """
    sizes, width = np.array([len(table) for table in tables], dtype=np.float64), tables[0].shape[1]
    profiles = np.array([_around_own_mean(table).mean(axis=0) for table in tables])
    deviations = residuals(tables)
    changes = ((own - t[:, 0], largest(t)) for t in tables for own in t.T[1:])
    if not any(varies(*change) for change in changes):
        raise InputError(
            "There is no variation in how the subjects change, so there is no noise to measure a "
            "change against. Check that these are the right columns."
        )
    products = np.array([(own.T @ own).ravel() for own in deviations])
    traces = products[:, :: width + 1].sum(axis=1)
    error_squares, error_dof = float(traces.sum()), int(sizes.sum() - len(sizes)) * (width - 1)
    epsilon = min(1.0, 1 / float((width - 1) * np.sum((products.sum(axis=0) / error_squares) ** 2)))
    # The covariance of each group's mean profile, over the error sum of squares lest it overflow.
    scales = 1 / (sizes * (sizes - 1))
    covariances = products / error_squares * scales[:, None]
    product_traces = covariances @ covariances.T
    common, together = sizes @ profiles / sizes.sum(), np.outer(sizes, sizes) / sizes.sum()
    forms = [
        (float(sizes.sum() * common @ common), width - 1, together),
        (
            float(sizes @ np.sum((profiles - common) ** 2, axis=1)),
            (len(sizes) - 1) * (width - 1),
            np.diag(sizes) - together,
        ),
    ]
    effects = []
    for name, (squares, dof, form) in zip(names, forms, strict=False):
        if equal_var:
            f = squares / dof / (error_squares / error_dof)
            dofs = (epsilon * dof, epsilon * error_dof)
        else:
            expected = float(form.diagonal() @ (traces / error_squares * scales))
            satterthwaite_denominator = float(
                form.diagonal() ** 2 @ (product_traces.diagonal() / (sizes - 1))
            )
            f = squares / error_squares / expected
            dofs = (
                expected**2 / float(np.sum(form**2 * product_traces)),
                expected**2 / satterthwaite_denominator,
            )
        effects.append(
            Effect(name, squares, error_squares, (dof, error_dof), (f, dofs), dofs[0] / dof)
        )
    return effects


def residuals(tables: Sequence[Floats]) -> list[Floats]:
    """What is left after each subject's own level and its group's usual change."""
    return [own - own.mean(axis=0) for own in map(_around_own_mean, tables)]


def _around_own_mean(table: Floats) -> Floats:
    changes = table - table[:, :1]
    return np.asarray(changes - changes.mean(axis=1, keepdims=True))
