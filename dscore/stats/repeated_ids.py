"""Finding out that rows taken as independent belong to the same subjects."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from dscore.table.columns import Level, levels

_SUBJECT_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^(subj(ect)?|participant|patient|person|respondent|user"
    r"|cust(omer)?|client|student|pupil|donor|volunteer|player|individual|animal|mouse|rat|plant)"
    r"[\W_]*(id|no|nr|num|number|code|name)?$)|[a-z]I[dD]$"
)
_ROWS_SEARCHED = 10_000


def is_subject_name(name: object) -> bool:
    return bool(_SUBJECT_NAME.search(str(name)))


def repeated_id(
    data: pd.DataFrame, used: Sequence[str], chosen: Mapping[str, Sequence[Level]] | None = None
) -> tuple[str, Level] | None:
    """A column named like an ID that repeats, and one of its repeated values.

    Only rows with a value in every `used` column count, and only the `chosen` levels of a column.
    """
    names = [name for name in data.columns.tolist() if name not in used and is_subject_name(name)]
    if not names or not data.columns.is_unique:
        return None
    searched: slice | np.ndarray = slice(None)
    if len(data) > 2 * _ROWS_SEARCHED:
        # Repeats that are common enough to matter turn up among random rows, as birthdays do.
        later = np.random.default_rng(0).choice(len(data) - _ROWS_SEARCHED, _ROWS_SEARCHED, False)
        searched = np.append(np.arange(_ROWS_SEARCHED), _ROWS_SEARCHED + later)
    for name in names:
        if data[name].iloc[searched].is_unique:
            continue
        rows = data[[*dict.fromkeys(used), name]].iloc[searched]
        counted = rows.notna().all(axis=1).to_numpy()
        for by, labels in (chosen or {}).items():
            found = levels(rows, by)
            counted = counted & np.array([x in labels for x in [*found.labels, None]])[found.codes]
        who = levels(rows[counted], name)
        counts = np.bincount(who.codes)
        if len(counts) > 1 and counts.max() > 1:
            return name, who.labels[counts.argmax()]
    return None
