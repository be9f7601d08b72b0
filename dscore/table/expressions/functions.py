"""Every operator and function that an expression may use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.table.expressions.values import (
    DATE,
    NUMBER,
    TEXT,
    Value,
    as_date,
    as_number,
    as_text,
    as_truth,
    common_type,
    from_constant,
    nan_as_null,
)

_MICROSECONDS_A_DAY = 86_400e6
_MOST_INPUTS = 100


@dataclass(frozen=True)
class Function:
    """What a function computes, and the fewest and most inputs that it takes."""

    apply: Callable[..., Value]
    fewest: int = 1
    most: int = 1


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
        left, right = common_type(left, right)
        if needs_order and left.type == TEXT:
            raise InputError('Text has no order. Name the levels, as in size in ("M", "L").')
        return kernel(nan_as_null(left), nan_as_null(right))

    return compare


def _subtract(left: Value, right: Value) -> Value:
    """One date minus another is a number of days."""
    if DATE not in (left.type, right.type):
        return pc.subtract(as_number(left), as_number(right))
    apart = pc.cast(pc.subtract(as_date(left), as_date(right)), pa.int64())
    return pc.divide(pc.cast(apart, NUMBER, safe=False), _MICROSECONDS_A_DAY)


def _remainder(left: Value, right: Value) -> Value:
    return pc.subtract(left, pc.multiply(right, pc.floor(pc.divide(left, right))))


def _round(value: Value, digits: Value = None) -> Value:
    """Halves go away from zero, as in a spreadsheet."""
    scale = pc.power(10.0, pc.trunc(digits) if digits is not None else 0.0)
    # The nudge makes 1.005, which is stored as 1.00499..., count as the half that was typed.
    scaled = pc.multiply(pc.multiply(value, scale), 1 + 2**-52)
    nearest = pc.multiply(pc.sign(scaled), pc.floor(pc.add(pc.abs(scaled), 0.5)))
    return pc.if_else(pc.less(pc.abs(scaled), 1e15), pc.divide(nearest, scale), value)


def _summary(statistic: Callable[..., Any], fewest: int = 1) -> Function:
    """Of one column, over its rows. Of several, across each row. Blanks are left out."""

    def summarise(*values: Value) -> Value:
        arrays = [
            np.array([v.as_py()], dtype=float) if isinstance(v, pa.Scalar) else np.asarray(v)
            for v in map(as_number, values)
        ]
        whole = len(values) == 1 or all(isinstance(value, pa.Scalar) for value in values)
        table = np.concatenate(arrays)[:, None] if whole else np.array(np.broadcast_arrays(*arrays))
        enough = (~np.isnan(table)).sum(axis=0) >= fewest
        found = np.zeros(len(enough))
        if enough.any():
            with np.errstate(all="ignore"):
                found[enough] = statistic(table[:, enough], axis=0)
        result = pa.array(found, mask=~enough)
        return result[0] if whole else result

    return Function(summarise, 1, _MOST_INPUTS)


def _if(condition: Value, yes: Value, no: Value) -> Value:
    is_text = TEXT in (yes.type, no.type) and DATE not in (yes.type, no.type)
    branches = (as_text(yes), as_text(no)) if is_text else common_type(yes, no)
    return pc.if_else(as_truth(nan_as_null(condition)), *branches)


def _join(*texts: Value) -> Value:
    lengths = [pc.utf8_length(text) for text in texts]
    check_limit("cell_length", sum(pc.max(length).as_py() or 0 for length in lengths))
    rows = max((len(text) for text in texts if not isinstance(text, pa.Scalar)), default=1)
    check_limit("unpacked_mb", rows * sum(pc.mean(n).as_py() or 0 for n in lengths) / MEGABYTE)
    return pc.binary_join_element_wise(*texts, pa.scalar("", TEXT))


def _contains(text: Value, part: Value) -> Value:
    if not isinstance(part, pa.Scalar) or not part.is_valid:
        raise InputError('contains needs a text in quotes, as in contains(title, "manager").')
    return pc.match_substring(pc.utf8_lower(text), pc.utf8_lower(part).as_py())


def _date_part(kernel: Callable[..., Value]) -> Function:
    return Function(lambda value: pc.cast(kernel(as_date(value)), NUMBER))


OPERATORS: dict[str, Callable[..., Value]] = {
    "+": _converting(as_number, pc.add),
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
    "min": _summary(np.nanmin),
    "max": _summary(np.nanmax),
    "sum": _summary(np.nansum),
    "mean": _summary(np.nanmean),
    "median": _summary(np.nanmedian),
    "sd": _summary(partial(np.nanstd, ddof=1), fewest=2),
    "if": Function(_if, 3, 3),
    "missing": Function(lambda value: pc.is_null(value, nan_is_null=True)),
    "infinite": Function(_converting(as_number, pc.is_inf)),
    "contains": Function(_converting(as_text, _contains), 2, 2),
    "lower": Function(_converting(as_text, pc.utf8_lower)),
    "upper": Function(_converting(as_text, pc.utf8_upper)),
    "join": Function(_converting(as_text, _join), 2, _MOST_INPUTS),
    "year": _date_part(pc.year),
    "month": _date_part(pc.month),
    "day": _date_part(pc.day),
    "weekday": _date_part(lambda dates: pc.day_of_week(dates, count_from_zero=False)),
}
