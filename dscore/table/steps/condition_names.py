"""What column names tell about conditions and replicates. These only suggest defaults."""

import re
from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from dscore.table.kinds import profile, profile_column

_REPLICATE = r"(?:well|rep(?:licate|eat)?|trial|run|read(?:ing)?)"
_REPLICATE_NAME = re.compile(rf"(?i)(?:^|[\W_]){_REPLICATE}(?:[\W_]*(?:id|no|nr|number))?\.?$")
_SUBJECT_NAME = re.compile(
    r"(?i)^(mouse|rat|animal|plant|subject|patient|participant|person|sample|donor|id)"
    r"[\W_]*(id|no|nr|number)?\.?$"
)
_OCCASION_NAME = re.compile(r"(?i)^(day|week|visit|session|time[\W_]?point|dose|group|treatment)$")
_MOST_KEYS = 6
_REPLICATE_ENDINGS = [
    re.compile(r" \(\d+\)$"),
    re.compile(rf"(?i)(?:[\W_]+|(?<=\d))(?:{_REPLICATE}|[wr])[\W_]*[\da-z]\d?$"),
    re.compile(r"(?i)[\W_]+(?:\d+|[a-z])$|(?<=\d)[a-z]$"),
]


def measurements(data: pd.DataFrame, keys: Sequence[str] = ()) -> list[str]:
    """The columns that it makes sense to average."""
    labels = (_REPLICATE_NAME, _SUBJECT_NAME, _OCCASION_NAME)
    return [
        name
        for name in data.columns
        if name not in keys
        and not any(pattern.search(str(name)) for pattern in labels)
        and profile_column(data, name).kind == "number"
    ]


def likely_keys(data: pd.DataFrame) -> list[str]:
    """The columns that probably tell one subject and condition from another."""
    subjects = [name for name in data.columns if _SUBJECT_NAME.search(name)]
    keys = []
    for name, column in profile(data).items():
        is_label = column.kind in ("category", "id") or name in subjects
        # Wide to long adds "row", which is the subject only if nothing else is.
        counts_replicates = _REPLICATE_NAME.search(name) or (name == "row" and subjects)
        if (is_label or _OCCASION_NAME.search(name)) and not counts_replicates:
            keys.append(name)
    return [name for name in keys[:_MOST_KEYS] if not data[name].is_unique]


def replicate_labels(names: Sequence[str]) -> list[str] | None:
    """Each name without its replicate, as "day 1" for "day 1 well 2". None if they name none."""
    for ending in _REPLICATE_ENDINGS:
        labels = [ending.sub("", name) for name in names]
        if all(labels) and 1 < len(set(labels)) <= len(names) / 2:
            return labels
    return None


def series_of_columns(names: Sequence[str]) -> tuple[list[str], str]:
    """The largest set of names that differ only in their numbers, and the word that they share.

    For "day 1", "day 7" and "weight", that is (["day 1", "day 7"], "day").
    """
    families = defaultdict(list)
    for name, label in zip(names, replicate_labels(names) or names, strict=True):
        families[re.sub(r"\d+", "0", label)].append(name)
    shape = max(families, key=lambda shape: len(families[shape]), default="")
    if len(families[shape]) < 2:
        return [], ""
    return families[shape], shape.split("0")[0].strip(" _-.")
