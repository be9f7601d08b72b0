"""Pieces of sentences that the views of tests share."""

import re
from collections.abc import Sequence

from dscore.stats.hypothesis.result import HypothesisTest
from dscore.table.columns import Level
from dscore.views.wording import group_name, level_name, quoted


def dof_text(dof: float | Sequence[float]) -> str:
    """APA style has no thousands separator here, where a comma parts two numbers."""
    parts = dof if isinstance(dof, Sequence) else [dof]
    return ", ".join(f"{part:.2f}".removesuffix(".00") for part in parts)


def side_name(result: HypothesisTest, label: Level) -> str:
    """A group, or one of the columns that a test on a wide table compares."""
    return group_name(result.by, label) if result.by else quoted(label)


def unlogged(result: HypothesisTest, label: Level) -> str:
    """A fold change is between the columns themselves, not between "log x" and "log y"."""
    name = level_name(label)
    return re.sub(r"^log[ _]", "", name) if result.logged and not result.by else name
