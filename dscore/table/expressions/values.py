"""What an expression computes with: Arrow scalars and arrays of five types, and levels.

Levels are a dictionary array in which each entry has a label and a score. They serve as text, by
their labels, and as numbers, by their scores.
Null is a missing value. NaN is an undefined one, such as the log of -1.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api import types

from dscore.core.errors import InputError
from dscore.core.options import check_whole
from dscore.table.columns import YES_NO_WORDS, column, level_scores, levels, listed, raw_numbers
from dscore.table.inference.marks import marks_of
from dscore.table.inference.order import MOST_STEPS
from dscore.table.reading.durations import read_durations

Value = Any
NUMBER, TEXT, TRUTH, DATE = pa.float64(), pa.large_string(), pa.bool_(), pa.timestamp("us")
DURATION = pa.duration("us")


def from_column(data: pd.DataFrame, name: str) -> Value:
    values = column(data, name)
    if types.is_bool_dtype(values) and not isinstance(values.dtype, pd.CategoricalDtype):
        return pa.array(values, TRUTH)
    if types.is_datetime64_any_dtype(values):
        return pa.array(values.dt.tz_localize(None).to_numpy("M8[us]"), DATE, from_pandas=True)
    if values.dtype.kind == "m":
        return pa.array(values.to_numpy("m8[us]"), DURATION, from_pandas=True)
    if types.is_numeric_dtype(values):
        return pa.array(raw_numbers(data, name), from_pandas=True)
    if isinstance(values.dtype, pd.StringDtype) and values.iloc[:2_000].nunique() > MOST_STEPS:
        return pa.chunked_array(pa.array(values)).cast(TEXT).combine_chunks()
    found = levels(data, name)
    codes = pa.array(found.codes, mask=found.codes < 0)
    if found.labels and not any(isinstance(label, str) for label in found.labels):
        return pa.array([float(label) for label in found.labels]).take(codes)
    labels = [str(label) for label in found.labels]
    is_yes_no = all(label.strip().lower() in YES_NO_WORDS for label in labels[:3])
    if not is_yes_no and (scores := level_scores(data, name, found.labels)):
        steps = {str(label): score for label, score in scores.items()}
        # A step of the scale that no row has can still be compared with.
        stated = marks_of(data, name).get("scores") or {}
        if steps.items() <= stated.items():
            steps |= stated
        elif values.dtype == "category":
            whole = level_scores(data, name, list(map(str, values.cat.categories))) or {}
            steps = {str(label): score for label, score in whole.items()} | steps
        codes = pc.index_in(pa.array(labels, TEXT), pa.array(steps, TEXT)).take(codes)
        return as_levels(codes, list(steps), list(steps.values()), ordered=True)
    return pa.array(labels, TEXT).take(codes)


def as_levels(
    codes: Value, labels: list[str], scores: list[float] | None = None, *, ordered: bool
) -> Value:
    """By default the scores count from 1."""
    numbers = pa.array(range(1, len(labels) + 1) if scores is None else scores, NUMBER)
    entries = pa.StructArray.from_arrays([pa.array(labels, TEXT), numbers], ["label", "score"])
    return pa.DictionaryArray.from_arrays(codes, entries, ordered=ordered)


def is_levels(value: Value) -> bool:
    return bool(pa.types.is_dictionary(value.type))


def score_in(scale: Value, value: Value) -> Value:
    """`value` as a number. Text stands for the level of that name, if `scale` has levels."""
    if not is_levels(scale) or value.type != TEXT:
        return as_number(value)
    labels = scale.dictionary.field("label")
    places = pc.index_in(pc.utf8_lower(value), pc.utf8_lower(labels))
    if isinstance(value, pa.Scalar):
        if not places.is_valid:
            raise InputError(
                f"There is no level '{value}'. There are {listed(labels.to_pylist())}."
            )
        return scale.dictionary.field("score")[places.as_py()]
    return scale.dictionary.field("score").take(places)


def constant_number(value: Value, what: str) -> float:
    if not isinstance(value, pa.Scalar) or value.type != NUMBER or not pc.is_finite(value).as_py():
        raise InputError(f"{what} must be a plain number.")
    return float(value.as_py())


def whole_number(value: Value, what: str, low: int, high: int) -> int:
    number = constant_number(value, what)
    check_whole(what, int(number) if number.is_integer() else number, low, high)
    return int(number)


def constant_text(value: Value, example: str) -> str:
    if not isinstance(value, pa.Scalar) or value.type != TEXT or not value.is_valid:
        raise InputError(f"This needs a text in quotes, as in {example}.")
    return str(value.as_py())


def from_constant(constant: float | str | bool | None) -> Value:
    return pa.scalar(constant, TEXT if isinstance(constant, str) else None)


def as_number(value: Value) -> Value:
    """Yes is 1 and no is 0."""
    if is_levels(value):
        return value.dictionary.field("score").take(value.indices)
    if value.type == DURATION:  # the unit that a column is shown in can differ from file to file
        raise InputError(
            'A duration needs a unit. Write minutes(...) or hours(...), or compare it with "5 min".'
        )
    if value.type == DATE:
        raise InputError("A date is not a number. Subtract another date, or take its year(...).")
    if value.type == TEXT:
        try:
            return pc.cast(value, NUMBER)
        except pa.ArrowInvalid:
            value = _words_as_truth(value, "a number")
    return pc.cast(value, NUMBER)


def as_truth(value: Value) -> Value:
    if value.type == TEXT or is_levels(value):
        return _words_as_truth(as_text(value), "yes or no")
    # Only 0 and 1 equal their own squares.
    if value.type in (DATE, DURATION) or (
        value.type == NUMBER
        and pc.any(pc.not_equal(pc.multiply(as_array(value), value), value)).as_py()
    ):
        raise InputError("This needs a condition that is true or false, such as age >= 18.")
    return pc.cast(value, TRUTH)


def as_text(value: Value) -> Value:
    if is_levels(value):
        return value.dictionary.field("label").take(value.indices)
    if value.type == DURATION:
        raise InputError("A duration is not text. Take its minutes(...) or hours(...).")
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


def as_duration(value: Value) -> Value:
    if value.type == TEXT and isinstance(value, pa.Scalar) and value.is_valid:
        value = pa.array(durations_of("", pa.array([value.as_py()])), from_pandas=True)[0]
        if value.is_valid:
            return value
    elif value.type in (DURATION, pa.null()):
        return pc.cast(value, DURATION)
    raise InputError(
        'This needs a duration, such as "1:30:00" or "90 min". To compare one with a number, '
        "write minutes(...) or hours(...)."
    )


def durations_of(name: str, texts: Value) -> np.ndarray:
    """As a file's column of this name would be read, with NaT for what is no duration."""
    found = read_durations(name, texts, None)
    if found and found.undecided:
        raise InputError(f"{found.undecided!r} may be hours or minutes. Write it as in 1:30:00.")
    return found.values if found else np.full(len(texts), "NaT", "m8[us]")


