"""Pieces of sentences that the views of tests share."""

from collections.abc import Sequence

from dscore.stats.hypothesis.measurements import without_log
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.table.columns import Level
from dscore.views.hypothesis.methods import METHODS
from dscore.views.wording import group_name, level_name, quoted


def dof_text(dof: float | Sequence[float]) -> str:
    """APA style has no thousands separator here, where a comma parts two numbers."""
    parts = dof if isinstance(dof, Sequence) else [dof]
    return ", ".join(f"{part:.2f}".removesuffix(".00") for part in parts)


def interval_level(result: HypothesisTest) -> float:
    """Two one-sided tests at 5% go with a 90% interval."""
    return result.confidence if result.margin is None else round(2 * result.confidence - 1, 12)


def full_title(result: HypothesisTest) -> str:
    """The test's name, with whatever makes its p-value differ from the textbook's."""
    method, robust = METHODS[result.method], result.classic_p_value not in (None, result.p_value)
    allowances = [
        "calibrated by simulation" * result.calibrated,
        "with robust errors" * (method.compares == "correlation" and robust),
        "allowing for serial correlation" * (result.serial_correlation is not None),
    ]
    return ", ".join(filter(None, [method.title, *allowances]))


def side_name(result: HypothesisTest, label: Level) -> str:
    """A group, or one of the columns that a test on a wide table compares."""
    return group_name(result.by, label) if result.by else quoted(label)


def unlogged(result: HypothesisTest, label: Level) -> str:
    return without_log(label) if result.logged and not result.by else level_name(label)
