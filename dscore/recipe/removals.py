"""A result, redone without the rows, columns and values that its project has removed.

A pin keeps the steps that it was made with, and a table that is scored keeps all its rows and
columns. Either may hold what the project's steps take away.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from dscore.core.errors import InputError
from dscore.recipe.call import Call, Source
from dscore.recipe.catalog import STEP_ENTRIES
from dscore.recipe.recipe import Recipe
from dscore.recipe.runner import Runner
from dscore.recipe.second_steps import prepare_second

Prepared = tuple[Source, Sequence[Call]]  # a project's table and steps, as they are now


def without_removed(recipe: Recipe, runner: Runner, project: Prepared | None) -> Recipe | None:
    """The recipe itself if it holds nothing that was removed, and None if it cannot do without."""
    runner.view(recipe)  # a fault of the result itself is raised, and not taken for a removal
    try:
        redone = _redone(recipe, runner, project)
        runner.view(redone)
    except InputError:
        return None
    return redone


def _redone(recipe: Recipe, runner: Runner, project: Prepared | None) -> Recipe:
    if project and recipe.sources and _is_same_file(recipe.sources[0], project[0]):
        recipe = _on_later_steps(recipe, project[1])
    if len(recipe.sources) == 2 and _take_away(recipe.steps):
        first, second = recipe.sources
        steps = prepare_second(runner, first, recipe.steps, second, scoring=False).steps
        recipe = replace(recipe, second_steps=steps)
    return recipe


def _take_away(steps: Sequence[Call]) -> bool:
    return any(STEP_ENTRIES[step.function].takes_away for step in steps)


def _is_same_file(one: Source, other: Source) -> bool:
    return (one.digest or one.name) == (other.digest or other.name)


def _on_later_steps(recipe: Recipe, steps: Sequence[Call]) -> Recipe:
    return on_steps(recipe, steps) if _take_away(_later(recipe, steps)) else recipe


def _later(recipe: Recipe, steps: Sequence[Call]) -> Sequence[Call]:
    pairs = zip(recipe.steps, steps, strict=False)
    return steps[len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))) :]


def on_steps(recipe: Recipe, steps: Sequence[Call]) -> Recipe:
    """With `steps` in place of its own, and its columns under the names that those give them."""
    options = recipe.call.options
    for step in _later(recipe, steps):
        if step.function == "rename_column":
            old, new = step.options["column"], step.options["name"]
            options = {name: _renamed(value, old, new) for name, value in options.items()}
    return replace(recipe, steps=tuple(steps), call=replace(recipe.call, options=options))


def _renamed(option: Any, old: str, new: str) -> Any:
    if isinstance(option, list):
        return [_renamed(each, old, new) for each in option]
    if isinstance(option, dict):
        return {key: _renamed(each, old, new) for key, each in option.items()}
    return new if option == old else option
