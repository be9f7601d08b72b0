"""Pieces of sentences that the views of tests share."""

import math
from collections.abc import Callable, Sequence

from dscore.arrays import Interval
from dscore.options import Alternative
from dscore.table.columns import YES_NO_WORDS, Level
from dscore.views import formats

SHARE_METHODS = ("binomial", "two_proportions", "mcnemar")


def level_name(level: Level) -> str:
    return ("yes" if level else "no") if isinstance(level, bool) else str(level)


def group_name(by: str, level: Level) -> str:
    """A level such as 1 or "yes" means nothing without its column."""
    bare = not isinstance(level, str) or level.lower() in YES_NO_WORDS
    return f"{by} = {level_name(level)}" if by and bare else level_name(level)


def points(difference: float) -> str:
    """A difference between shares, in percentage points."""
    return formats.number(round(100 * difference, 10), 2 if abs(difference) < 0.01 else 3)


def amount(value: float) -> str:
    return formats.number(_tidy(value))


def span(ends: Interval) -> str:
    return formats.span((_tidy(ends[0]), _tidy(ends[1])))


def interval_text(
    ends: Interval | None,
    confidence: float,
    alternative: Alternative = "two_sided",
    write: Callable[[float], str] | None = None,
) -> str:
    if ends is None:
        return ""
    start, (low, high) = f"{formats.level(confidence)} interval", map(write or amount, ends)
    if alternative == "less":
        return f"{start} up to {high}"
    if alternative == "greater" or math.isinf(ends[1]):
        return f"{start} from {low} up"
    return f"{start} {low} to {high}" if write else f"{start} {span(ends)}"


def dof_text(dof: float | Sequence[float]) -> str:
    """APA style has no thousands separator here, where a comma parts two numbers."""
    parts = dof if isinstance(dof, Sequence) else [dof]
    return ", ".join(f"{part:.2f}".removesuffix(".00") for part in parts)


def threshold(confidence: float) -> str:
    return f"{100 * (1 - confidence):.4g}%"


def joined(names: Sequence[str], most: int = 4) -> str:
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _tidy(value: float) -> float:
    """Differences of decimals miss round numbers by a hair, and 2 must not show as 2.00."""
    return float(f"{value:.12g}")
