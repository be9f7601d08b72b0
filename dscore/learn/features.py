"""Which columns a model learns from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from pandas.api import types

from dscore.core.errors import InputError
from dscore.core.reuse import reuse
from dscore.table.columns import column, listed
from dscore.table.inference.kinds import is_id_name
from dscore.table.inference.marks import is_plain, marked_columns, marks_of
from dscore.table.inference.profile import ColumnProfile, may_name_subjects, profile, profile_column
from dscore.table.inference.vocabulary import CODE_NAME


def choose_features(
    data: pd.DataFrame,
    target: str,
    features: Sequence[str] | None,
    reserved: Collection[str | None] = (),
) -> list[str]:
    """`features` once checked, or else every usable column but the target and the `reserved`."""
    if features is None:
        return _default_features(data, {target, *reserved})
    if isinstance(features, str):
        raise InputError(f"features must be a list of columns, not the text {features!r}.")
    for name in features:
        column(data, name)
    if target in features:
        raise InputError(f"'{target}' is the target, so it cannot also be a feature.")
    if not len(features):
        raise InputError("Choose at least one feature.")
    return list(dict.fromkeys(features))


def tree_features(
    data: pd.DataFrame,
    target: str,
    features: Sequence[str] | None,
    reserved: Collection[str | None] = (),
) -> list[str]:
    """As `choose_features`, but free text is refused. Format 1 allowed it, and still does."""
    names = choose_features(data, target, features, reserved)
    for name in () if features is None or is_plain(data) else names:
        if data[name].dtype.kind == "O" and profile_column(data, name).kind == "text":
            raise InputError(
                f"'{name}' is free text, which a model would only learn by heart. To see which "
                "words matter, use Terms on the Feature Selection page (rank_terms). If its values "
                "are levels, change its kind to category."
            )
    return names


def usable_features(
    profiles: Mapping[str, ColumnProfile], reserved: Collection[str | None] = ()
) -> list[str]:
    """IDs, free text and constants teach a model nothing that holds for new rows."""
    return [
        name
        for name, found in profiles.items()
        if name not in reserved
        and found.kind not in ("id", "text")
        and found.distinct + (found.missing > 0) >= 2
    ]


def counter_cautions(data: pd.DataFrame, used: Collection[str]) -> tuple[str, ...]:
    """Names the columns that were taken for IDs only because they count the rows."""
    counters = [
        name
        for name in data.columns
        if name not in used
        and types.is_integer_dtype(data[name])
        and not is_id_name(str(name))
        and profile_column(data, name).kind == "id"
    ]
    if not counters:
        return ()
    return (f"Left out as row numbers: {listed(counters, 4)}. To use one, name it in features.",)


def holds_codes(data: pd.DataFrame, name: str) -> bool:
    """Whether a column's numbers stand for levels. Its name or marks spare most their profile."""
    may = marks_of(data, name).get("kind") or CODE_NAME.search(str(name)) or may_name_subjects(name)
    return bool(may) and profile_column(data, name).holds_codes


def holds_times(values: "pd.Series[Any]") -> bool:
    """Dates, periods or durations, however they are stored."""
    if values.dtype == object:
        return types.infer_dtype(values) in ("date", "datetime")
    return values.dtype.kind in "mM" or isinstance(values.dtype, pd.PeriodDtype)


def _default_features(data: pd.DataFrame, reserved: Collection[str | None]) -> list[str]:
    marked = marked_columns(data)
    # Times that all differ are profiled as IDs or text, but have an order to learn from.
    profiles = {
        name: replace(found, kind="date")
        if found.kind in ("id", "text") and name not in marked and holds_times(data[name])
        else found
        for name, found in reuse(profile, data).items()
    }
    # A lone column counting 1, 2, 3 looks like an ID, but is then surely meant as the feature.
    chosen = usable_features(profiles, reserved) or [
        name for name in profiles if name not in reserved and types.is_numeric_dtype(data[name])
    ]
    if not chosen:
        raise InputError(
            "No column can serve as a feature: IDs, free text and constant columns are left out. "
            "Add a column of numbers or categories, or choose the features yourself."
        )
    return chosen


def id_cautions(ids: Sequence[str]) -> tuple[str, ...]:
    if not ids:
        return ()
    verb = "looks like an ID, which says" if len(ids) == 1 else "look like IDs, which say"
    return (f"{listed(list(ids), 4)} {verb} nothing about new rows. Leave IDs out of any model.",)
