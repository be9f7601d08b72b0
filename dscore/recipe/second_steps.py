"""Which of the first table's steps prepare a second table, which may lack some of its columns."""

from collections.abc import Sequence
from dataclasses import replace

from dscore.core.errors import InputError
from dscore.recipe.call import Call
from dscore.recipe.recipe import Source
from dscore.recipe.runner import Runner

_DISCARDING = ("filter_rows", "remove_duplicates", "keep_columns", "remove_columns")


def second_steps(
    runner: Runner, second: Source, steps: Sequence[Call], *, scoring: bool
) -> dict[int, Call]:
    """The steps that apply, by their position in `steps`.

    A table for `scoring` keeps all its rows and columns, so that no customer or ID goes missing,
    unless a later step works only without them.
    """
    fitting = _fitting(runner, second, dict(enumerate(steps)))
    for position, step in reversed(list(fitting.items())):
        if scoring and step.function in _DISCARDING:
            rest = {place: other for place, other in fitting.items() if place != position}
            if _fitting(runner, second, rest) == rest:
                fitting = rest
    return fitting


def _fitting(runner: Runner, second: Source, steps: dict[int, Call]) -> dict[int, Call]:
    fitting: dict[int, Call] = {}
    for position, step in steps.items():
        narrowed = step
        if step.function == "set_missing":  # often names every column, the target among them
            present = runner.table(second, tuple(fitting.values())).columns
            columns = [name for name in step.options["columns"] if name in present]
            narrowed = replace(step, options={**step.options, "columns": columns})
        try:
            runner.table(second, (*fitting.values(), narrowed))
        except InputError:
            continue
        fitting[position] = narrowed
    return fitting
