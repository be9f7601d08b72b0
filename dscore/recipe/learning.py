"""Ties each step of a second table to the first table, from which it takes what it learns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from dscore.recipe.call import Call, Source, defaults, learns, step_in_words
from dscore.recipe.catalog import STEP_ENTRIES, STEPS
from dscore.table.expressions.parsing import clauses, columns_in
from dscore.views.formats import counted


@dataclass(frozen=True, kw_only=True)
class LearningCall(Call):
    """A step that learns from the `first` source as the `earlier` steps left it. Never stored."""

    first: Source
    earlier: tuple[Call, ...]


def learning_from(
    first: Source, steps: Sequence[Call], second_steps: Sequence[Call]
) -> tuple[Call, ...]:
    """`second_steps` are some of `steps`, in order, so each is tied to the next one like it.

    One with no such counterpart, which only a recipe written by hand can have, learns afresh.
    """
    tied, start = list(second_steps), 0
    for place, step in enumerate(second_steps):
        if not learns(STEPS[step.function]):
            continue
        for position in range(start, len(steps)):
            if _comes_from(step, steps[position]):
                earlier = tuple(steps[:position])
                tied[place] = LearningCall(
                    step.function, step.options, step.files, first=first, earlier=earlier
                )
                start = position + 1
                break
    return tuple(tied)


def filter_parts(step: Call) -> tuple[list[str], Literal["and", "or"]]:
    """The parts of a filter that each discard rows by themselves, and the word between them."""
    word: Literal["and", "or"] = "or" if step.options.get("remove") else "and"
    return clauses(step.options["condition"], word), word


def _comes_from(step: Call, original: Call) -> bool:
    """Whether `step` is `original`, or the part of it that `prepare_second` found to apply."""
    if step.function != original.function:
        return False
    entry = STEP_ENTRIES[step.function]
    ours, theirs = (defaults(entry.function) | each.options for each in (step, original))
    if step.function == "filter_rows":
        return set(filter_parts(step)[0]) <= set(filter_parts(original)[0])
    if entry.column_by_column and set(ours["columns"]) <= set(theirs["columns"]):
        ours["columns"] = theirs["columns"]
    if step.function == "join_table":
        ours["how"] = theirs["how"]
    return ours == theirs


def blanks_caution(step: Call, before: pd.DataFrame, after: pd.DataFrame) -> str | None:
    """In a second table, a value that a step cannot take becomes blank. This says how often."""
    match step.function, step.options:
        case "compute_column", {"name": output, "expression": expression}:
            inputs = columns_in(expression)
        case "keep_correction", {"name": output, "value": value}:
            inputs = [value]
        case "change_kind", {"column": output}:
            inputs = [output]
        case _:
            return None
    lost = after[output].isna().to_numpy() & before[inputs].notna().to_numpy().all(axis=1)
    if not lost.any():
        return None
    return (
        f"In the second table, '{output}' is blank in {counted(int(lost.sum()), 'row')} where its "
        f"step has no result, first in row {lost.argmax() + 1:,}. The step: {step_in_words(step)}."
    )
