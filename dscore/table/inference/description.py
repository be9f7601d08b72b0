"""The whole description of a column, as the Columns editor and the library show it."""

from typing import Any

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.reuse import reuse
from dscore.table.columns import Level, level_scores, levels, positive_code, raw_numbers
from dscore.table.inference.kinds import MANY
from dscore.table.inference.marks import marks_of
from dscore.table.inference.missing_codes import likely_missing_codes, non_answers
from dscore.table.inference.profile import ColumnProfile, profile
from dscore.table.inference.roles import likely_target


def describe_columns(data: pd.DataFrame) -> pd.DataFrame:
    """What is each column taken to be? Every analysis goes by this description.

    What a file or a step has stated stands. The rest is guessed from names and values.

    Parameters
    ----------
    data : DataFrame
        The table.

    Returns
    -------
    DataFrame
        Indexed by column: its `kind` with the `reason` for it and whether that guess is `clear`;
        its `label`, `unit` and `role`; its `levels` in order, if it has up to 200, with their
        `scores` if it is ordered; the `positive` one of two levels; and its likely `missing_codes`.
        The role "target" is given only if it is stated or is a clear guess.

    Examples
    --------
    >>> import dscore
    >>> found = dscore.describe_columns(dscore.load_sample("churn"))
    >>> found.loc["churned", ["kind", "role", "positive"]].tolist()
    ['yes_no', 'target', 'yes']
    """
    if not isinstance(data, pd.DataFrame):
        raise InputError(f"The data must be a pandas DataFrame, not {type(data).__name__}.")
    profiles = reuse(profile, data)
    rows = {name: _description(data, found) for name, found in profiles.items()}
    target = likely_target(profiles)
    if target and target.is_clear and not marks_of(data, target.value).get("role"):
        rows[target.value]["role"] = "target"
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="column"), dtype=object)


def _description(data: pd.DataFrame, found: ColumnProfile) -> dict[str, Any]:
    name, guess = found.name, found.kind_guess
    labels: list[Level] = []
    positive, scores = None, None
    codes: list[Any] = list(marks_of(data, name).get("missing_codes") or [])
    if found.kind in ("category", "ordered", "yes_no") and 0 < found.distinct <= MANY:
        own = levels(data, name)
        labels = own.labels
        positive = labels[positive_code(own, None)] if len(labels) == 2 or own.positive else None
        scores = level_scores(data, name, labels) if found.kind == "ordered" else None
        codes += non_answers(list(map(str, labels)))
    elif found.kind == "number" and data[name].dtype.kind in "iuf":
        values = raw_numbers(data, name)
        codes += likely_missing_codes(np.sort(values[np.isfinite(values)]))
    return {
        "kind": found.kind,
        "label": found.label,
        "unit": found.unit,
        "role": found.role,
        "levels": labels,
        "scores": list((scores or {}).values()),
        "positive": positive,
        "missing_codes": list(dict.fromkeys(codes)),
        "reason": guess.reason,
        "clear": guess.is_clear,
    }