def microseconds(time: Value) -> Value:
    """A date, counted from 1970, or a duration."""
    return pc.cast(pc.cast(time, pa.int64()), NUMBER, safe=False)


def from_microseconds(number: Value, time: pa.DataType) -> Value:
    fits = pc.less(pc.abs(number), 9e18)
    return pc.cast(pc.cast(pc.if_else(fits, pc.round(number), None), pa.int64(), safe=False), time)


def common_type(left: Value, right: Value) -> tuple[Value, Value]:
    """Both as one type, so that they can be compared or stand in one column."""
    if NUMBER not in (left.type, right.type):
        left, right = (as_text(each) if is_levels(each) else each for each in (left, right))
    both = {left.type, right.type} - {pa.null()}
    if len(both) < 2:
        common = both.pop() if both else NUMBER
        return pc.cast(left, common), pc.cast(right, common)
    convert = as_date if DATE in both else as_duration if DURATION in both else as_number
    return convert(left), convert(right)


def nan_as_null(value: Value) -> Value:
    """With undefined numbers as missing ones."""
    return pc.if_else(pc.is_nan(value), None, value) if value.type == NUMBER else value


def to_series(value: Value, rows: int) -> "pd.Series[Any]":
    value = pc.cast(value, NUMBER) if value.type == pa.null() else value
    array = as_array(value, rows)
    if is_levels(array):
        entries = array.dictionary
        labels = pd.Index(entries.field("label").to_pylist(), dtype="str")
        codes = pc.fill_null(array.indices, -1).to_numpy()
        found = pd.Categorical.from_codes(codes, labels, array.type.ordered)
        return pd.Series(found.reorder_categories(labels[pc.sort_indices(entries.field("score"))]))
    if array.type == TEXT:
        return pd.Series(array, dtype="str")
    values = np.array(array.to_numpy(zero_copy_only=False))
    return pd.Series(values, dtype="boolean" if array.type == TRUTH and array.null_count else None)


def as_array(value: Value, rows: int = 1) -> Value:
    return pa.repeat(value, rows) if isinstance(value, pa.Scalar) else value


def _words_as_truth(value: Value, wanted: str) -> Value:
    words = pc.unique(as_array(value)).drop_null()
    truths = []
    for word in words[:100].to_pylist():
        if word.strip().lower() not in YES_NO_WORDS:
            hint = " A column's name goes in `backticks`." * isinstance(value, pa.Scalar)
            raise InputError(f"This needs {wanted}, and found the text {word[:60]!r}.{hint}")
        truths.append(YES_NO_WORDS[word.strip().lower()])
    yes = pc.is_in(value, words[:100].filter(pa.array(truths, TRUTH)))
    return pc.if_else(pc.is_valid(value), yes, None)
