"""A function's name with every one of its options."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dscore.core.errors import InputError
from dscore.recipe.catalog import STEP_ENTRIES
from dscore.table.samples import SAMPLES


@dataclass(frozen=True)
class Source:
    """A sample's name, or a file's name, digest and read options. Never a path or a URL."""

    name: str
    digest: str | None = None
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        is_sample = self.digest is None and self.name in SAMPLES
        return SAMPLES[self.name].title if is_sample else self.name

    @property
    def sample_options(self) -> dict[str, Any]:
        """The read options that apply to a sample."""
        return {name: value for name, value in self.options.items() if name == "infer"}


@dataclass(frozen=True)
class Call:
    function: str
    options: dict[str, Any]
    files: tuple[Source, ...] = ()  # the further tables of a step that joins or appends


def record(function: Callable[..., Any], /, *files: Source, **options: Any) -> Call:
    """Defaults are written out, so that changing one never changes a stored recipe."""
    return Call(function.__name__, checked_options(function, defaults(function) | options), files)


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


@cache
def learns(step: Callable[..., Any]) -> bool:
    """Whether the step can take its means, ranks or levels from another table."""
    return "learn_from" in inspect.signature(step).parameters


def file_count(step: Callable[..., Any]) -> int:
    return table_count(step) - 1 - learns(step)


def step_in_words(step: Call) -> str:
    return STEP_ENTRIES[step.function].wording(*(file.title for file in step.files), **step.options)


@cache
def _keyword_parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function, eval_str=True).parameters
    return {name: each for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY}


@cache
def _adapter(function: Callable[..., Any], option: str) -> TypeAdapter[Any]:
    return TypeAdapter(_keyword_parameters(function)[option].annotation)
