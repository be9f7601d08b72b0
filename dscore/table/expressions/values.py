"""What an expression computes with: Arrow scalars and arrays of four types.

Null is a missing value. NaN is an undefined one, such as the log of -1.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api import types

from dscore.core.errors import InputError
from dscore.table.columns import YES_NO_WORDS, column, levels, raw_numbers

Value = Any
NUMBER, TEXT, TRUTH, DATE = pa.float64(), pa.large_string(), pa.bool_(), pa.timestamp("us")


def from_column(data: pd.DataFrame, name: str) -> Value:
    values = column(data, name)
    if types.is_bool_dtype(values) and not isinstance(values.dtype, pd.CategoricalDtype):
        return pa.array(values, TRUTH)
    if types.is_datetime64_any_dtype(values):
        return pa.array(values.dt.tz_localize(None).to_numpy("M8[us]"), DATE, from_pandas=True)
    if types.is_numeric_dtype(values):
        return pa.array(raw_numbers(data, name), from_pandas=True)
    if isinstance(values.dtype, pd.StringDtype):
        return pa.chunked_array(pa.array(values)).cast(TEXT).combine_chunks()
    found = levels(data, name)
    codes = pa.array(found.codes, mask=found.codes < 0)
    if found.labels and not any(isinstance(label, str) for label in found.labels):
        return pa.array([float(label) for label in found.labels]).take(codes)
    return pa.array([str(label) for label in found.labels], TEXT).take(codes)


def from_constant(constant: float | str | bool | None) -> Value:
    return pa.scalar(constant, TEXT if isinstance(constant, str) else None)


def as_number(value: Value) -> Value:
    """Yes is 1 and no is 0."""
    if value.type == DATE:
        raise InputError("A date is not a number. Subtract another date, or take its year(...).")
    if value.type == TEXT:
        try:
            return pc.cast(value, NUMBER)
        except pa.ArrowInvalid:
            value = _words_as_truth(value, "a number")
    return pc.cast(value, NUMBER)


def as_truth(value: Value) -> Value:
    if value.type == TEXT:
        return _words_as_truth(value, "yes or no")
    # Only 0 and 1 equal their own squares.
    if value.type == DATE or (
        value.type == NUMBER
        and pc.any(pc.not_equal(pc.multiply(_array(value), value), value)).as_py()
    ):
        raise InputError("This needs a condition that is true or false, such as age >= 18.")
    return pc.cast(value, TRUTH)


def as_text(value: Value) -> Value:
    if value.type == DATE:
        return pc.cast(pc.cast(value, pa.date32(), safe=False), TEXT)
    return pc.cast(value, TEXT)


def as_date(value: Value) -> Value:
    try:
        if value.type in (TEXT, DATE, pa.null()):
            return pc.cast(value, DATE)
    except pa.ArrowInvalid:
        pass
    raise InputError('This needs a column of dates, or a date in quotes such as "2024-01-31".')


def common_type(left: Value, right: Value) -> tuple[Value, Value]:
    """Both as one type, so that they can be compared or stand in one column."""
    both = {left.type, right.type} - {pa.null()}
    if len(both) < 2:
        common = both.pop() if both else NUMBER
        return pc.cast(left, common), pc.cast(right, common)
    convert = as_date if DATE in both else as_number
    return convert(left), convert(right)


def nan_as_null(value: Value) -> Value:
    """With undefined numbers as missing ones."""
    return pc.if_else(pc.is_nan(value), None, value) if value.type == NUMBER else value


def to_series(value: Value, rows: int) -> "pd.Series[Any]":
    value = pc.cast(value, NUMBER) if value.type == pa.null() else value
    array = pa.repeat(value, rows) if isinstance(value, pa.Scalar) else value
    if array.type == TEXT:
        return pd.Series(array, dtype="str")
    values = np.array(array.to_numpy(zero_copy_only=False))
    return pd.Series(values, dtype="boolean" if array.type == TRUTH and array.null_count else None)


def _array(value: Value) -> Value:
    return pa.repeat(value, 1) if isinstance(value, pa.Scalar) else value


def _words_as_truth(value: Value, wanted: str) -> Value:
    words = pc.unique(_array(value)).drop_null()
    truths = []
    for word in words[:100].to_pylist():
        if word.strip().lower() not in YES_NO_WORDS:
            hint = " A column's name goes in `backticks`." * isinstance(value, pa.Scalar)
            raise InputError(f"This needs {wanted}, and found the text {word[:60]!r}.{hint}")
        truths.append(YES_NO_WORDS[word.strip().lower()])
    yes = pc.is_in(value, words[:100].filter(pa.array(truths, TRUTH)))
    return pc.if_else(pc.is_valid(value), yes, None)
