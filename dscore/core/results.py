"""The decorator for a result's class, which freezes it and lets it show itself."""

import textwrap
from dataclasses import dataclass, field, fields
from html import escape
from typing import Any, TypeVar, dataclass_transform

import pandas as pd

Class = TypeVar("Class", bound=type)

_LONGEST_LIST = 12
_PRINTED_ROWS = 12
_NOTEBOOK_ROWS = 30
_LINE_LENGTH = 100


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def result_class(cls: Class) -> Class:
    """A frozen dataclass that prints as a summary, and shows as labelled numbers in a notebook.

    Fields declared with `repr=False`, such as what only a figure needs, are left out of both.
    """
    for name, method in {"__repr__": _as_text, "_repr_html_": _as_html}.items():
        setattr(cls, name, method)
    return dataclass(frozen=True, repr=False)(cls)  # type: ignore[return-value]


def _as_text(result: Any) -> str:
    values, tables, cautions = _parts(result)
    width = max(map(len, values), default=0)
    lines = [type(result).__name__, *(f"  {name:{width}}  {text}" for name, text in values.items())]
    for name, table in tables.items():
        text = table.to_string(max_rows=_PRINTED_ROWS, line_width=_LINE_LENGTH, float_format=_text)
        lines += ["", f"{name}:", text]
    for caution in cautions:
        lines += ["", textwrap.fill(f"Caution: {caution}", _LINE_LENGTH)]
    return "\n".join(lines)


def _as_html(result: Any) -> str:
    values, tables, cautions = _parts(result)
    rows = (f"<tr><th>{name}</th><td>{escape(text)}</td></tr>" for name, text in values.items())
    parts = [f"<b>{type(result).__name__}</b><table>{''.join(rows)}</table>"]
    for name, table in tables.items():
        parts += [f"<b>{name}</b>", table.to_html(max_rows=_NOTEBOOK_ROWS, float_format=_text)]
    return "".join([*parts, *(f"<p>Caution: {escape(caution)}</p>" for caution in cautions)])


def _parts(result: Any) -> tuple[dict[str, str], dict[str, pd.DataFrame], tuple[str, ...]]:
    shown = {each.name: getattr(result, each.name) for each in fields(result) if each.repr}
    cautions = shown.pop("cautions", ())
    values = {name: _text(value) for name, value in shown.items() if _is_plain(value)}
    tables = {
        name: _plain_columns(value)
        for name, value in shown.items()
        if isinstance(value, pd.DataFrame) and not value.empty
    }
    return values, tables, cautions


def _plain_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Without the columns that are blank, or that hold a whole array in each cell."""
    filled = table.dropna(axis="columns", how="all")
    nested = [name for name, cells in filled.items() if pd.api.types.is_list_like(cells.iloc[0])]
    return filled.drop(columns=nested)


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple | list):
        return 0 < len(value) <= _LONGEST_LIST and all(map(_is_plain, value))
    return pd.api.types.is_scalar(value) and value is not None and value != ""


def _text(value: object) -> str:
    if isinstance(value, tuple) and hasattr(value, "_fields"):  # an Estimate
        return " ".join(map(_text, value))
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_text, value))})"
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.5g}"
    return str(value)
