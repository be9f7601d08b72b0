"""Numbers whose mark changes their meaning: "<0.5" among measurements, "11%" beside 0.13."""

import numpy as np
import pyarrow.compute as pc

from dscore.core.arrays import Flags, Floats
from dscore.table.reading.cells import Cells, any_contains, matches, to_flags
from dscore.table.reading.numbers import Numbers, read_numbers
from dscore.table.reading.report import Question

BOUND = "^[<>≤≥]=? ?"
_SHARE_OF_LIMIT = {"half": 0.5, "limit": 1.0, "zero": 0.0}


def read_with_limits(cells: Cells, decimal: str | None) -> tuple[Numbers, Flags | None]:
    """The numbers with each censored value as its limit, and which those are, if any."""
    numbers = read_numbers(cells, decimal)
    all_read = np.count_nonzero(np.isnan(numbers.values)) == cells.null_count
    if all_read or not (bounded := matches(cells, BOUND)).any():
        return numbers, None
    numbers = read_numbers(pc.replace_substring_regex(cells, BOUND, ""), decimal)
    censored = bounded & np.isfinite(numbers.values)
    return numbers, censored if censored.any() else None


def substitute_censored(cells: Cells, limits: Floats, censored: Flags, choice: str) -> Floats:
    if choice == "blank":
        return np.where(censored, np.nan, limits)
    return np.where(censored & matches(cells, "^[<≤]"), _SHARE_OF_LIMIT[choice] * limits, limits)


def ask_censored(column: str, cells: Cells, limits: Floats, censored: Flags) -> Question:
    below = censored & matches(cells, "^[<≤]")
    row = int((below if below.any() else censored).argmax())
    shares = _SHARE_OF_LIMIT if below.any() else {"limit": 1.0}
    choices = {choice: f"{share * limits[row]:g}" for choice, share in shares.items()}
    return Question(column, cells[row].as_py(), "censored", choices | {"blank": "no value"})


def bare_fractions(cells: Cells, values: Floats) -> Flags | None:
    """The cells with no percent sign, if others have one and these are small like shares."""
    if not any_contains(cells, "%"):
        return None
    bare: Flags = ~to_flags(pc.match_substring(cells, "%")) & (np.abs(values) > 0)
    return bare if bare.any() and np.median(np.abs(values[bare])) <= 1 else None


def ask_percent(column: str, cells: Cells, values: Floats, bare: Flags) -> Question:
    row = int(bare.argmax())
    choices = {"fraction": f"{100 * values[row]:g}%", "percent": f"{values[row]:g}%"}
    return Question(column, cells[row].as_py(), "bare_percent", choices)
