"""How a result shows itself in a notebook: `_repr_html_ = result_html` in its class."""

from dataclasses import fields
from html import escape
from typing import Any

import pandas as pd

_LONGEST_LIST = 12


def result_html(result: Any) -> str:
    """The plain fields, then the tables, then the cautions. Fields for drawing are left out."""
    values = {field.name: getattr(result, field.name) for field in fields(result) if field.repr}
    cautions = values.pop("cautions")
    rows = "".join(
        f"<tr><th>{name}</th><td>{escape(_text(value))}</td></tr>"
        for name, value in values.items()
        if _is_plain(value)
    )
    tables = [
        value.to_html(max_rows=30) for value in values.values() if isinstance(value, pd.DataFrame)
    ]
    notes = [f"<p>Caution: {escape(caution)}</p>" for caution in cautions]
    return "".join([f"<b>{type(result).__name__}</b><table>{rows}</table>", *tables, *notes])


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple | list):
        return 0 < len(value) <= _LONGEST_LIST and all(map(_is_plain, value))
    return isinstance(value, str | int | float)


def _text(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_text, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
