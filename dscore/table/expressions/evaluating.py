"""Running an expression's instructions on a table."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.table.expressions.functions import FUNCTIONS, OPERATORS, among
from dscore.table.expressions.parsing import Instruction, columns_in, parse
from dscore.table.expressions.values import (
    NUMBER,
    TEXT,
    Value,
    as_text,
    as_truth,
    from_column,
    from_constant,
    nan_as_null,
    to_series,
)
from dscore.table.expressions.windows import Window, window_of
from dscore.table.inference.natural_levels import described_like


def evaluate(
    data: pd.DataFrame, expression: str, first: pd.DataFrame | None = None, **within: Any
) -> tuple["pd.Series[Any]", np.ndarray]:
    """A value for each row, and the rows where it is undefined or infinite, and so left blank.

    Summaries, ranks and bins come from `first`, if it is given. `within` goes to `window_of`.
    """
    value = _value(data, expression, first, within)
    undefined = pc.invert(pc.is_finite(value)) if value.type == NUMBER else pa.scalar(False)
    rows = to_series(pc.fill_null(undefined, False), len(data)).to_numpy()
    values = to_series(value, len(data))
    return values.mask(rows) if rows.any() else values, rows


def holds(data: pd.DataFrame, condition: str, first: pd.DataFrame | None = None) -> np.ndarray:
    """For each row, whether the condition is true. Where a blank decides, it is not."""
    truth = as_truth(nan_as_null(_value(data, condition, first, {})))
    return to_series(pc.fill_null(truth, False), len(data)).to_numpy()


def _value(
    data: pd.DataFrame, expression: str, first: pd.DataFrame | None, within: dict[str, Any]
) -> Value:
    program, names = parse(expression), columns_in(expression)
    for instruction in program:
        if instruction.action == "function":
            _check_call(instruction.value, instruction.inputs)
    _check_size(program, len(data))
    learned: dict[int, Value] = {}
    if first is None:
        columns = {name: from_column(data, name) for name in names}
    else:
        known = {name: from_column(first, name) for name in names}
        _run(program, known, window_of(first, None, **within), learned)
        alike = described_like(first, data)
        columns = {name: _typed_like(known[name], from_column(alike, name)) for name in names}
    return _run(program, columns, window_of(data, first, **within), learned)


def _run(
    program: list[Instruction], columns: dict[str, Value], window: Window, learned: dict[int, Value]
) -> Value:
    """The first table to run leaves in `learned` what went into each function of many rows."""
    stack: list[Value] = []
    for position, step in enumerate(program):
        inputs = [stack.pop() for _ in range(step.inputs)][::-1]
        if step.action == "constant":
            value = from_constant(step.value)
        elif step.action == "column":
            value = columns[step.value]
        elif step.action == "among":
            value = among(inputs[0], step.value)
        elif step.action == "operator":
            value = OPERATORS[step.value](*inputs)
        elif FUNCTIONS[step.value].takes_window:
            known = learned.setdefault(position, inputs[0]) if inputs else None
            value = FUNCTIONS[step.value].apply(replace(window, learned=known), *inputs)
        else:
            value = FUNCTIONS[step.value].apply(*inputs)
        stack.append(value)
    return stack.pop()


def _typed_like(known: Value, value: Value) -> Value:
    """A short table may lack what made a column text, or have no value in it at all."""
    if value.null_count == len(value):
        return known.take(pa.nulls(len(value), pa.int64()))
    return as_text(value) if known.type == TEXT else value


def _check_call(name: str, inputs: int) -> None:
    if name not in FUNCTIONS:
        known = ", ".join(sorted(known for known in FUNCTIONS if known.isidentifier()))
        raise InputError(f"There is no function '{name}'. The functions are {known}.")
    function = FUNCTIONS[name]
    if not function.fewest <= inputs <= function.most:
        wanted = " to ".join(map(str, sorted({function.fewest, function.most})))
        raise InputError(f"{name} takes {wanted} value{'s' * (function.most != 1)}, not {inputs}.")


def _check_size(program: list[Instruction], rows: int) -> None:
    """Refuse a program whose stack, at its deepest, and longest text would not fit in memory."""
    depth = np.cumsum([1 - each.inputs for each in program]).max()
    depth += sum(e.action == "function" and FUNCTIONS[e.value].takes_window for e in program)
    texts = [each.value for each in program if each.action == "constant"]
    longest = max((len(text) for text in texts if isinstance(text, str)), default=0)
    check_limit("unpacked_mb", rows * (8 * int(depth) + longest) / MEGABYTE)
