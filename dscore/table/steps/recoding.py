"""Changing a column's values: missing codes, merged levels and the order of levels."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from dscore.core.errors import InputError
from dscore.table import columns as table_columns
from dscore.table.columns import Level, Levels, level_scores
from dscore.table.inference.marks import carry_marks, is_plain, marks_of, with_column
from dscore.table.inference.profile import profile_column
from dscore.table.reading.column import numbers_if_all_are
from dscore.table.steps.checks import checked_columns
from dscore.table.steps.converting import change_kind


def set_missing(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    columns: Sequence[str],
    codes: Sequence[Level],
) -> pd.DataFrame:
    """Make blank the values that stand for a missing answer, such as -99 or "refused".

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Text then becomes
        numbers only if it did there.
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
    texts = [str(code).strip() for code in codes]
    changed = data.copy(deep=False)
    for name in checked_columns(data, "columns", columns):
        changed[name] = _without_codes(data[name], texts)
        if learn_from is None:
            numbers = _remaining_numbers(data[name], changed[name])
            changed[name] = changed[name] if numbers is None else numbers
            continue
        first = _without_codes(table_columns.column(learn_from, name), texts).to_frame()
        if _remaining_numbers(learn_from[name], first[name]) is not None:
            changed[name] = change_kind(changed, first, column=name, kind="number")[name]
    return carry_marks(data, changed)


def order_levels(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    column: str,
    order: Sequence[Level],
) -> pd.DataFrame:
    """Set the order of a column's levels, which tables, figures and differences follow.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. The levels named
        need then occur only there.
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
    known = table_columns.levels(data if learn_from is None else learn_from, column)
    codes = [*_codes_of(known, "order", order), *range(len(known.labels))]
    return _relabelled(data, learn_from, column, str, [known.labels[code] for code in codes])


def merge_levels(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    column: str,
    levels: Sequence[Level],
    into: str,
) -> pd.DataFrame:
    """Merge several levels of a column into one, or rename a single level.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. The levels named
        need then occur only there.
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
    known = table_columns.levels(data if learn_from is None else learn_from, column)
    merged = {str(known.labels[code]) for code in _codes_of(known, "levels", levels)}
    if not isinstance(into, str) or not into.strip():
        raise InputError("Give the merged level a name.")

    def rename(label: Level) -> str:
        return into if str(label) in merged else str(label)

    return _relabelled(data, learn_from, column, rename, known.labels)


def merge_spellings(
    data: pd.DataFrame, learn_from: pd.DataFrame | None = None, *, column: str
) -> pd.DataFrame:
    """Merge levels that differ only in letter case or spaces, under their commonest spelling.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Its spellings are
        then used.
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
    known = table_columns.levels(data if learn_from is None else learn_from, column)
    counts = np.bincount(known.codes + 1, minlength=len(known.labels) + 1)[1:]
    commonest: dict[str, Level] = {}
    for code in np.argsort(-counts, kind="stable"):
        commonest.setdefault(spelling_key(known.labels[code]), known.labels[code])

    def respell(label: Level) -> str:
        return " ".join(str(commonest.get(spelling_key(label), label)).split())

    return _relabelled(data, learn_from, column, respell, known.labels)


def spelling_key(label: Level) -> str:
    """The same for all labels that differ only in letter case or spaces."""
    return "".join(str(label).split()).casefold()


def _codes_of(found: Levels, option: str, wanted: Sequence[Level]) -> list[int]:
    if isinstance(wanted, str) or not len(wanted):
        raise InputError(f"Choose at least one level: {option} must be a list.")
    exact = {str(label): code for code, label in enumerate(found.labels)}
    return [exact[str(level)] if str(level) in exact else found.code_of(level) for level in wanted]


def _relabelled(
    data: pd.DataFrame,
    first: pd.DataFrame | None,
    name: str,
    rename: Callable[[Level], str],
    order: list[Level],
) -> pd.DataFrame:
    """Levels are always text, which is all that Parquet keeps. A scale stays a scale."""
    found, known = table_columns.levels(data, name), data if first is None else first
    names = pd.Index(list(map(rename, found.labels)), dtype="str")
    categories = pd.Index(list(dict.fromkeys([*map(rename, order), *names])), dtype="str")
    recode = np.append(categories.get_indexer(names), -1)
    scores = level_scores(known, name) if profile_column(known, name).kind == "ordered" else None
    values = pd.Categorical.from_codes(recode[found.codes], categories, ordered=bool(scores))
    renamed = {rename(label): score for label, score in (scores or {}).items()}
    if len(set(renamed.values())) < len(set((scores or {}).values())):
        renamed = {}  # with steps merged, the rest count from 1 again
    positive = marks_of(known, name).get("positive")
    return with_column(
        data,
        name,
        values,
        kind="ordered" if scores and is_plain(data) else None,
        scores=renamed,
        positive=positive and rename(positive),
    )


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
    if rest.dtype != "category":
        return rest
    # A step of a scale that nobody chose still counts towards the others' scores.
    gone = rest.cat.categories[rest.cat.categories.astype("str").isin(codes)]
    return (
        rest.cat.remove_categories(gone)
        if rest.cat.ordered
        else rest.cat.remove_unused_categories()
    )


def _remaining_numbers(before: "pd.Series[Any]", after: "pd.Series[Any]") -> np.ndarray | None:
    """Text as numbers, if the codes were all that kept it from being so."""
    if before.dtype.kind in "iufMm" or before.count() == after.count():
        return None
    return numbers_if_all_are(pa.array(after.astype("str")).cast(pa.string()))
