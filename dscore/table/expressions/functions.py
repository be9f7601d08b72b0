"""Every operator and function that an expression may use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.table.columns import SECONDS_IN
from dscore.table.expressions import text_and_dates, windows
from dscore.table.expressions.text_and_dates import date_part
from dscore.table.expressions.values import (
    DATE,
    DURATION,
    TEXT,
    Value,
    as_date,
    as_duration,
    as_number,
    as_text,
    as_truth,
    common_type,
    from_constant,
    is_levels,
    nan_as_null,
    score_in,
)

_MOST_INPUTS = 100


@dataclass(frozen=True)
class Function:
    """What a function computes, and the fewest and most inputs that it takes."""

    apply: Callable[..., Value]
    fewest: int = 1
    most: int = 1
    takes_window: bool = False  # before its inputs


def among(value: Value, constants: list[Any]) -> Value:
    return reduce(pc.or_kleene, (OPERATORS["="](value, from_constant(c)) for c in constants))


def _converting(
    convert: Callable[[Value], Value], kernel: Callable[..., Value]
) -> Callable[..., Value]:
    """The Arrow `kernel`, with each of its inputs converted first."""
    return lambda *values: kernel(*map(convert, values))


def _comparison(kernel: Callable[..., Value], *, needs_order: bool) -> Callable[..., Value]:
    def compare(left: Value, right: Value) -> Value:
        if pa.null() in (left.type, right.type):
            raise InputError("Nothing can be compared with a blank. Use missing(...) instead.")
        if needs_order and (is_levels(left) or is_levels(right)):
            left, right = score_in(right, left), score_in(left, right)
        left, right = common_type(left, right)
        if needs_order and left.type == TEXT:
            raise InputError('Text has no order. Name the levels, as in size in ("M", "L").')
        return kernel(nan_as_null(left), nan_as_null(right))

    return compare


def _add(left: Value, right: Value) -> Value:
    """A date plus a duration is a date."""
    if not {left.type, right.type} & {DATE, DURATION}:
        return pc.add(as_number(left), as_number(right))
    time, duration = (right, left) if right.type == DATE else (left, right)
    time = time if time.type == DATE else as_duration(time)
    return pc.add(time, as_duration(duration))


def _subtract(left: Value, right: Value) -> Value:
    """One date minus another is a number of days."""
    if DURATION in (left.type, right.type):
        return _add(left, pc.negate(as_duration(right)))
    if DATE not in (left.type, right.type):
        return pc.subtract(as_number(left), as_number(right))
    apart = pc.subtract(as_date(left), as_date(right))
    return text_and_dates.in_unit("days")(apart)


def _remainder(left: Value, right: Value) -> Value:
    return pc.subtract(left, pc.multiply(right, pc.floor(pc.divide(left, right))))


def _round(value: Value, digits: Value = None) -> Value:
    """Halves go away from zero, as in a spreadsheet."""
    scale = pc.power(10.0, pc.trunc(digits) if digits is not None else 0.0)
    # The nudge makes 1.005, which is stored as 1.00499..., count as the half that was typed.
    scaled = pc.multiply(pc.multiply(value, scale), 1 + 2**-52)
    nearest = pc.multiply(pc.sign(scaled), pc.floor(pc.add(pc.abs(scaled), 0.5)))
    return pc.if_else(pc.less(pc.abs(scaled), 1e15), pc.divide(nearest, scale), value)


def _if(condition: Value, yes: Value, no: Value) -> Value:
    is_text = TEXT in (yes.type, no.type) and not {yes.type, no.type} & {DATE, DURATION}
    branches = (as_text(yes), as_text(no)) if is_text else common_type(yes, no)
    return pc.if_else(as_truth(nan_as_null(condition)), *branches)


def _summary(statistic: str) -> Function:
    return Function(windows.summary(statistic), 1, _MOST_INPUTS, takes_window=True)


OPERATORS: dict[str, Callable[..., Value]] = {
    "+": _add,
    "-": _subtract,
    "*": _converting(as_number, pc.multiply),
    "/": _converting(as_number, pc.divide),
    "%": _converting(as_number, _remainder),
    "^": _converting(as_number, pc.power),
    "=": _comparison(pc.equal, needs_order=False),
    "!=": _comparison(pc.not_equal, needs_order=False),
    "<": _comparison(pc.less, needs_order=True),
    "<=": _comparison(pc.less_equal, needs_order=True),
    ">": _comparison(pc.greater, needs_order=True),
    ">=": _comparison(pc.greater_equal, needs_order=True),
    "and": _converting(as_truth, pc.and_kleene),
    "or": _converting(as_truth, pc.or_kleene),
}

FUNCTIONS = {
    "+": Function(as_number),
    "-": Function(_converting(as_number, pc.negate)),
    "not": Function(_converting(as_truth, pc.invert)),
    "log": Function(_converting(as_number, pc.ln)),
    "ln": Function(_converting(as_number, pc.ln)),
    "log2": Function(_converting(as_number, pc.log2)),
    "log10": Function(_converting(as_number, pc.log10)),
    "exp": Function(_converting(as_number, pc.exp)),
    "sqrt": Function(_converting(as_number, pc.sqrt)),
    "abs": Function(_converting(as_number, pc.abs)),
    "floor": Function(_converting(as_number, pc.floor)),
    "ceil": Function(_converting(as_number, pc.ceil)),
    "round": Function(_converting(as_number, _round), 1, 2),
    "if": Function(_if, 3, 3),
    "missing": Function(lambda value: pc.is_null(value, nan_is_null=True)),
    "infinite": Function(_converting(as_number, pc.is_inf)),
    "min": _summary("min"),
    "max": _summary("max"),
    "sum": _summary("sum"),
    "mean": _summary("mean"),
    "median": _summary("median"),
    "sd": _summary("std"),
    "count": _summary("count"),
    "quantile": Function(windows.quantile, 2, 2, takes_window=True),
    "rank": Function(windows.rank, takes_window=True),
    "cut": Function(windows.cut, 2, _MOST_INPUTS, takes_window=True),
    "bins": Function(windows.bins, 2, 2, takes_window=True),
    "row": Function(windows.row_number, 0, 0, takes_window=True),
    "lag": Function(windows.shifted(1), 1, 2, takes_window=True),
    "lead": Function(windows.shifted(-1), 1, 2, takes_window=True),
    "first": Function(windows.at_end("first"), takes_window=True),
    "last": Function(windows.at_end("last"), takes_window=True),
    "running_sum": Function(windows.running_sum, takes_window=True),
    "contains": Function(_converting(as_text, text_and_dates.contains), 2, 2),
    "lower": Function(_converting(as_text, pc.utf8_lower)),
    "upper": Function(_converting(as_text, pc.utf8_upper)),
    "trim": Function(_converting(as_text, text_and_dates.trim)),
    "length": Function(lambda text: as_number(pc.utf8_length(as_text(text)))),
    "join": Function(_converting(as_text, text_and_dates.join), 2, _MOST_INPUTS),
    "split": Function(text_and_dates.split, 3, 3, takes_window=True),
    "replace": Function(_converting(as_text, text_and_dates.replace), 3, 3),
    "year": Function(date_part(pc.year)),
    "quarter": Function(date_part(pc.quarter)),
    "month": Function(date_part(pc.month)),
    "week": Function(date_part(pc.iso_week)),
    "day": Function(date_part(pc.day)),
    "weekday": Function(date_part(text_and_dates.weekday)),
    "hour": Function(text_and_dates.clock_part(pc.hour)),
    "minute": Function(text_and_dates.clock_part(pc.minute)),
    "month_name": Function(text_and_dates.month_name, takes_window=True),
    "weekday_name": Function(text_and_dates.weekday_name, takes_window=True),
    "start_of": Function(text_and_dates.start_of, 2, 2),
    **{unit: Function(text_and_dates.in_unit(unit)) for unit in SECONDS_IN},
}
