"""What a file or the user has stated about columns. It overrules every guess.

Marks travel in a table's `attrs`, and so also in a Parquet file.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict, Unpack, cast, get_args

import pandas as pd

Kind = Literal["number", "category", "ordered", "yes_no", "date", "duration", "text", "id"]
Role = Literal[
    "id", "subject", "occasion", "replicate", "count", "weight", "time", "target", "none"
]

_COLUMNS = "dscore"
_PLAIN = "dscore_plain"


class Marks(TypedDict, total=False):
    kind: Kind | None
    label: str | None
    unit: str | None
    role: Role | None
    positive: str | None  # the level that counts as a success, as text
    scores: dict[str, float] | None  # the number that each level of an ordered category stands for
    missing_codes: list[float] | None  # declared in the file, and still among the values
    logged: bool | None  # the plain natural log of another column, so that differences are ratios


class _MarksByColumn(dict[str, Marks]):
    """Never changed once made, and so not copied: pandas deep-copies `attrs` at every step."""

    def __deepcopy__(self, memo: object) -> "_MarksByColumn":
        return self


def marks_of(data: pd.DataFrame, name: str) -> Marks:
    return _all_marks(data).get(name, {})


def marked_columns(data: pd.DataFrame) -> list[str]:
    """The columns whose kind is stated, or that are logs."""
    return [name for name, marks in _all_marks(data).items() if marks.keys() & {"kind", "logged"}]


def is_logged(data: pd.DataFrame, name: str) -> bool:
    return bool(marks_of(data, name).get("logged"))


def is_plain(data: pd.DataFrame) -> bool:
    """Whether the table was read with `infer=False`, so that its words and codes mean nothing."""
    return bool(data.attrs.get(_PLAIN))


def as_plain(data: pd.DataFrame) -> pd.DataFrame:
    return _with(data, _all_marks(data), plain=True)


def with_marks(data: pd.DataFrame, changes: Mapping[str, Marks]) -> pd.DataFrame:
    """The table with these marks added, by column. A None takes a mark away."""
    changed = {name: marks_of(data, name) | marks for name, marks in changes.items()}
    return _with(data, {**_all_marks(data), **changed}, is_plain(data))


def with_column(data: pd.DataFrame, name: str, values: Any, **marks: Unpack[Marks]) -> pd.DataFrame:
    """A table with this column added or replaced. A replaced one keeps its label and role."""
    changed = data.copy(deep=False)
    changed[name] = values
    outdated: Marks = {"kind": None, "logged": None, "missing_codes": None}
    if not marks.get("kind"):
        outdated["unit"] = None
    return with_marks(changed, {name: outdated | marks})


def carry_marks(
    source: pd.DataFrame, result: pd.DataFrame, old_names: dict[str, str] | None = None
) -> pd.DataFrame:
    """`result` with the marks of the columns that it shares with `source`."""
    marks = {name: marks_of(source, (old_names or {}).get(name, name)) for name in result.columns}
    return _with(result, marks, is_plain(source))


def without_absent_levels(data: pd.DataFrame) -> pd.DataFrame:
    """For a table that leaves: no mark names a level or a code whose rows were all removed."""
    changes: dict[str, Marks] = {}
    for name, marks in _all_marks(carry_marks(data, data)).items():
        if marks.keys() & {"positive", "scores"}:
            present = {str(value).removesuffix(".0") for value in data[name].dropna().unique()}
            present |= set(map(str, data[name].dropna().unique()))
            scores = {k: v for k, v in (marks.get("scores") or {}).items() if k in present}
            positive = marks.get("positive") if marks.get("positive") in present else None
            changes[name] = {"scores": scores, "positive": positive}
    return with_marks(carry_marks(data, data), changes)


def sound_marks(attrs: object) -> dict[Any, Any]:
    """The well-formed marks among `attrs` that came from a file, as `attrs` for a table."""
    if not isinstance(attrs, dict) or not isinstance(attrs.get(_COLUMNS), dict):
        return {}
    sound = {
        name: {key: value for key, value in marks.items() if _is_sound(key, value)}
        for name, marks in attrs[_COLUMNS].items()
        if isinstance(marks, dict)
    }
    return dict(_with(pd.DataFrame(), cast(Any, sound), attrs.get(_PLAIN) is True).attrs)


def _is_sound(key: str, value: object) -> bool:
    match key, value:
        case ("kind", str()) | ("role", str()):
            return value in get_args(Kind if key == "kind" else Role)
        case ("label" | "unit" | "positive", str()) | ("logged", bool()):
            return True
        case ("scores", dict() as scores):
            return all(map(_is_number, scores.values()))
        case ("missing_codes", list() as codes):
            return all(map(_is_number, codes))
    return False


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e60


def _all_marks(data: pd.DataFrame) -> Mapping[str, Marks]:
    return cast(Mapping[str, Marks], data.attrs.get(_COLUMNS, {}))


def _with(data: pd.DataFrame, marks: Mapping[str, Marks], plain: bool) -> pd.DataFrame:
    stated = {
        name: cast(Marks, {key: value for key, value in own.items() if value})
        for name, own in marks.items()
        if any(own.values())
    }
    marked = data.copy(deep=False)
    marked.attrs = {_COLUMNS: _MarksByColumn(stated)} if stated or plain else {}
    if plain:
        marked.attrs[_PLAIN] = True
    return marked
