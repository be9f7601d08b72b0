"""Running an expression's instructions on a table."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.table.expressions.functions import FUNCTIONS, OPERATORS, among
from dscore.table.expressions.parsing import Instruction, parse
from dscore.table.expressions.values import (
    NUMBER,
    Value,
    as_truth,
    from_column,
    from_constant,
    nan_as_null,
    to_series,
)

_ROW_NUMBER = Instruction("function", "row", 0)


def evaluate(data: pd.DataFrame, expression: str) -> tuple["pd.Series[Any]", np.ndarray]:
    """A value for each row, and the rows where it is undefined or infinite, and so left blank."""
    value = _run(data, expression)
    undefined = pc.invert(pc.is_finite(value)) if value.type == NUMBER else pa.scalar(False)
    rows = to_series(pc.fill_null(undefined, False), len(data)).to_numpy()
    values = to_series(value, len(data))
    return values.mask(rows) if rows.any() else values, rows


def holds(data: pd.DataFrame, condition: str) -> np.ndarray:
    """For each row, whether the condition is true. Where a blank decides, it is not."""
    truth = as_truth(nan_as_null(_run(data, condition)))
    return to_series(pc.fill_null(truth, False), len(data)).to_numpy()


def _run(data: pd.DataFrame, expression: str) -> Value:
    program = parse(expression)
    for instruction in program:
        if instruction.action == "function" and instruction != _ROW_NUMBER:
            _check_call(instruction.value, instruction.inputs)
    _check_size(program, len(data))
    names = dict.fromkeys(each.value for each in program if each.action == "column")
    columns = {name: from_column(data, name) for name in names}
    stack: list[Value] = []
    for instruction in program:
        inputs = [stack.pop() for _ in range(instruction.inputs)][::-1]
        stack.append(_apply(instruction, inputs, columns, len(data)))
    return stack.pop()


def _apply(step: Instruction, inputs: list[Value], columns: dict[str, Value], rows: int) -> Value:
    if step.action == "constant":
        return from_constant(step.value)
    if step.action == "column":
        return columns[step.value]
    if step.action == "among":
        return among(inputs[0], step.value)
    if step.action == "operator":
        return OPERATORS[step.value](*inputs)
    if step == _ROW_NUMBER:
        return pa.array(np.arange(1.0, rows + 1))
    return FUNCTIONS[step.value].apply(*inputs)


def _check_call(name: str, inputs: int) -> None:
    if name == _ROW_NUMBER.value:
        raise InputError("row() takes nothing between its brackets.")
    if name not in FUNCTIONS:
        known = ", ".join(sorted(known for known in [*FUNCTIONS, "row"] if known.isalnum()))
        raise InputError(f"There is no function '{name}'. The functions are {known}.")
    function = FUNCTIONS[name]
    if not function.fewest <= inputs <= function.most:
        wanted = " to ".join(map(str, sorted({function.fewest, function.most})))
        raise InputError(f"{name} takes {wanted} value{'s' * (function.most > 1)}, not {inputs}.")


def _check_size(program: list[Instruction], rows: int) -> None:
    """Refuse a program whose stack, at its deepest, and longest text would not fit in memory."""
    depth = np.cumsum([1 - each.inputs for each in program]).max()
    texts = [each.value for each in program if each.action == "constant"]
    longest = max((len(text) for text in texts if isinstance(text, str)), default=0)
    check_limit("unpacked_mb", rows * (8 * int(depth) + longest) / MEGABYTE)
