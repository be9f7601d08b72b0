"""A function's name with every one of its options."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dscore.core.errors import InputError
from dscore.recipe.catalog import STEP_WORDINGS


@dataclass(frozen=True)
class Call:
    function: str
    options: dict[str, Any]


def record(function: Callable[..., Any], /, **options: Any) -> Call:
    """Defaults are written out, so that changing one never changes a stored recipe."""
    return Call(function.__name__, checked_options(function, defaults(function) | options))


def checked_options(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    """The options as JSON would hold them, if they fit the function's annotations."""
    parameters = _keyword_parameters(function)
    for name in sorted(options.keys() - parameters.keys()):
        raise InputError(f"{function.__name__} has no option '{name}'.")
    for name in sorted(parameters.keys() - options.keys() - defaults(function).keys()):
        raise InputError(f"{function.__name__} needs the option '{name}'.")
    checked = {}
    for name in filter(options.__contains__, parameters):
        adapter = _adapter(function, name)
        try:
            text = json.dumps(options[name], allow_nan=False)
            checked[name] = adapter.dump_python(
                adapter.validate_json(text, strict=True), mode="json"
            )
        except ValueError as error:
            rule = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
            given = f"{options[name]!r:.80}"
            raise InputError(f"The option '{name}' cannot be {given}. {rule}.") from None
    return checked


def defaults(function: Callable[..., Any]) -> dict[str, Any]:
    return {
        name: parameter.default
        for name, parameter in _keyword_parameters(function).items()
        if parameter.default is not parameter.empty
    }


@cache
def table_count(function: Callable[..., Any]) -> int:
    """The positional parameters are the tables."""
    return len(inspect.signature(function).parameters) - len(_keyword_parameters(function))


def step_in_words(step: Call) -> str:
    return STEP_WORDINGS[step.function](**step.options)


@cache
def _keyword_parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function, eval_str=True).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}


@cache
def _adapter(function: Callable[..., Any], option: str) -> TypeAdapter[Any]:
    return TypeAdapter(_keyword_parameters(function)[option].annotation)
