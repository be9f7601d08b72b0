"""Which of the first table's steps prepare a second table, which may lack some of its columns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

import dscore
from dscore.core.errors import InputError
from dscore.recipe.call import Call, Source, record
from dscore.recipe.catalog import STEP_ENTRIES
from dscore.recipe.learning import filter_parts, learning_from
from dscore.recipe.recipe import Recipe, on_other_files
from dscore.recipe.runner import Runner
from dscore.table.expressions.parsing import columns_in
from dscore.table.reading.second_file import options_like


@dataclass(frozen=True)
class SecondTable:
    table: pd.DataFrame
    applied: dict[int, Call]  # by position among the first table's steps, fitted to this table
    skipped: dict[int, str]  # likewise, with the reason

    @property
    def steps(self) -> tuple[Call, ...]:
        """For a recipe's `second_steps`."""
        return tuple(self.applied.values())


def prepare_second(
    runner: Runner, first: Source, steps: Sequence[Call], second: Source, *, scoring: bool
) -> SecondTable:
    """The second table, prepared with what the steps learned on the first.

    A table for `scoring` keeps all its rows and columns, so that no customer or ID goes missing,
    unless a later step works only without them. Otherwise every filter and removal is applied as
    far as the table's columns allow, which is the form to compare and to share.
    """
    discarding = {p for p, step in enumerate(steps) if STEP_ENTRIES[step.function].only_discards}
    if not scoring:
        return _attempt(runner, first, steps, second, (), scoring=False)
    whole = _attempt(runner, first, steps, second, discarding, scoring=True)
    if whole.skipped.keys() == discarding:
        return whole
    # Some step did not apply. See whether it would after discarding, and discard no more than that.
    best = _attempt(runner, first, steps, second, (), scoring=True)
    left_out: set[int] = set()
    for position in sorted(discarding, reverse=True):
        attempt = _attempt(runner, first, steps, second, {*left_out, position}, scoring=True)
        if attempt.skipped.keys() - discarding <= best.skipped.keys():
            best, left_out = attempt, {*left_out, position}
    return best


def on_new_files(
    runner: Runner, recipes: Sequence[Recipe], others: Sequence[Source]
) -> list[Recipe]:
    """`on_other_files`, with a new second table read by the conventions of the first."""
    moved = on_other_files(recipes, others)
    for place, (old, new) in enumerate(zip(recipes, moved, strict=True)):
        if len(new.sources) == 2 and new.sources != old.sources and new.sources[1].digest:
            first, second = new.sources
            chosen = next(other.options for other in others if other.digest == second.digest)
            options = second.options | _options_like(runner, first, second) | chosen
            moved[place] = replace(new, sources=(first, replace(second, options=options)))
    return moved


def _options_like(runner: Runner, first: Source, second: Source) -> dict[str, Any]:
    table, reading = runner.table(first), runner.reading(first) if first.digest else None
    return runner.remember(
        second,
        (),
        f"options like {first}",
        lambda: options_like(runner.files[str(second.digest)], table, reading, first.options),
    )


def _attempt(
    runner: Runner,
    first: Source,
    steps: Sequence[Call],
    second: Source,
    left_out: Collection[int],
    *,
    scoring: bool,
) -> SecondTable:
    table, applied, skipped = runner.table(second), dict[int, Call](), dict[int, str]()

    def apply(position: int, step: Call) -> pd.DataFrame:
        prepared = runner.table(second, learning_from(first, steps, [*applied.values(), step]))
        applied[position] = step
        return prepared

    for position, step in enumerate(steps):
        entry = STEP_ENTRIES[step.function]
        if entry.first_only:
            skipped[position] = "It is about the first table's own rows."
        elif position in left_out:
            skipped[position] = "A table that is scored keeps its rows and columns."
        elif (fitted := _fitted(step, table.columns, scoring=scoring)) is None:
            skipped[position] = "This table lacks the columns that it needs."
        else:
            try:
                table = apply(position, fitted)
            except InputError as error:
                # Skipping a removal would let through what it was meant to hold back.
                if entry.only_discards and not scoring:
                    raise InputError(f"In '{second.title}', step {position + 1}: {error}") from None
                skipped[position] = str(error)
                if stale := _replaced_column(runner, first, steps[: position + 1], table):
                    table = apply(position, record(dscore.remove_columns, columns=[stale]))
    return SecondTable(table, applied, skipped)


def _fitted(step: Call, present: Collection[str], *, scoring: bool) -> Call | None:
    """As much of the step as applies to a table with these columns, if any does."""
    options = dict(step.options)
    if STEP_ENTRIES[step.function].column_by_column:
        options["columns"] = [name for name in options["columns"] if name in present]
        if not options["columns"] and step.function != "keep_columns":
            return None
    elif step.function == "remove_duplicates":
        if any(name not in present for name in options.get("columns") or ()):
            return None
    elif step.function == "filter_rows":
        parts, joined_by = filter_parts(step)
        usable = [part for part in parts if all(name in present for name in columns_in(part))]
        if not usable:
            return None
        if usable != parts:
            options["condition"] = f" {joined_by} ".join(usable)
    elif step.function == "join_table" and (scoring or options.get("how") == "outer"):
        options["how"] = "left"
    return replace(step, options=options)


def _replaced_column(
    runner: Runner, first: Source, steps: Sequence[Call], second: pd.DataFrame
) -> str | None:
    """The column that the last step recomputes in place. Left as it is, it would mislead."""
    name = steps[-1].options["name"] if steps[-1].function == "compute_column" else None
    return name if name in second and name in runner.table(first, steps[:-1]) else None
