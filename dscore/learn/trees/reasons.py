"""What a list of scored rows needs to be acted on: whose row each is, and why it scores so."""

from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Integers
from dscore.core.options import check_whole
from dscore.learn.trees.encoding import feature_values
from dscore.learn.trees.holdout import HoldoutFit
from dscore.learn.trees.models import Model
from dscore.table.columns import Level
from dscore.table.inference.profile import profile

_REASONS = 3


def reasons_table(model: Model, rows: pd.DataFrame, positive: Level | None) -> pd.DataFrame:
    """The three largest contributions of each row in words, such as "age is 71 (+12 points)"."""
    found = model.contributions(rows, positive=positive).table.to_numpy()
    cells = shown_values(model, rows).to_numpy(dtype=object)

    def reason(row: int, feature: int) -> str | None:
        amount = found[row, feature]
        size = f"{100 * amount:+.1f} points" if model.classes else f"{_rounded(amount):+,.12g}"
        said = f"{model.features[feature]} is {value_in_words(cells[row, feature])} ({size})"
        return said if abs(amount) >= (0.0005 if model.classes else 1e-300) else None

    largest = np.argsort(-np.abs(found), axis=1, kind="stable")[:, :_REASONS]
    words = [[reason(row, feature) for feature in own] for row, own in enumerate(largest)]
    names = [f"reason {place + 1}" for place in range(largest.shape[1])]
    return pd.DataFrame(words, columns=names, dtype="str")


def held_out_reasons(
    holdout: HoldoutFit, data: pd.DataFrame, rows: Integers, positive: Level | None
) -> pd.DataFrame:
    """For test rows. Under k-fold, each is explained by the model that scored it."""
    parts = []
    for fit in holdout.fits:
        places = np.flatnonzero(np.isin(rows, fit.test))
        if len(places):
            model = holdout.model_of(int(rows[places[0]]))
            parts.append(reasons_table(model, data.take(rows[places]), positive).set_axis(places))
    return pd.concat(parts).sort_index()


def check_reasons(reasons: int) -> None:
    check_whole("reasons", reasons, 0)


def scored_list(
    table: pd.DataFrame, rows: Integers, front: dict[str, Any], reasons: pd.DataFrame | None
) -> pd.DataFrame:
    """These `rows` of `table`, after the columns in `front` and the reasons of the first rows.

    A table with no ID also gets each row's number, from 1. It comes from the index, which a filter
    leaves alone, so it is the row's place in the file. No column of `table` is replaced.
    """
    added, listed, identifier = dict(front), table.take(rows), _id_column(table)
    if identifier is None:
        is_numbered = table.index.dtype.kind == "i" and table.index.is_unique
        added["row"] = (table.index.to_numpy()[rows] if is_numbered else rows) + 1
    if reasons is not None:
        if identifier is not None and identifier not in added:  # keep it in sight
            added[identifier] = listed.pop(identifier).array
        added |= {str(name): own.array for name, own in reasons.reindex(range(len(rows))).items()}
    for place, (name, values) in enumerate(added.items()):
        while name in listed.columns:
            name = f"new_{name}"
        listed.insert(place, name, values)
    return listed


def _id_column(table: pd.DataFrame) -> str | None:
    profiles = profile(table) if table.columns.is_unique else {}
    ids = (name for name, found in profiles.items() if found.kind == "id" and table[name].is_unique)
    return next(ids, None)


def shown_values(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    """The rows' features, with each duration as a number in the unit that the model uses."""
    shown = rows[model.features].copy()
    for feature in model.encoding:
        if shown[feature.name].dtype.kind == "m":
            shown[feature.name] = feature_values(rows, [feature])[:, 0]
    return shown


def value_in_words(value: Any) -> str:
    if pd.isna(value) is True:
        return "blank"
    if isinstance(value, float):
        return f"{value:,.0f}" if 1e6 <= abs(value) < 1e15 else f"{value:.6g}"
    return str(value).removesuffix(" 00:00:00")


def _rounded(amount: float) -> float:
    return float(f"{amount:.3g}")
