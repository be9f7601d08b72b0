"""Numbers as people read them. Numbers that are read together are rounded together."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median_high

from dscore.core.arrays import Interval
from dscore.core.options import Alternative

BLANK = "–"

Writer = Callable[[float], str]
Style = Callable[[Sequence[float]], Writer]  # `alike`, `percents` or `points`

_SPARE_DECIMALS = 2  # the most that are added to tell values apart, or to show them in full
_MOST_DECIMALS = 9
_MOST_TOLD_APART = 30


@dataclass(frozen=True)
class Rounding:
    """Writes numbers with fixed decimals, which printf's `kind` "e" counts after one digit."""

    decimals: int
    kind: str = "f"
    separator: str = ","

    def __call__(self, value: float) -> str:
        if math.isnan(value):
            return BLANK
        if math.isinf(value):
            return "∞" if value > 0 else "-∞"
        if self.kind == "e" and value == 0:
            return "0"
        return f"{value:z{self.separator}.{self.decimals}{self.kind}}"


def number(value: float, digits: int = 3) -> str:
    """A number that stands alone."""
    return alike([value], digits)(value)


def alike(values: Iterable[float], digits: int = 3) -> Rounding:
    """One rounding for all these values, with enough decimals to tell them apart.

    A typical value gets `digits` significant digits. Short values, such as 1543.37, stay whole.
    """
    known = _known(values)
    return _rounding(known, _telling_apart(known, _decimals(known, digits)), digits)


def alike_in_rows(rows: Sequence[Sequence[float]]) -> Rounding:
    """One rounding for estimates, each at the head of a row with the ends of its interval."""
    known = _known(value for row in rows for value in row)
    largest = max(map(abs, known), default=0)
    if len(rows) == 1 or not largest:
        return alike(known)
    usual = median_high(_decimals(own, 3, largest) for own in map(_known, rows) if any(own))
    return _rounding(known, _telling_apart(_known(row[0] for row in rows), usual), 3)


def percent(share: float, decimals: int = 1) -> str:
    """Never rounds a share that is neither none nor all to 0% or 100%."""
    if math.isnan(share):
        return BLANK
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100) and decimals < 4:
        decimals += 1
    if 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        return (
            f"< {0.1**decimals:.{decimals}f}%"
            if share < 0.5
            else f"> {100 - 0.1**decimals:.{decimals}f}%"
        )
    return f"{share:z,.{decimals}%}"


def percents(shares: Iterable[float]) -> Writer:
    """As `alike`, for shares."""
    decimals = _telling_apart(_known(100 * share for share in shares), 1)
    return lambda share: percent(share, decimals)


def points(differences: Iterable[float]) -> Writer:
    """As `alike`, for differences between shares, in percentage points."""
    write = alike((100 * difference for difference in differences), 2)
    return lambda difference: write(100 * difference)


def estimated(
    value: float,
    ends: Interval | None,
    confidence: float,
    alternative: Alternative = "two_sided",
    style: Style = alike,
) -> tuple[str, str]:
    """An estimate and its interval, rounded together: ("2.50", "95% interval 1.07 to 3.93")."""
    write = style([value, *closed_ends(ends, alternative)])
    text = write(value) + " points" * (style is points)
    return text, interval(ends, confidence, alternative, write)


def with_interval(value: float, ends: Interval, confidence: float, style: Style = alike) -> str:
    return "{} ({})".format(*estimated(value, ends, confidence, style=style))


def interval(
    ends: Interval | None, confidence: float, alternative: Alternative, write: Writer
) -> str:
    if ends is None:
        return ""
    start, (low, high) = f"{level(confidence)} interval", map(write, ends)
    if alternative == "less":
        return f"{start} {high} or less"
    if alternative == "greater" or ends[1] == math.inf:
        return f"{start} {low} or more"
    return f"{start} {low} to {high}"


def closed_ends(ends: Interval | None, alternative: Alternative) -> Sequence[float]:
    if ends is None:
        return ()
    return {"greater": ends[:1], "less": ends[1:]}.get(alternative, ends)


def span(ends: Interval) -> str:
    return " to ".join(map(alike(ends), ends))


def p_number(p: float) -> str:
    """A p-value for a table's cell."""
    if math.isnan(p):
        return BLANK
    return "< 0.0001" if p < 1e-4 else f"{p:.4f}" if p < 0.01 else f"{p:.3f}"


def p_value(p: float) -> str:
    """A p-value for a sentence: "p = 0.013" or "p < 0.0001"."""
    return f"p {p_number(p)}" if p < 1e-4 else f"p = {p_number(p)}"


def level(confidence: float) -> str:
    return f"{100 * confidence:g}%"


def significance(confidence: float) -> str:
    return f"{100 * (1 - confidence):.4g}%"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def rows_used(n_used: int, n_excluded: int, reason: str = "", *, unit: str = "row") -> str:
    """A note such as "98 rows used; 2 left out". A `reason` is like "for a blank target"."""
    left_out = f"; {n_excluded:,} left out {reason}".rstrip() if n_excluded else ""
    return f"{counted(n_used, unit)} used{left_out}."


def rows_left_out(n_excluded: int, reason: str) -> list[str]:
    """The same note, where the rows used are already stated. Empty if none were left out."""
    return [f"{counted(n_excluded, 'row')} left out {reason}."] if n_excluded else []


def _known(values: Iterable[float]) -> set[float]:
    """The distinct finite values. Rounding noise, as in 0.1 + 0.2, is removed."""
    found = {float(f"{value:.13g}") for value in values if math.isfinite(value)}
    noise = 1e-13 * max(map(abs, found), default=0)
    return {value if abs(value) > noise else 0.0 for value in found}


def _decimals(values: set[float], digits: int, largest: float = 0) -> int:
    """For `digits` digits of a typical value and two of the range. Negative for large values."""
    sizes = [abs(value) for value in values if value]
    if not sizes:
        return 0
    # A few tiny values must not put a long tail on all the others.
    longest = max(4, digits - 1 - _power(largest or max(sizes)))
    decimals = min(digits - 1 - _power(median_high(sizes)), longest)
    width = max(values) - min(values)
    if 0 < width < max(sizes):
        decimals = max(decimals, 1 - _power(width))
    return decimals


def _telling_apart(values: set[float], decimals: int) -> int:
    """The decimals that tell values from each other, and from the null values 0 and 1."""
    if len(values) > _MOST_TOLD_APART:
        return decimals
    values = values | {0.0, 1.0}
    tries = range(decimals, decimals + _SPARE_DECIMALS + 1)
    counts = {tried: len({round(value, max(tried, -300)) for value in values}) for tried in tries}
    # In a long column a few may still merge.
    return next(tried for tried in tries if counts[tried] >= 0.9 * counts[tries[-1]])


def _rounding(values: set[float], decimals: int, digits: int) -> Rounding:
    largest = max(map(abs, values), default=0)
    if largest and not 1e-4 <= largest < 1e12:
        return Rounding(min(max(digits - 1, decimals + _power(largest)), _MOST_DECIMALS), "e")
    decimals = min(max(0, decimals), _MOST_DECIMALS)
    tries = range(min(max(decimals + 1, _SPARE_DECIMALS), _MOST_DECIMALS) + 1)
    exact = (tried for tried in tries if all(round(value, tried) == value for value in values))
    years = 1900 <= largest <= 2100 and min(values) >= 1600  # which take no comma
    return Rounding(next(exact, decimals), separator="" if years else ",")


def _power(size: float) -> int:
    return math.floor(math.log10(size))
