"""The column to predict: classes or a number, and which column it probably is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dscore.core.arrays import Integers
from dscore.core.errors import InputError
from dscore.core.limits import limit
from dscore.core.options import check_choice
from dscore.stats.groups import varies
from dscore.table.columns import Level, Levels, levels, numbers, positive_code
from dscore.table.kinds import ColumnProfile, profile_column

Task = Literal["auto", "classes", "numeric"]

_FEW_CODES = 10
_FEW_CLASSES = 30
_NAMES_CLASSES = re.compile(r"(?i)(^|[\W_])(class|label|category|code|type|species|target|y)$")
_NAMES_TARGET = re.compile(
    r"(?i)(is_|has_)?(target|label|class|outcome|response|churn(ed)?|survived|converted|"
    r"default(ed)?|fraud|spam|diagnosis|attrition|species)"
)


@dataclass(frozen=True)
class Target:
    name: str
    classes: list[Level]  # empty for a numeric target
    values: NDArray[Any]  # for every row: an index into `classes` (blank: -1), or a number (NaN)
    rows: Integers  # positions of the rows that are not blank

    @property
    def is_numeric(self) -> bool:
        return not self.classes

    def positive_code(self, positive: Level | None) -> int:
        """The class of interest: as named, else yes or 1, else the rarest."""
        return positive_code(Levels(self.name, self.values, self.classes), positive)


def read_target(data: pd.DataFrame, name: str, task: Task = "auto") -> Target:
    """The target as classes or as numbers. It must vary."""
    check_choice("task", task, Task)
    if task == "numeric" or (task == "auto" and not holds_classes(data, name)):
        values = numbers(data, name)
        rows = np.flatnonzero(~np.isnan(values))
        if not varies(values[rows]):
            raise InputError(f"'{name}' does not vary, so there is nothing to predict.")
        return Target(name, [], values, rows)
    found = levels(data, name)
    if len(found.labels) < 2:
        raise InputError(f"'{name}' has fewer than two classes, so there is nothing to predict.")
    if len(found.labels) > limit("classes"):
        raise InputError(
            f"'{name}' has {len(found.labels):,} different values, and the limit is "
            f"{limit('classes'):,} classes (DSCORE_MAX_CLASSES). Pick another target, or merge "
            "its rare values."
        )
    return Target(name, found.labels, found.codes, np.flatnonzero(found.codes >= 0))


def holds_classes(data: pd.DataFrame, name: str) -> bool:
    """Anything but numbers does, and so do a few whole-number codes that repeat, such as 0/1."""
    column = profile_column(data, name)
    if column.kind != "number":
        return True
    if column.distinct > _most_codes(name):
        return False
    labels, rows = levels(data, name).labels, len(data) - column.missing
    if not all(isinstance(label, int) for label in labels):
        return False
    # A short table has little room for repeats, so there 0, 0, 1, 2 is enough.
    counted = any(labels == list(range(first, first + len(labels))) for first in (0, 1))
    return len(labels) <= 2 or rows >= 2 * len(labels) or (counted and rows > len(labels))


def possible_targets(profiles: Mapping[str, ColumnProfile]) -> list[str]:
    """The columns that a model could predict."""
    return [
        name
        for name, column in profiles.items()
        if column.distinct >= 2
        and column.kind in ("number", "category", "yes_no")
        and (column.kind == "number" or column.distinct <= limit("classes"))
    ]


def guess_target(profiles: Mapping[str, ColumnProfile], *, classes: bool = False) -> str | None:
    """The column that a user most likely wants to predict; with `classes`, never a measurement.

    A name such as `churned` wins. After that, tables tend to keep their target last, or else first.
    """
    possible = possible_targets(profiles)
    of_classes = [
        name
        for name in possible
        if profiles[name].distinct <= (2 if profiles[name].kind == "number" else _FEW_CLASSES)
    ]
    coded = [name for name in possible if profiles[name].distinct <= _most_codes(name)]
    allowed = [*of_classes, *coded] if classes else possible
    preferred = [
        *(name for name in allowed if _NAMES_TARGET.fullmatch(str(name))),
        *(name for name in possible[-1:] if name in allowed and str(name).lower() == "y"),
        *(name for name in possible[-1:] + possible[:1] if name in of_classes),
        *(name for name in reversed(of_classes) if profiles[name].distinct == 2),
        *(name for name in allowed if str(name).lower() == "price"),
        *reversed(allowed),
    ]
    return preferred[0] if preferred else None


def _most_codes(name: str) -> int:
    return _FEW_CLASSES if _NAMES_CLASSES.search(str(name)) else _FEW_CODES
