"""A fitted model with its rows: what every regression analysis starts from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.results import result_class
from dscore.core.reuse import reuse
from dscore.stats.groups import largest
from dscore.stats.regression.design import Category, Design, Term
from dscore.stats.regression.families import FamilyName
from dscore.stats.regression.profiles import profile_table, profile_test
from dscore.stats.regression.reading import ModelData, read_model_data
from dscore.stats.regression.solving import Problem, Solution, solve
from dscore.stats.regression.specification import RegressionSettings, Specification, specify
from dscore.stats.regression.uncertainty import (
    ErrorKind,
    JointTest,
    Uncertainty,
    allowing_for_time,
    model_based,
    robust,
)
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    Timeline,
    find_timeline,
    serial_cautions,
)
from dscore.table.columns import Level, listed

_EVENTS_PER_COEFFICIENT = 5
_FEW_CLUSTERS = 8
_MOST_PROFILED = 500_000  # rows times coefficients squared


@result_class
class ModelSummary:
    """Which regression was fitted, and how.

    Attributes
    ----------
    target : str
        The column that is explained.
    family : {"linear", "logistic", "count"}
        The kind of model.
    family_reason : str
        Why it was chosen. Empty if it was asked for.
    log_target : bool
        Whether the target's log was fitted.
    positive : level or None
        The class that counts as 1.
    features : tuple of str
        The features.
    terms : tuple of tuple of str
        Each feature, then each interaction.
    reference : dict
        For each category, the level that the others are compared with.
    errors : {"classic", "HC3", "CR2", "CR1"}
        The kind of standard errors.
    cluster, weights, exposure : str or None
        The columns in these roles.
    clusters : int
        The number of clusters, or 0.
    serial_correlation : SerialCorrelation or None
        The largest allowance made for it.
    is_firth : bool
        Whether separation called for Firth's estimates.
    is_profiled : bool
        Whether their intervals and tests come from the penalised likelihood, and not from Wald's.
    dependent : tuple of str
        Columns of the design that earlier ones determine, and that have no estimate.
    missing : dict
        For each column with blanks, how many rows have one.
    """

    target: str
    family: FamilyName
    family_reason: str = field(repr=False)
    log_target: bool
    positive: Level | None
    features: tuple[str, ...]
    terms: tuple[Term, ...] = field(repr=False)
    reference: dict[str, Level]
    errors: ErrorKind
    cluster: str | None
    weights: str | None
    exposure: str | None
    clusters: int
    serial_correlation: SerialCorrelation | None
    is_firth: bool
    is_profiled: bool
    dependent: tuple[str, ...]
    missing: dict[str, int]


@dataclass(frozen=True)
class Fit:
    asked: Specification
    data: ModelData
    timeline: Timeline | None  # over the complete rows
    design: Design
    problem: Problem
    solution: Solution
    uncertainty: Uncertainty
    is_exact: bool  # no residual is left but rounding

    @property
    def n_used(self) -> int:
        return len(self.data.actual)

    @property
    def n_excluded(self) -> int:
        return len(self.data.is_used) - self.n_used

    @property
    def is_profiled(self) -> bool:
        """Profiles need a likelihood that holds, and a few hundred passes for each coefficient."""
        holds = self.uncertainty.kind == "classic" and self.uncertainty.serial is None
        is_quick = self.n_used * len(self.solution.kept) ** 2 <= _MOST_PROFILED
        return self.solution.is_firth and holds and is_quick

    @property
    def dependent(self) -> tuple[str, ...]:
        pairs = zip(self.design.names(), self.solution.kept, strict=True)
        return tuple(name for name, is_kept in pairs if not is_kept)

    @property
    def cautions(self) -> tuple[str, ...]:
        return (*self.data.cautions, *_cautions(self), *serial_cautions(self.uncertainty.serial))

    @property
    def summary(self) -> ModelSummary:
        data, asked = self.data, self.asked
        categories = [
            each for each in self.design.predictors.values() if isinstance(each, Category)
        ]
        return ModelSummary(
            target=asked.target,
            family=data.family,
            family_reason=data.family_reason,
            log_target=asked.log_target,
            positive=data.positive,
            features=tuple(self.design.predictors),
            terms=self.design.terms,
            reference={each.name: each.levels[each.reference] for each in categories},
            errors=self.uncertainty.kind,
            cluster=data.cluster_name,
            weights=data.weight_name,
            exposure=asked.exposure,
            clusters=0 if data.clusters is None else int(data.clusters.max()) + 1,
            serial_correlation=self.uncertainty.serial,
            is_firth=self.solution.is_firth,
            is_profiled=self.is_profiled,
            dependent=self.dependent,
            missing=data.missing,
        )

    def with_design(self, design: Design) -> "Fit":
        """Another model on the same rows, with the same kind of errors."""
        return self if design == self.design else _fit(self.asked, self.data, self.timeline, design)

    def refitted(self, asked: Specification) -> "Fit":
        """The same model, with the kind of errors that is now `asked` for."""
        return _fit(asked, self.data, self.timeline, self.design)

    def test(self, terms: Collection[Term]) -> JointTest:
        """That these terms are 0, allowing for the others but not for interactions that hold them.

        This is a type II test, so no reference level or zero of another feature can change it.
        """
        spans, kept, inverse = self.design.spans(), self.solution.kept, self.solution.inverse
        above = [
            other
            for other in spans
            if other not in terms and any(len(term) == 1 and term[0] in other for term in terms)
        ]
        own, higher = (
            [at for term in each for at in spans[term] if kept[at]] for each in (terms, above)
        )
        contrasts = np.eye(len(kept))[own]
        if own and higher:
            among, between = inverse[np.ix_(higher, higher)], inverse[np.ix_(higher, own)]
            contrasts[:, higher] = -np.linalg.solve(among, between).T
        if own and self.is_profiled:
            statistic, count = profile_test(self.problem, self.solution, contrasts), len(own)
            p_value = float(scipy.special.chdtrc(count, statistic))
            return JointTest(statistic / count, count, np.inf, p_value)
        return self.uncertainty.test(self.solution.coefficients, contrasts)

    def table(self, estimates: Floats, contrasts: Floats, confidence: float) -> pd.DataFrame:
        """Intervals and tests for `estimates`, which are these contrasts of the coefficients."""
        table = self.uncertainty.table(estimates, contrasts, confidence)
        if self.is_profiled:
            return profile_table(self.problem, self.solution, table, contrasts, confidence)
        return table

    def undetermined(self) -> Floats:
        """A column for each change of the coefficients that would change no fitted value."""
        solution = self.solution
        kept, gram = solution.kept, solution.gram
        changes = np.eye(len(kept))[:, ~kept]
        if not kept.all():
            changes[kept] = -np.linalg.solve(gram[np.ix_(kept, kept)], gram[np.ix_(kept, ~kept)])
        return changes

    def require_residuals(self) -> None:
        if self.is_exact:
            raise InputError(
                f"The features give '{self.asked.target}' exactly, so nothing is left to estimate. "
                "Leave out the feature that it was computed from."
            )


def fit_model(
    data: pd.DataFrame, target: str, features: Sequence[str], settings: RegressionSettings | None
) -> Fit:
    return reuse(_read_and_fit, data, specify(target, features, settings))


def _read_and_fit(data: pd.DataFrame, asked: Specification) -> Fit:
    found = read_model_data(data, asked)
    wants_time = asked.serial and asked.errors != "classic" and not asked.independent
    timeline = find_timeline(data, wants_time and found.clusters is None)
    if timeline is not None and timeline.name == asked.target:
        timeline = None
    if timeline is not None:
        kept, places = found.is_used[timeline.rows], np.cumsum(found.is_used) - 1
        timeline = Timeline(timeline.name, places[timeline.rows[kept]], timeline.times[kept])
    return _fit(asked, found, timeline, found.design)


def _fit(asked: Specification, data: ModelData, timeline: Timeline | None, design: Design) -> Fit:
    matrix = design.matrix(data.columns, len(data.actual))
    problem = Problem(data.family, matrix, data.actual, data.weights, data.offset)
    solution = solve(problem)
    is_plain_share = data.family == "logistic" and data.weight_name is data.cluster_name is None
    if asked.errors == "classic" or (asked.errors is None and is_plain_share):
        uncertainty = model_based(problem, solution)
    else:
        uncertainty = robust(problem, solution, data.clusters)
    is_exact = data.family == "linear" and bool(
        np.sqrt(solution.loss / len(data.actual)) < 4e-15 * largest(data.actual)
    )
    if is_exact:
        uncertainty = replace(uncertainty, covariance=0 * uncertainty.covariance)
    elif timeline is not None:
        uncertainty = allowing_for_time(uncertainty, problem, solution, timeline)
    return Fit(asked, data, timeline, design, problem, solution, uncertainty, is_exact)


def _cautions(fit: Fit) -> list[str]:
    data, target, cautions = fit.data, fit.asked.target, []
    single = [name for name, each in fit.design.predictors.items() if not each.parts()]
    if single:
        cautions.append(f"Left out, for having one level in the complete rows: {listed(single)}.")
    if fit.dependent:
        cautions.append(
            f"No estimate for {listed(list(fit.dependent), 6)}: each is constant, or follows "
            "exactly from earlier columns (collinearity). Those columns take its effect too."
        )
    if fit.solution.is_firth:
        cautions.append(
            f"Some features or levels predict '{target}' perfectly (separation), so the usual "
            "estimates would be infinite. These are Firth's finite estimates. Trust their "
            "direction more than their size, and check that no feature gives the target away."
        )
    if fit.is_exact:
        cautions.append(f"The features give '{target}' exactly, so there are no errors or tests.")
    if lone := fit.uncertainty.lone_units:
        unit = "row" if data.clusters is None else "cluster"
        cautions.append(
            f"Some coefficients rest on a single {unit} ({lone:,} in all), as when a level occurs "
            f"in no other. Their errors are not robust, and may be far too small."
        )
    if data.clusters is not None and (count := int(data.clusters.max()) + 1) < _FEW_CLUSTERS:
        cautions.append(f"With only {count} clusters, the intervals are wide and rough.")
    if data.family == "logistic":
        events, slopes = int(data.actual.sum()), int(fit.solution.kept.sum()) - 1
        if (rarer := min(events, fit.n_used - events)) < _EVENTS_PER_COEFFICIENT * slopes:
            cautions.append(
                f"The rarer outcome has only {rarer:,} of the rows, for {slopes:,} coefficients, "
                "so odds ratios tend to be too far from 1. Use fewer terms."
            )
    if fit.n_excluded > fit.n_used / 4 and data.missing:
        worst = max(data.missing, key=data.missing.__getitem__)
        cautions.append(
            f"Blanks cost {fit.n_excluded / len(data.is_used):.0%} of the rows, most of all those "
            f"in '{worst}'. The result holds for the complete rows, which may not be typical."
        )
    return cautions
