"""What column names tell about conditions and replicates. These only suggest defaults."""

import re
from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from dscore.table.kinds import profile_column

_REPLICATE = r"(?:well|rep(?:licate|eat)?|trial|run|read(?:ing)?)"
_REPLICATE_NAME = re.compile(rf"(?i)(?:^|[\W_]){_REPLICATE}(?:[\W_]*(?:id|no|nr|number))?\.?$")
_REPLICATE_ENDINGS = [
    re.compile(r" \(\d+\)$"),
    re.compile(rf"(?i)(?:[\W_]+|(?<=\d))(?:{_REPLICATE}|[wr])[\W_]*[\da-z]\d?$"),
    re.compile(r"(?i)[\W_]+(?:\d+|[a-z])$|(?<=\d)[a-z]$"),
]


def measurements(data: pd.DataFrame, keys: Sequence[str] = ()) -> list[str]:
    """The columns that it makes sense to average."""
    candidates = [name for name in data.columns if name not in keys]
    return [
        name
        for name in candidates
        if profile_column(data, name).kind == "number" and not numbers_replicates(str(name))
    ]


def numbers_replicates(name: str) -> bool:
    """Whether a column's name is one such as "well" or "replicate no"."""
    return bool(_REPLICATE_NAME.search(name))


def replicate_labels(names: Sequence[str]) -> list[str] | None:
    """What names such as "day 1 well 2" and "d1_b" say without their replicate, if any."""
    for ending in _REPLICATE_ENDINGS:
        labels = [ending.sub("", name) for name in names]
        if all(labels) and 1 < len(set(labels)) <= len(names) / 2:
            return labels
    return None


def series_of_columns(names: Sequence[str]) -> tuple[list[str], str]:
    """The most names that differ only in their numbers, such as "day 1" and "day 7", and "day"."""
    families = defaultdict(list)
    for name, label in zip(names, replicate_labels(names) or names, strict=True):
        families[re.sub(r"\d+", "0", label)].append(name)
    shape = max(families, key=lambda shape: len(families[shape]), default="")
    if len(families[shape]) < 2:
        return [], ""
    return families[shape], shape.split("0")[0].strip(" _-.")
