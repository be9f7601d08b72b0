"""Finding the coefficients: Newton's method, whose every step is one weighted least-squares pass.

A linear model needs one step, and a second that removes the first one's rounding errors.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from dscore.core.arrays import Flags, Floats
from dscore.core.errors import InputError
from dscore.stats.moments import dot
from dscore.stats.regression.families import FAMILIES, Family, FamilyName
from dscore.stats.regression.matrix import DesignMatrix, over_chunks

_DEPENDENT = 1e-11  # the share of a column's sum of squares that earlier ones leave unexplained
_SETTLED = 1e-8
_MOST_STEPS, _MOST_FIRTH_STEPS, _MOST_HALVINGS = 100, 1_000, 60
_WARM_START_ROWS = 30_000


@dataclass(frozen=True)
class Problem:
    family_name: FamilyName
    matrix: DesignMatrix
    actual: Floats
    weights: Floats
    offset: Floats

    @property
    def family(self) -> Family:
        return FAMILIES[self.family_name]

    def take(self, rows: slice) -> "Problem":
        parts = self.actual[rows], self.weights[rows], self.offset[rows]
        return Problem(self.family_name, self.matrix.take(rows), *parts)

    def intercept_alone(self) -> float:
        total = dot(self.weights, self.actual)
        exposure = np.exp(self.offset) if self.family_name == "count" else 1
        return float(self.family.link(total / np.sum(self.weights * exposure)))


@dataclass(frozen=True)
class Solution:
    coefficients: Floats  # 0 for a dependent column
    kept: Flags  # the columns that do not depend on earlier ones
    gram: Floats  # X'WX, with the family's variance in W
    # R, with a column for each that is kept, such that RR' is the inverse of `gram`. Firth's
    # logistic fit adds the curvature of its penalty first, as R's logistf does.
    root: Floats
    fitted: Floats
    loss: float
    is_firth: bool = False

    @property
    def inverse(self) -> Floats:
        return self.root @ self.root.T


class _Pass(NamedTuple):
    loss: float
    score: Floats
    gram: Floats
    fitted: Floats


def solve(problem: Problem, start: Floats | None = None) -> Solution:
    """By maximum likelihood or, where that has no finite answer, with Firth's penalty."""
    if problem.family_name == "linear":
        return _least_squares(problem)
    if start is None and len(problem.actual) > 4 * _WARM_START_ROWS:
        # A fit to a few of the rows saves about three passes over all of them.
        few = problem.take(slice(None, None, len(problem.actual) // _WARM_START_ROWS))
        rough = _newton(few, _flat(few)) if np.ptp(few.actual) else None
        start = rough.coefficients if rough and rough.kept.all() else None
    found = None if start is None else _newton(problem, start)
    if found is None or not found.kept.all():
        found = _newton(problem, _flat(problem))
    return found or firth(problem, _flat(problem), None, None)


def independent_columns(gram: Floats) -> Flags:
    """Cholesky's method in the columns' order, passing over each that earlier ones explain."""
    size = np.sqrt(np.diag(gram))
    kept = size > 0
    unit = gram / np.outer(*[np.where(kept, size, 1)] * 2)
    lower = np.zeros_like(unit)
    for column in np.flatnonzero(kept):
        left = unit[column:, column] - lower[column:, :column] @ lower[column, :column]
        kept[column] = left[0] > _DEPENDENT
        if kept[column]:
            lower[column:, column] = left / np.sqrt(left[0])
    return np.asarray(kept)


def inverse_root(gram: Floats, kept: Flags) -> Floats:
    lower = np.linalg.cholesky(gram[np.ix_(kept, kept)])
    root = np.zeros((len(gram), len(lower)))
    root[kept] = scipy.linalg.lapack.dtrtri(lower, lower=True)[0].T
    return root


def _flat(problem: Problem) -> Floats:
    return np.append(problem.intercept_alone(), np.zeros(problem.matrix.width - 1))


def _one_pass(problem: Problem, coefficients: Floats, gram: Floats | None = None) -> _Pass:
    """Each run of rows is visited once, while it is in the cache. A known `gram` is kept."""
    family, fitted = problem.family, np.empty(len(problem.actual))

    def of_chunk(rows: slice) -> tuple[float, Floats, Floats | None]:
        own = problem.take(rows)
        linear = own.matrix.times(coefficients) + own.offset
        mean = fitted[rows] = family.mean(linear)
        return (
            dot(own.weights, family.loss(own.actual, linear, mean)),
            own.matrix.sums(own.weights * (own.actual - mean)),
            own.matrix.gram(own.weights * family.variance(mean)) if gram is None else None,
        )

    loss, score = 0.0, np.zeros(len(coefficients))
    total = np.zeros((len(score),) * 2) if gram is None else gram
    for own_loss, own_score, own_gram in over_chunks(of_chunk, len(fitted)):
        loss, score = loss + own_loss, score + own_score
        if own_gram is not None:
            total += own_gram
    return _Pass(loss, score, total, fitted)


def _least_squares(problem: Problem) -> Solution:
    coefficients = _flat(problem)
    now = _one_pass(problem, coefficients)
    kept = independent_columns(now.gram)
    root = inverse_root(now.gram, kept)
    coefficients = coefficients + root @ (now.score @ root)
    now = _one_pass(problem, coefficients, now.gram)
    coefficients = coefficients + root @ (now.score @ root)
    return Solution(coefficients, kept, now.gram, root, now.fitted, now.loss)


def _newton(problem: Problem, coefficients: Floats) -> Solution | None:
    """None under separation, where the coefficients keep moving though the fit gains nothing."""
    now = _one_pass(problem, coefficients)
    kept, idle_steps = independent_columns(now.gram), 0
    one_event = 1.0
    if problem.family_name == "count":
        one_event = float(problem.actual.min(where=problem.actual > 0, initial=np.inf))
    for _ in range(_MOST_STEPS):
        try:
            root = inverse_root(now.gram, kept)
        except np.linalg.LinAlgError:  # all the rows behind some column are predicted perfectly
            return None
        step = root @ (now.score @ root)
        gain, size = step @ now.score / one_event, np.abs(step).max()
        if size < _SETTLED or (gain < _SETTLED**2 and size < 0.01):
            return Solution(coefficients + step, kept, now.gram, root, now.fitted, now.loss)
        idle_steps = idle_steps + 1 if gain < 1e-6 and size > 0.01 else 0
        if idle_steps == 3:
            return None
        for _ in range(_MOST_HALVINGS):
            tried = _one_pass(problem, coefficients + step)
            if _is_no_worse(tried.loss, now.loss):
                break
            step /= 2
        coefficients, now = coefficients + step, tried
    raise _no_convergence()


def firth(problem: Problem, start: Floats, held: Floats | None, kept: Flags | None) -> Solution:
    """Maximises the likelihood times the root of the information's determinant (Firth 1993).

    The contrasts that are `held` stay as they are at the `start`.
    """
    family, matrix, coefficients = problem.family, problem.matrix, start
    now = _one_pass(problem, coefficients)
    kept = independent_columns(now.gram) if kept is None else kept
    loss = penalised_loss(now.loss, now.gram, kept)
    for _ in range(_MOST_FIRTH_STEPS):
        try:
            root = inverse_root(now.gram, kept)
        except np.linalg.LinAlgError:
            break
        variance = family.variance(now.fitted)
        leverage = problem.weights * variance * matrix.variances(root @ root.T)
        score = now.score + matrix.sums(leverage * family.skew(now.fitted) / 2)
        # For a share the penalty acts as further rows, whose curvature keeps steps from swinging.
        if problem.family_name == "logistic":
            root = inverse_root(now.gram + matrix.gram(leverage * variance), kept)
        direction = score @ root
        if held is not None:
            barred = np.linalg.qr((held @ root).T)[0]
            direction -= barred @ (direction @ barred)
        step = root @ direction
        # A profile needs only the loss, whose error is the square of the coefficients'.
        if direction @ direction < (1e-18 if held is None else 1e-10):
            return Solution(coefficients, kept, now.gram, root, now.fitted, now.loss, is_firth=True)
        for _ in range(_MOST_HALVINGS):
            tried = _one_pass(problem, coefficients + step)
            if _is_no_worse(lower := penalised_loss(tried.loss, tried.gram, kept), loss):
                break
            step /= 2
        coefficients, now, loss = coefficients + step, tried, lower
    raise _no_convergence()


def penalised_loss(loss: float, gram: Floats, kept: Flags) -> float:
    sign, log_determinant = np.linalg.slogdet(gram[np.ix_(kept, kept)])
    return float(loss - log_determinant) if sign > 0 else np.inf


def _is_no_worse(loss: float, before: float) -> bool:
    return loss <= before + 1e-10 * abs(before)


def _no_convergence() -> InputError:
    return InputError(
        "The fit did not converge. Look for extreme values in the features, merge rare levels, or "
        "use fewer terms."
    )
