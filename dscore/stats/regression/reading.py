"""A table's columns as a model needs them, on the rows that are complete in all of them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.pool import run_each
from dscore.stats.groups import varies
from dscore.stats.regression.design import Category, Design, Number, Predictor, Spline
from dscore.stats.regression.families import FamilyName
from dscore.stats.regression.specification import Specification
from dscore.stats.repeated_ids import repeated_id
from dscore.stats.weights import find_weights, weight_cautions
from dscore.table.columns import Level, Levels, levels, listed, numbers, positive_code
from dscore.table.inference.counts import likely_counts
from dscore.table.inference.kinds import is_id_name
from dscore.table.inference.profile import profile_column

MOST_COEFFICIENTS = 1_000
_KNOT_SHARES = np.linspace(0, 1, 4)  # as in R's ns(x, df = 3)
_FEWEST_FOR_ID = 20

Column = Levels | Floats


@dataclass(frozen=True)
class ModelData:
    """Every array has an entry for each complete row."""

    family: FamilyName
    family_reason: str  # empty if it was asked for
    positive: Level | None
    design: Design
    columns: dict[str, NDArray[Any]]
    actual: Floats
    offset: Floats
    weights: Floats
    weight_name: str | None
    clusters: Integers | None
    cluster_name: str | None
    is_used: NDArray[np.bool_]  # for each row of the table
    missing: dict[str, int]
    cautions: tuple[str, ...]


def read_model_data(data: pd.DataFrame, asked: Specification) -> ModelData:
    target, family = _read_target(data, asked)
    found = run_each(lambda name: _read_feature(data, name, asked), asked.features, len(data))
    read = {asked.target: target, **dict(zip(asked.features, found, strict=True))}
    named = [*read, *([] if asked.exposure is None else [asked.exposure])]
    weights = find_weights(data, asked.weights, named)
    cautions = list(weight_cautions(data, asked.weights, weights, named))
    cluster_name = _cluster_name(data, asked, named, cautions)
    clusters = None if cluster_name is None else levels(data, cluster_name)
    exposure = None if asked.exposure is None else numbers(data, asked.exposure)

    others = [(asked.exposure, exposure), (cluster_name, clusters)]
    others += [(weights.name, weights.values)] if weights else []
    is_used, missing = _complete_rows([*read.items(), *others], len(data))
    used: Any = slice(None) if is_used.all() else is_used
    count = int(is_used.sum())

    def prepare(name: str) -> tuple[Predictor, NDArray[Any]]:
        return _predictor(data, name, _on_rows(read[name], used), asked)

    actual, positive = _actual(_on_rows(target, used), asked)
    family, reason = _settle_family(family, actual, asked)
    prepared = dict(zip(asked.features, run_each(prepare, asked.features, count), strict=True))
    design = Design({name: each[0] for name, each in prepared.items()}, asked.terms)
    _check_size(design, count)

    sizes = np.broadcast_to(1.0, count) if weights is None else weights.values[used]
    # Only classic errors of a share or a count depend on the weights' scale: they count cases.
    if weights and (asked.errors != "classic" or family == "linear"):
        sizes = sizes / sizes.mean()
    return ModelData(
        family=family,
        family_reason=reason,
        positive=positive,
        design=design,
        columns={name: each[1] for name, each in prepared.items()},
        actual=np.log(actual) if asked.log_target else actual,
        offset=np.broadcast_to(0.0, count)
        if exposure is None
        else log_exposure(exposure[used], str(asked.exposure)),
        weights=sizes,
        weight_name=weights.name if weights else None,
        clusters=None if clusters is None else _cluster_codes(_on_rows(clusters, used)),
        cluster_name=cluster_name,
        is_used=is_used,
        missing=missing,
        cautions=tuple(cautions),
    )


def log_exposure(exposure: Floats, name: str) -> Floats:
    if (lowest := np.fmin.reduce(exposure, initial=1)) <= 0:
        raise InputError(
            f"An exposure must be above 0, and '{name}' holds {lowest:g}. Filter those rows out."
        )
    return np.log(exposure)


def _read_target(data: pd.DataFrame, asked: Specification) -> tuple[Column, FamilyName | None]:
    """The column, and its family if the options or its levels settle that."""
    found, family = profile_column(data, asked.target), asked.family
    family = family or ("linear" if asked.log_target else "count" if asked.exposure else None)
    if found.kind in ("date", "text"):
        raise InputError(f"'{asked.target}' holds dates or free text, so it cannot be the target.")
    has_classes = found.kind == "category" or found.distinct == 2
    if family == "logistic" or asked.positive is not None or (family is None and has_classes):
        return levels(data, asked.target), family or "logistic"
    if found.distinct == 2 and found.kind in ("category", "ordered"):
        return levels(data, asked.target), family
    return numbers(data, asked.target), family or ("linear" if found.kind != "number" else None)


def _read_feature(data: pd.DataFrame, name: str, asked: Specification) -> Column:
    found, is_numeric = profile_column(data, name), data[name].dtype.kind in "iuf"
    if found.kind == "date":
        raise InputError(
            f"'{name}' holds dates. Add a column from it on Upload & Describe, such as its year or "
            "the days since a start, and use that as the feature."
        )
    is_number = found.kind in ("number", "duration")
    # A column that merely rises by one in each row may be a dose or a time.
    is_number |= (
        found.kind == "id"
        and is_numeric
        and found.role != "subject"
        and not (is_id_name(str(name)) or found.is_stated)
    )
    if name in asked.splines or (is_number and name not in asked.reference):
        return numbers(data, name)
    own = levels(data, name)
    count, rows = len(own.labels), len(data) - found.missing
    is_suspect = found.kind in ("id", "text") or rows >= _FEWEST_FOR_ID
    if is_suspect and count > 0.9 * rows:
        raise InputError(
            f"'{name}' looks like an ID or free text: it has {count:,} different values in "
            f"{rows:,} rows, so it cannot be a feature. Leave it out."
        )
    return own


def _cluster_name(
    data: pd.DataFrame, asked: Specification, named: list[str], cautions: list[str]
) -> str | None:
    if asked.cluster is not None or not (found := repeated_id(data, named)):
        return asked.cluster
    name = found[0]
    if asked.independent or asked.errors == "classic" or name not in data.columns:
        cautions.append(
            f"Values of '{name}' repeat, but the rows are taken as independent. If those of one "
            f"'{name}' are alike, the intervals are too narrow: choose that column as the cluster."
        )
        return None
    cautions.append(f"Values of '{name}' repeat, so the errors allow for clusters of its rows.")
    return name


def _cluster_codes(found: Levels) -> Integers:
    if len(found.labels) < 2:
        raise InputError(f"'{found.name}' has one value, and errors need at least two clusters.")
    return found.codes


def _complete_rows(
    columns: list[tuple[str | None, Column | None]], rows: int
) -> tuple[NDArray[np.bool_], dict[str, int]]:
    is_used, missing = np.ones(rows, dtype=bool), {}
    for name, column in columns:
        if name is not None and column is not None:
            is_blank = column.codes < 0 if isinstance(column, Levels) else np.isnan(column)
            if count := int(np.count_nonzero(is_blank)):
                is_used &= ~is_blank
                missing[name] = count
    if not is_used.any():
        worst = sorted(missing, key=missing.__getitem__, reverse=True)
        advice = f" The most blanks are in {listed(worst, 3)}." if worst else ""
        raise InputError(f"No row has a value in every column of the model.{advice}")
    return is_used, missing


def _on_rows(column: Any, used: Any) -> Any:
    """Without the levels that only other rows have."""
    if isinstance(used, slice):
        return column
    if not isinstance(column, Levels):
        return column[used]
    codes = column.codes[used]
    occurs = np.bincount(codes, minlength=len(column.labels)) > 0
    labels = [label for label, kept in zip(column.labels, occurs, strict=True) if kept]
    return replace(column, codes=(np.cumsum(occurs, dtype=np.int32) - 1)[codes], labels=labels)


def _actual(target: Column, asked: Specification) -> tuple[Floats, Level | None]:
    if not (len(target.labels) > 1 if isinstance(target, Levels) else varies(target)):
        raise InputError(
            f"'{asked.target}' is constant: it does not vary in the complete rows, so there is "
            "nothing to explain."
        )
    if not isinstance(target, Levels):
        return target, None
    if len(target.labels) > 2 and asked.positive is None:
        raise InputError(
            f"'{asked.target}' has {len(target.labels):,} different values, and a logistic model "
            "needs two. Name the positive one, to set it against all the others."
        )
    code = positive_code(target, asked.positive)
    return (target.codes == code).astype(np.float64), target.labels[code]


def _settle_family(
    family: FamilyName | None, actual: Floats, asked: Specification
) -> tuple[FamilyName, str]:
    reason = "it has two classes" if family == "logistic" and asked.family is None else ""
    if family is None:
        guess = likely_counts(asked.target, actual)
        family, reason = "count" if guess.value else "linear", guess.reason
    if family == "count" and (lowest := actual.min()) < 0:
        raise InputError(
            f"A count cannot be negative, and '{asked.target}' holds {lowest:g}. If that is a code "
            "for a missing value, make it a blank. Otherwise use a linear model."
        )
    if asked.log_target and (lowest := actual.min()) <= 0:
        raise InputError(
            f"Only numbers above 0 have a log, and '{asked.target}' holds {lowest:g}. A model of "
            "counts gives ratios too, and takes zeros."
        )
    return family, reason


def _predictor(
    data: pd.DataFrame, name: str, column: Column, asked: Specification
) -> tuple[Predictor, NDArray[Any]]:
    if (name, name) in asked.interactions and (isinstance(column, Levels) or name in asked.splines):
        raise InputError(f"'{name}' cannot interact with itself. Only a plain number has a square.")
    if isinstance(column, Levels):
        is_named = name in asked.reference
        reference = column.code_of(asked.reference[name]) if is_named else 0
        is_zero_one = data[name].dtype.kind in "iuf" and column.labels == [0, 1] and not is_named
        return Category(name, tuple(column.labels), reference, is_zero_one), column.codes
    if name in asked.splines:
        return Spline(name, spline_knots(name, column)), column
    # An infinite scale makes a column of zeros from one that differs only by rounding.
    scale = float(np.ptp(column)) / 2 if varies(column) else np.inf
    return Number(name, float(column.mean()), scale), column


def spline_knots(name: str, values: Floats) -> tuple[float, ...]:
    knots = np.quantile(values, _KNOT_SHARES)
    if not np.diff(knots).all():  # many rows share a value
        distinct = np.unique(values)
        knots = np.quantile(distinct, _KNOT_SHARES) if len(distinct) > len(knots) else distinct
    if len(knots) < 3:
        raise InputError(f"'{name}' has fewer than three different values, too few for a curve.")
    return tuple(knots.tolist())


def _check_size(design: Design, rows: int) -> None:
    width, widest = design.width, max(design.spans().items(), key=lambda each: len(each[1]))
    advice = "Use fewer terms."
    if len(widest[1]) > width / 2 > 2:
        advice = f"'{':'.join(widest[0])}' alone has {len(widest[1]):,}: merge levels, or drop it."
    if width >= rows:
        raise InputError(
            f"The model has {width:,} coefficients, and needs more rows than terms, but only "
            f"{rows:,} rows are complete. {advice}"
        )
    if width > MOST_COEFFICIENTS:
        raise InputError(
            f"The limit is {MOST_COEFFICIENTS:,} coefficients, and this needs {width:,}. {advice}"
        )
