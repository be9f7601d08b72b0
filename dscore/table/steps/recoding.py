"""Changing a column's values: missing codes, merged levels and the order of levels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from dscore.core.errors import InputError
from dscore.table import columns as table_columns
from dscore.table.columns import Level, Levels
from dscore.table.kinds import carry_marks, with_column
from dscore.table.reading.column import numbers_if_all_are
from dscore.table.steps.checks import checked_columns


def set_missing(
    data: pd.DataFrame, *, columns: Sequence[str], codes: Sequence[Level]
) -> pd.DataFrame:
    """Make blank the values that stand for a missing answer, such as -99 or "refused".

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The columns to look in.
    codes : list of str or number
        The values that mean missing. Text must match exactly, and dates are written 1900-01-01.

    Returns
    -------
    DataFrame
        The table without those values. Text in which only numbers remain becomes numbers.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> survey = pd.DataFrame({"age": [34, -99, 51]})
    >>> dscore.set_missing(survey, columns=["age"], codes=[-99])["age"].tolist()
    [34.0, nan, 51.0]
    """
    if isinstance(codes, str) or not len(codes):
        raise InputError("Name at least one value that means missing: codes must be a list.")
    changed = data.copy(deep=False)
    for name in checked_columns(data, "columns", columns):
        changed[name] = _without_codes(data[name], [str(code).strip() for code in codes])
    return carry_marks(data, changed)


def order_levels(data: pd.DataFrame, *, column: str, order: Sequence[Level]) -> pd.DataFrame:
    """Set the order of a column's levels, which tables, figures and differences follow.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    column : str
        The column to order.
    order : list of str or number
        The levels to put first. The others follow in their present order.

    Returns
    -------
    DataFrame
        The table with `column` as a category whose levels are text. Blanks stay blank.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> iris = dscore.order_levels(iris, column="species", order=["virginica"])
    >>> list(iris["species"].cat.categories)
    ['virginica', 'setosa', 'versicolor']
    """
    found = table_columns.levels(data, column)
    first = _codes_of(found, "order", order)
    names = [str(found.labels[code]) for code in dict.fromkeys([*first, *range(len(found.labels))])]
    return _relabelled(data, found, [str(label) for label in found.labels], names)


def merge_levels(
    data: pd.DataFrame, *, column: str, levels: Sequence[Level], into: str
) -> pd.DataFrame:
    """Merge several levels of a column into one, or rename a single level.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    column : str
        The column that has the levels.
    levels : list of str or number
        The levels to merge.
    into : str
        The merged level's name, which may be that of an existing level.

    Returns
    -------
    DataFrame
        The table with `column` as a category whose levels are text. Blanks stay blank.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> others = ["versicolor", "virginica"]
    >>> iris = dscore.merge_levels(iris, column="species", levels=others, into="other")
    >>> iris["species"].value_counts().to_dict()
    {'other': 100, 'setosa': 50}
    """
    found = table_columns.levels(data, column)
    merged = set(_codes_of(found, "levels", levels))
    if not isinstance(into, str) or not into.strip():
        raise InputError("Give the merged level a name.")
    names = [into if code in merged else str(label) for code, label in enumerate(found.labels)]
    return _relabelled(data, found, names, names)


def merge_spellings(data: pd.DataFrame, *, column: str) -> pd.DataFrame:
    """Merge levels that differ only in letter case or spaces, under their commonest spelling.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    column : str
        The column that has the levels.

    Returns
    -------
    DataFrame
        The table with `column` as a category whose levels are text. Blanks stay blank.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> people = pd.DataFrame({"city": ["New York", "newyork", "New York", "Oslo"]})
    >>> dscore.merge_spellings(people, column="city")["city"].tolist()
    ['New York', 'New York', 'New York', 'Oslo']
    """
    found = table_columns.levels(data, column)
    counts = np.bincount(found.codes + 1, minlength=len(found.labels) + 1)[1:]
    spellings = [" ".join(str(label).split()) for label in found.labels]
    keys = [spelling_key(label) for label in found.labels]
    # From the rarest to the commonest, so that the commonest is written last and stays.
    commonest = {keys[code]: spellings[code] for code in np.argsort(-counts, kind="stable")[::-1]}
    names = [commonest[key] for key in keys]
    return _relabelled(data, found, names, names)


def spelling_key(label: Level) -> str:
    """The same for all labels that differ only in letter case or spaces."""
    return "".join(str(label).split()).casefold()


def _codes_of(found: Levels, option: str, wanted: Sequence[Level]) -> list[int]:
    if isinstance(wanted, str) or not len(wanted):
        raise InputError(f"Choose at least one level: {option} must be a list.")
    exact = {str(label): code for code, label in enumerate(found.labels)}
    return [exact[str(level)] if str(level) in exact else found.code_of(level) for level in wanted]


def _relabelled(
    data: pd.DataFrame, found: Levels, names: list[str], order: list[str]
) -> pd.DataFrame:
    """Level i becomes `names[i]`. Levels are always text, which is all that Parquet keeps."""
    categories = pd.Index(list(dict.fromkeys(order)), dtype="str")
    recode = np.append(categories.get_indexer(pd.Index(names, dtype="str")), -1)
    return with_column(data, found.name, pd.Categorical.from_codes(recode[found.codes], categories))


def _without_codes(values: "pd.Series[Any]", codes: list[str]) -> Any:
    if types.is_numeric_dtype(values) and not types.is_bool_dtype(values):
        return values.mask(values.isin(pd.to_numeric(pd.Series(codes), errors="coerce").dropna()))
    if types.is_datetime64_any_dtype(values):
        dates = pd.to_datetime(pd.Series(codes), errors="coerce", format="ISO8601", utc=True)
        return values.mask(values.dt.tz_localize(None).isin(dates.dt.tz_localize(None).dropna()))
    is_code = values.astype("str").isin(codes)
    if not is_code.any():
        return values
    rest = values.astype("boolean") if values.dtype == bool else values
    rest = rest.mask(is_code)
    numbers = numbers_if_all_are(pa.array(rest.astype("str")).cast(pa.string()))
    if numbers is not None:
        return numbers
    return rest.cat.remove_unused_categories() if rest.dtype == "category" else rest
