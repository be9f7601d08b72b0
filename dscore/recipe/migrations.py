"""Upgrades what an earlier release stored, on loading, to calls that mean what they meant.

A default is free to change: give its old value here, under the format that had it. Each format has
fixtures in tests/stored, with the numbers that its release gave.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dscore.core.errors import InputError

if TYPE_CHECKING:
    from dscore.recipe.call import Call
    from dscore.recipe.recipe import Recipe, Source

FORMAT = 2

Options = dict[str, Any]

# By function: the options that format 1 lacked or whose default has changed, as they were then.
_FORMAT_1_OPTIONS: dict[str, Options] = {
    "read_table": {"infer": False, "censored": "blank"},
}
_FORMAT_1_PAGES = {"correction": "distributions"}


def check_format(version: int) -> None:
    if not 1 <= version <= FORMAT:
        raise InputError(
            f"This was stored in format {version}, and this dscore reads formats 1 to {FORMAT}. "
            "Open it with a newer dscore."
        )


def upgraded_recipe(recipe: "Recipe") -> "Recipe":
    version = recipe.version
    check_format(version)
    return replace(
        recipe,
        version=FORMAT,
        sources=tuple(upgraded_source(source, version) for source in recipe.sources),
        steps=tuple(upgraded_call(step, version) for step in recipe.steps),
        second_steps=tuple(upgraded_call(step, version) for step in recipe.second_steps),
        call=upgraded_call(recipe.call, version),
    )


def upgraded_call(call: "Call", version: int) -> "Call":
    """An analysis or a step, as stored in format `version`."""
    return replace(call, options=_upgraded_options(call.function, call.options, version))


def upgraded_source(source: "Source", version: int) -> "Source":
    return replace(source, options=_upgraded_options("read_table", source.options, version))


def upgraded_settings(settings: dict[str, Options], version: int) -> dict[str, Options]:
    """The values of each page's widgets."""
    pages = _FORMAT_1_PAGES if version == 1 else {}
    return {pages.get(page, page): chosen for page, chosen in settings.items()}


def _upgraded_options(function: str, options: Options, version: int) -> Options:
    implied = _FORMAT_1_OPTIONS.get(function, {}) if version == 1 else {}
    return options | {name: value for name, value in implied.items() if name not in options}
