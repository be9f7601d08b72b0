"""What column names tell about conditions and replicates. These only suggest defaults."""

import re
from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from dscore.core.reuse import reuse
from dscore.table.inference import vocabulary
from dscore.table.inference.marks import is_plain
from dscore.table.inference.profile import ColumnProfile, profile

_MOST_KEYS = 6


def measurements(data: pd.DataFrame, keys: Sequence[str] = ()) -> list[str]:
    """The columns that it makes sense to average."""
    return [
        name
        for name, found in reuse(profile, data).items()
        if found.kind == "number" or (found.kind == "duration" and not is_plain(data))
        if name not in keys and not _names_condition(found) and found.role != "replicate"
        if not (is_plain(data) and vocabulary.REPLICATE_NAME.search(str(name)))
    ]


def likely_keys(data: pd.DataFrame) -> list[str]:
    """The columns that probably tell one subject and condition from another."""
    profiles = reuse(profile, data)
    has_subjects = any(found.role == "subject" for found in profiles.values())
    keys = [
        name
        for name, found in profiles.items()
        if found.kind in ("category", "ordered", "id") or _names_condition(found)
        # Wide to long adds "row", which is the subject only if nothing else is.
        if found.role != "replicate" and not (name == "row" and has_subjects)
    ]
    return [name for name in keys[:_MOST_KEYS] if not data[name].is_unique]


def replicate_labels(names: Sequence[str]) -> list[str] | None:
    """Each name without its replicate, as "day 1" for "day 1 well 2". None if they name none."""
    for ending in (*vocabulary.REPLICATE_ENDINGS, vocabulary.BARE_ENDING):
        labels = [ending.sub("", name) for name in names]
        is_clear = ending is not vocabulary.BARE_ENDING or all(
            map(vocabulary.TIMED_LABEL.search, labels)
        )
        if is_clear and all(labels) and 1 < len(set(labels)) <= len(names) / 2:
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


def _names_condition(found: ColumnProfile) -> bool:
    patterns = vocabulary.SPECIMEN_NAME, vocabulary.CONDITION_NAME, vocabulary.OCCASION_NAME
    named = any(pattern.match(str(found.name)) for pattern in patterns)
    return named or found.role in ("subject", "occasion")
