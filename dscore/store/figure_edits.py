"""The edits of a project's figures. They are kept for the question that they were made for."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from inspect import signature
from typing import Any

from dscore.recipe.call import Call
from dscore.recipe.catalog import ANALYSES
from dscore.recipe.recipe import Recipe, digest_of
from dscore.views.figure_edits import FigureEdits

EditsByQuestion = dict[str, tuple[FigureEdits, ...]]

_MOST_QUESTIONS = 50


def question_of(call: Call) -> str:
    """Other columns, levels or methods are another question. Another seed or bin count is not."""
    amounts = _amounts(ANALYSES[call.function].function)
    chosen = {name: value for name, value in call.options.items() if name not in amounts}
    return digest_of(json.dumps([call.function, chosen], sort_keys=True).encode())[:16]


def remembering(kept: EditsByQuestion, recipe: Recipe) -> EditsByQuestion:
    """`kept`, with the recipe's edits in place of any earlier ones for its question."""
    question = question_of(recipe.call)
    others = [(each, edits) for each, edits in kept.items() if each != question]
    own = [(question, recipe.figure_edits)] if recipe.figure_edits else []
    return dict([*others, *own][-_MOST_QUESTIONS:])


def with_edits(recipe: Recipe, edits: FigureEdits) -> Recipe:
    others = tuple(each for each in recipe.figure_edits if each.figure != edits.figure)
    is_reset = edits == FigureEdits(edits.figure)
    return replace(recipe, figure_edits=others if is_reset else (*others, edits))


@cache
def _amounts(function: Callable[..., Any]) -> set[str]:
    parameters = signature(function, eval_str=True).parameters
    numbers = (int, float, int | None, float | None)
    return {name for name, each in parameters.items() if each.annotation in numbers}
