"""The description of each column, in words."""

from typing import Any

import pandas as pd

from dscore.views.wording import capital, level_name

KINDS = {
    "number": "number",
    "category": "category",
    "ordered": "ordered",
    "yes_no": "yes/no",
    "date": "date",
    "duration": "duration",
    "text": "text",
    "id": "ID",
}
_MOST_LEVELS = 12


def columns_grid(described: pd.DataFrame) -> pd.DataFrame:
    """The table of `describe_columns`, as text."""
    rows = [
        {
            "Column": name,
            "Kind": KINDS[row["kind"]],
            "Label": row["label"],
            "Unit": row["unit"],
            "Role": row["role"],
            "Levels": _levels(row),
            "Positive": "" if row["positive"] is None else level_name(row["positive"]),
            "Likely missing": ", ".join(map(code_name, row["missing_codes"])),
            "Why this kind": capital(row["reason"]),
        }
        for name, row in described.to_dict("index").items()
    ]
    return pd.DataFrame(rows, dtype="str")


def code_name(code: object) -> str:
    return f"{code:.15g}" if isinstance(code, float) else str(code)


def _levels(row: dict[Any, Any]) -> str:
    names = list(map(level_name, row["levels"]))
    if row["scores"]:
        names = [f"{name} ({score:g})" for name, score in zip(names, row["scores"], strict=True)]
    shown = [*names[:_MOST_LEVELS], "…"] if len(names) > _MOST_LEVELS else names
    return (" < " if row["kind"] == "ordered" else ", ").join(shown)
