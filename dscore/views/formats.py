"""Numbers as people read them."""

import math

from dscore.arrays import Interval

BLANK = "–"


def number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, and every digit before the point."""
    if math.isnan(value):
        return BLANK
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e12:
        return f"{value:.{digits - 1}e}"
    if value == int(value):
        return f"{int(value):,}"
    return f"{value:,.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"


def percent(share: float, decimals: int = 1) -> str:
    """Never rounds a share that is neither none nor all to 0% or 100%."""
    if math.isnan(share):
        return BLANK
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100) and decimals < 4:
        decimals += 1
    return f"{share:,.{decimals}%}"


def p_number(p: float) -> str:
    """A p-value for a table's cell."""
    if math.isnan(p):
        return BLANK
    return "< 0.0001" if p < 1e-4 else f"{p:.4f}" if p < 0.01 else f"{p:.3f}"


def p_value(p: float) -> str:
    """A p-value for a sentence: "p = 0.013" or "p < 0.0001"."""
    return f"p {p_number(p)}" if p < 1e-4 else f"p = {p_number(p)}"


def span(ends: Interval) -> str:
    """Both ends, with as many digits as it takes to tell them apart."""
    low, high = ends
    digits = 3
    while low != high and number(low, digits - 1) == number(high, digits - 1) and digits < 12:
        digits += 1
    return f"{number(low, digits)} to {number(high, digits)}"


def level(confidence: float) -> str:
    return f"{100 * confidence:g}%"


def interval(ends: Interval, confidence: float, *, as_percent: bool = False) -> str:
    text = f"{percent(ends[0])} to {percent(ends[1])}" if as_percent else span(ends)
    return f"{level(confidence)} interval {text}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def rows_used(n_used: int, n_excluded: int) -> str:
    left_out = f"; {n_excluded:,} left out" if n_excluded else ""
    return f"{counted(n_used, 'row')} used{left_out}."
