"""One correction, applied to a column or kept as a new one."""

from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.core.options import check_choice, check_number, check_whole
from dscore.core.results import result_class
from dscore.stats.distributions import corrections
from dscore.stats.distributions.corrections import BY_RANK, DEFAULT_BINS, MOST_BINS, NAMES, Method
from dscore.stats.distributions.power_transforms import Power
from dscore.stats.distributions.residuals import sorted_values
from dscore.stats.unweighted import unweighted
from dscore.table.columns import numbers
from dscore.table.inference.marks import with_column


@result_class
class Transformed:
    """The result of `transform`.

    Attributes
    ----------
    value, method : str
        As given.
    values : Series
        The corrected values, with the table's own index.
    power : float or None
        The fitted power of Box-Cox and Yeo-Johnson.
    unit : float
        What their argument was divided by, where the plain formula would lose digits; usually 1.
    n_used, n_excluded : int
        The rows used, and those left out.
    cautions : tuple of str
        What to bear in mind.
    """

    value: str
    method: Method
    values: "pd.Series[float]" = field(repr=False)
    power: float | None
    unit: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
def transform(
    data: pd.DataFrame,
    *,
    value: str,
    method: Method = "log",
    by: str | None = None,
    bins: int = DEFAULT_BINS,
) -> Transformed:
    """The column on another scale. `compare_corrections` says which scale to choose.

    Order is kept, but for the reciprocal, which reverses it. Blanks stay blank; a method that
    would blank any other row is refused.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of numbers.
    method : str
        "log", "log1p", "sqrt", "anscombe", "reciprocal", "box_cox", "yeo_johnson", "rank_normal"
        or "histogram".
    by : str, optional
        A column of groups. A power is then fitted to the residuals from their means.
    bins : int
        The number of bins in histogram normalisation.

    Returns
    -------
    Transformed
        With the corrected `values`, and any fitted `power`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> dscore.transform(iris, value="sepal_length").values.head(3).round(2).tolist()
    [1.63, 1.59, 1.55]
    """
    values, fitted = _corrected(data, value, method, by, bins, None)
    used = int(np.count_nonzero(~np.isnan(values)))
    return Transformed(
        value,
        method,
        pd.Series(values, data.index, name=f"{method}_{value}", copy=False),
        fitted.power if fitted else None,
        fitted.unit if fitted else 1.0,
        used,
        len(values) - used,
        side_effects(method),
    )


def keep_correction(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    value: str,
    method: Method,
    name: str,
    bins: int = DEFAULT_BINS,
    power: float | None = None,
    unit: float = 1.0,
    by: str | None = None,
) -> pd.DataFrame:
    """The table with the corrected values of `transform` as a new column. Blanks stay blank.

    Parameters
    ----------
    data : DataFrame
        The table.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Its ranks or
        fitted power then apply, and a value that the method cannot take is blank.
    value : str
        The column of numbers.
    method : str
        The correction, named as in `transform`.
    name : str
        The new column's name.
    bins : int
        The number of bins in histogram normalisation.
    power, unit : float, optional
        For Box-Cox and Yeo-Johnson, which otherwise fit their own. They are those of an earlier
        fit.
    by : str, optional
        A column of groups. A power is then fitted to the residuals from their means.

    Returns
    -------
    DataFrame
        A new table, with `name` as its last column.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> kept = dscore.keep_correction(iris, value="sepal_length", method="sqrt", name="root")
    >>> kept["root"].head(3).round(2).tolist()
    [2.26, 2.21, 2.17]
    """
    given = None
    if power is not None:
        if method not in ("box_cox", "yeo_johnson"):
            raise InputError("Only Box-Cox and Yeo-Johnson take a power.")
        check_number("power", power)
        check_number("unit", unit, 0)
        given = Power(power, unit)
    first = data if learn_from is None else learn_from
    values, fitted = _corrected(first, value, method, by, bins, given)
    if learn_from is not None:
        values = _corrected_like(numbers(data, value), numbers(first, value), method, bins, fitted)
    if not name.strip() or name in data.columns:
        raise InputError(f"The corrected column needs a name of its own, not '{name}'.")
    check_limit("columns", data.shape[1] + 1)
    return with_column(data, name, values, kind="number", logged=method == "log")


def side_effects(method: Method | None) -> tuple[str, ...]:
    if method == "reciprocal":
        return (
            "The reciprocal reverses the order, so read later differences the other way round.",
        )
    if method in BY_RANK:
        return ("This keeps only the order of the values. Report sizes from the original column.",)
    return ()


def _corrected(
    data: pd.DataFrame, value: str, method: Method, by: str | None, bins: int, power: Power | None
) -> tuple[Floats, Power | None]:
    check_choice("method", method, Method)
    check_whole("bins", bins, 2, MOST_BINS)
    values = numbers(data, value)
    if np.isnan(values).all():
        raise InputError(f"'{value}' has no values to correct.")
    if reason := corrections.obstacle(method, values):
        raise InputError(f"'{value}' cannot be corrected this way. {reason}")
    if power is None and method in ("box_cox", "yeo_johnson"):
        power = corrections.fit_power(method, sorted_values(data, value, by, 3))
    with np.errstate(over="ignore", divide="ignore"):
        corrected = corrections.correct(method, values, power, bins)
    if np.isinf(corrected).any():
        raise InputError(f"{NAMES[method]} with this power overflows on '{value}'. Fit it afresh.")
    return corrected, power


def _corrected_like(
    values: Floats, first: Floats, method: Method, bins: int, power: Power | None
) -> Floats:
    """New values on the scale that was fitted to `first`. Each depends on no other new value."""
    if method in BY_RANK:
        ordered = np.sort(first[~np.isnan(first)])
        scores = corrections.correct(method, ordered, None, bins)
        # Between two known values a score is interpolated, and a bin is that of the lower.
        if method == "histogram":
            corrected = scores[np.maximum(np.searchsorted(ordered, values, "right") - 1, 0)]
        else:
            corrected = np.interp(values, ordered, scores)
        return np.where(np.isnan(values), np.nan, corrected)
    outside = {
        "box_cox": values <= 0,
        "anscombe": values < 0,
        "reciprocal": values * np.nanmax(first) < 0,
    }.get(method, False)
    with np.errstate(all="ignore"):
        corrected = corrections.correct(method, np.where(outside, np.nan, values), power, bins)
    return np.where(np.isfinite(corrected), corrected, np.nan)
