"""F-tests on the means of a design's cells, for every kind of ANOVA."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.stats.hypothesis.effect_sizes import share_explained
from dscore.stats.hypothesis.measurements import SortedSample, require_replicates
from dscore.stats.welch import welch_f


@dataclass(frozen=True)
class Effect:
    """A term of an ANOVA: its sum of squares, and that of the error it is tested against."""

    name: str
    squares: float
    error_squares: float
    dof: tuple[float, float]  # of the classic test
    corrected: tuple[float, tuple[float, float]] | None = None  # another F, with its own dof
    epsilon: float | None = None  # Greenhouse and Geisser's

    @property
    def classic_f(self) -> float:
        return (self.squares / self.dof[0]) / (self.error_squares / self.dof[1])

    @property
    def tested(self) -> tuple[float, tuple[float, float]]:
        return self.corrected or (self.classic_f, self.dof)


def cell_effect(
    name: str, cells: Sequence[SortedSample], reduced: Floats, full: Floats, *, equal_var: bool
) -> Effect:
    """What the `full` design matrix explains beyond the `reduced` one. Each has a row per cell.

    Unless `equal_var`, each cell keeps its own variance: the sum of squares and its expectation are
    taken as scaled chi-squareds (Box's approximation), which holds its level in tiny cells too.
    """
    sizes = np.array([cell.size for cell in cells], dtype=np.float64)
    variances = np.array([cell.variance for cell in cells])
    means = np.array([cell.mean_above(cells[0].mean) for cell in cells])
    weights = np.sqrt(sizes)[:, None]
    contrasts = (weights * _added_basis(weights * reduced, weights * full)).T
    dof = len(contrasts)
    if not dof:
        raise InputError(
            f"Too many combinations have no rows to tell the effect of {name} from the others. "
            "Compare one column at a time."
        )
    gaps = contrasts @ means
    squares, error_squares = float(gaps @ gaps), float(variances @ (sizes - 1))
    dofs = dof, int(sizes.sum()) - len(cells)
    if equal_var:
        return Effect(name, squares, error_squares, dofs)
    require_replicates(cells)
    spread = contrasts * np.sqrt(variances / sizes / error_squares)
    shares = np.sum(spread**2, axis=0)
    expected = float(shares.sum())
    if expected < 1e-20 / sizes.sum():
        raise InputError(f"There is no variation in the combinations that show {name}. Add rows.")
    own_dofs = (
        expected**2 / float(np.sum((spread @ spread.T) ** 2)),
        expected**2 / float(np.sum(shares**2 / (sizes - 1))),
    )
    return Effect(
        name, squares, error_squares, dofs, (squares / error_squares / expected, own_dofs)
    )


def one_way_effect(name: str, samples: Sequence[SortedSample], *, equal_var: bool) -> Effect:
    count = len(samples)
    return cell_effect(name, samples, np.ones((count, 1)), np.eye(count), equal_var=equal_var)


def welch_effect(name: str, samples: Sequence[SortedSample]) -> Effect:
    """Weighs each group by its own variance: the most powerful way, given enough values in each."""
    require_replicates(samples)
    for sample in samples:
        if not sample.variance:
            raise InputError(
                f"There is no variation in {sample.name}, and Welch's method needs each group's "
                "own spread. Use the Brown-Forsythe ANOVA (small_groups), or assume equal spreads "
                "(equal_var)."
            )
    variances, sizes = np.array([s.variance for s in samples]), np.array([s.size for s in samples])
    most_precise = samples[int((sizes / variances).argmax())]
    f, dof = welch_f(np.array([s.mean_above(most_precise.mean) for s in samples]), variances, sizes)
    classic = one_way_effect(name, samples, equal_var=True)
    return replace(classic, corrected=(float(f), (len(samples) - 1, float(dof))))


def terms_table(effects: Sequence[Effect], confidence: float) -> pd.DataFrame:
    """`p_value` goes with `statistic`, `dof` and `error_dof`; `classic_` is before correction."""
    rows = []
    for effect in effects:
        f, dof = effect.tested
        share, (low, high) = share_explained(effect.classic_f, effect.dof, confidence)
        rows.append(
            {
                "statistic": f,
                "dof": dof[0],
                "error_dof": dof[1],
                "p_value": scipy.special.fdtrc(*dof, f),
                "effect_size": share,
                "low": low,
                "high": high,
                "sum_of_squares": effect.squares,
                "error_sum_of_squares": effect.error_squares,
                "epsilon": np.nan if effect.epsilon is None else effect.epsilon,
                "classic_statistic": effect.classic_f,
                "classic_dof": effect.dof[0],
                "classic_error_dof": effect.dof[1],
                "classic_p_value": scipy.special.fdtrc(*effect.dof, effect.classic_f),
            }
        )
    return pd.DataFrame(rows, [effect.name for effect in effects])


def _added_basis(reduced: Floats, full: Floats) -> Floats:
    """Orthonormal columns for the part of `full` that `reduced` cannot reach."""
    known = scipy.linalg.orth(reduced)
    directions, lengths, _ = np.linalg.svd(full - known @ (known.T @ full), full_matrices=False)
    return np.asarray(directions[:, lengths > 1e-8 * np.abs(full).max()])
