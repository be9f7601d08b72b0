"""A sheet of an xlsx, xls or ODS workbook as a grid."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dscore.core.errors import InputError
from dscore.table.columns import listed
from dscore.table.reading.archives import workbook_kind
from dscore.table.reading.grid import Grid, build_grid
from dscore.table.reading.isolation import parse_isolated
from dscore.table.reading.parsers import Parsed
from dscore.table.reading.sources import load

_DAMAGED = (
    "The workbook is damaged or cut short, or has a cell that no spreadsheet could show. "
    "Save it again as xlsx or CSV."
)
_CALCULATE = "Open the workbook in a spreadsheet program and save it, which calculates them."


@dataclass(frozen=True)
class Sheet:
    name: str
    grid: Grid
    notices: tuple[str, ...]


def sheet_names(content: bytes) -> list[str]:
    """The sheets that hold cells, hidden ones last. A file that is no workbook has none."""
    raw = load(content)[0]
    return list(_parse("list_sheets", raw).facts["sheets"]) if workbook_kind(raw) else []


def read_sheet(raw: bytes, sheet: str | int | None, decimal: str, as_shown: bool) -> Sheet:
    """The sheet's cells, with numbers written with the `decimal` mark."""
    wanted: str | int | None = None
    if sheet is not None:
        wanted = int(sheet) if isinstance(sheet, int | np.integer) else str(sheet)
    parsed = _parse("read_sheet", raw, sheet=wanted, decimal=decimal, as_shown=as_shown)
    facts = parsed.facts
    if parsed.table is None:
        raise InputError(f"The workbook has no sheet {sheet!r}. It has {listed(facts['sheets'])}.")
    grid = build_grid(parsed.table.columns, parsed.table.num_columns, {})
    if facts["uncalculated"] and np.count_nonzero(grid.filled) < 2:
        raise InputError(f"The formulas in '{facts['sheet']}' have no stored result. {_CALCULATE}")
    if not parsed.table.num_rows:
        raise InputError(f"The sheet '{facts['sheet']}' is empty. Choose another sheet.")
    return Sheet(facts["sheet"], grid, tuple(_notices(facts)))


def _parse(function: str, raw: bytes, **options: Any) -> Parsed:
    kind = workbook_kind(raw)
    return parse_isolated(
        f"workbook.{function}", raw, _DAMAGED, measured=kind == "xlsx", kind=kind, **options
    )


def _notices(facts: dict[str, Any]) -> list[str]:
    notices = []
    if facts["hidden_sheet"]:
        notices.append(f"The sheet '{facts['sheet']}' is hidden in the workbook.")
    hidden = {
        "row": [row + 1 for row in facts["hidden_rows"]],
        "column": [_letters(column) for column in facts["hidden_columns"]],
    }
    for what, places in hidden.items():
        if places:
            notices.append(
                f"The sheet has {len(places):,} hidden {what}{'s' * (len(places) > 1)}: "
                f"{listed(places)}. Hidden cells are read like any others, so results and "
                "shared links include them unless a step removes them."
            )
    for row, column in facts["first_uncalculated"]:
        notices.append(
            f"Formulas with no stored result were read as blanks: {facts['uncalculated']:,} in "
            f"all, starting in {_letters(column)}{row + 1}. {_CALCULATE}"
        )
    if not facts["formatting_read"]:
        notices.append(
            "The sheet's formatting is damaged, so a cell shown as 45% was read as 0.45, and "
            "hidden cells could not be told from others. Save the workbook again."
        )
    return notices


def _letters(column: int) -> str:
    """A spreadsheet's name for a column: 0 is A, and 26 is AA."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
