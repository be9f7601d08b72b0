"""The column to predict: classes or a number."""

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
from dscore.table.inference.marks import is_plain
from dscore.table.inference.positive import likely_positive
from dscore.table.inference.profile import profile_column
from dscore.table.inference.roles import has_few_codes

Task = Literal["auto", "classes", "numeric"]

FEWEST_POSITIVES = 25  # leaves five test rows


@dataclass(frozen=True)
class Target:
    name: str
    classes: list[Level]  # empty for a numeric target
    values: NDArray[Any]  # for every row: an index into `classes` (blank: -1), or a number (NaN)
    rows: Integers  # positions of the rows that are not blank
    levels: Levels | None = None  # the classes as the column describes them

    @property
    def is_numeric(self) -> bool:
        return not self.classes

    def output(self, positive: Level | None) -> int:
        """The column of a model's scores to explain: the positive class's, or the only one."""
        if self.is_numeric and positive is not None:
            raise InputError(f"positive needs classes, and '{self.name}' is a number.")
        return 0 if self.is_numeric else self.positive_code(positive)

    def positive_code(self, positive: Level | None) -> int:
        """The class of interest: as named, or else as every page would choose it.

        Where that is merely the last of many classes, one too rare to be tested is passed over.
        """
        found = self.levels or Levels(self.name, self.values, self.classes)
        code = positive_code(found, positive)
        is_free = positive is None and not (found.positive or found.plain) and len(self.classes) > 2
        if is_free and not likely_positive(self.classes).is_clear:
            counts = np.bincount(self.values[self.rows], minlength=len(self.classes))
            enough = counts >= min(FEWEST_POSITIVES, counts.max())
            return code if enough[code] else int(np.flatnonzero(enough)[-1])
        return code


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
    return Target(name, found.labels, found.codes, np.flatnonzero(found.codes >= 0), found)


def holds_classes(data: pd.DataFrame, name: str) -> bool:
    """Anything but numbers does, and so do a few whole-number codes that repeat, such as 0/1."""
    column = profile_column(data, name)
    if column.kind == "duration" and not is_plain(data):
        return False
    if column.kind != "number":
        return True
    if not has_few_codes(column):
        return False
    labels, rows = levels(data, name).labels, len(data) - column.missing
    if not all(isinstance(label, int) for label in labels):
        return False
    # A short table has little room for repeats, so there 0, 0, 1, 2 is enough.
    counted = any(labels == list(range(first, first + len(labels))) for first in (0, 1))
    return len(labels) <= 2 or rows >= 2 * len(labels) or (counted and rows > len(labels))
