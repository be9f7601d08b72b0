"""Widgets that the pages which compare groups have in common, so that they read the same."""

from collections.abc import Sequence

import pandas as pd

from dscore.core.errors import InputError
from dscore.table.columns import Level, levels, positive_code
from dscore.ui.form import Form
from dscore.views.wording import ADJUSTMENTS, level_name

FIRST_OR_SECOND = ("The first is higher", "The first is lower")
ABOVE_OR_BELOW = ("Above the stated value", "Below the stated value")


def fitting(names: Sequence[str], *taken: str | None, need: str) -> list[str]:
    """The `names` not yet `taken`, of which there must be one."""
    free = [name for name in dict.fromkeys(names) if name not in taken]
    if not free:
        raise InputError(
            f"This needs {need}, and the table has none to spare. If a column was misread, "
            "change its kind on Upload & Describe."
        )
    return free


def two_levels(form: Form, by: str, word: str = "group") -> list[Level]:
    wording, linked = worded(form.levels_of(by)), [*(form.saved("groups") or ()), None, None]
    first = form.choice("first", f"First {word}", wording, linked[0])
    others = {level: text for level, text in wording.items() if level != first}
    return [first, form.choice("second", f"Second {word}", others, linked[1])]


def counted_level(form: Form, value: str) -> Level:
    usual = form.workspace.derive(usual_positive, value)
    return form.choice("positive", "Share of", worded(form.levels_of(value)), usual)


def usual_positive(data: pd.DataFrame, value: str) -> Level:
    found = levels(data, value)
    return found.labels[positive_code(found, None)]


def alternative(form: Form, sides: tuple[str, str]) -> str:
    choices = {"two_sided": "Either way (two-sided)", "greater": sides[0], "less": sides[1]}
    note = "Test one side only if you chose it before seeing the data."
    return form.choice("alternative", "Direction", choices, help=note)


def textbook_correlation(form: Form) -> bool:
    note = "Assumes an even spread and independent rows, and misleads where they fail."
    return form.flag("equal_var", "Textbook p-value only", help=note)


def adjustment(form: Form) -> str:
    note = "Among many p-values, some are small by luck. Adjusting them allows for that."
    return form.choice("adjustment", "Adjustment", ADJUSTMENTS, help=note)


def worded(found: Sequence[Level]) -> dict[Level, str]:
    return {level: level_name(level) for level in found}
