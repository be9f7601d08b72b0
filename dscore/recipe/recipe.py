"""A recipe: where a table comes from, how it is prepared, and the analysis run on it."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from dscore import read_table
from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.recipe.call import Call, checked_options, table_count
from dscore.recipe.catalog import ANALYSES, STEPS
from dscore.recipe.migrations import FORMAT as FORMAT
from dscore.recipe.migrations import upgraded_recipe
from dscore.table.columns import listed
from dscore.table.samples import SAMPLES

Record = TypeVar("Record")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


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


@dataclass(frozen=True, kw_only=True)
class Recipe:
    version: int = FORMAT
    sources: tuple[Source, ...]
    steps: tuple[Call, ...] = ()
    second_steps: tuple[Call, ...] = ()  # those that prepare a second source
    call: Call
    note: str = ""

    @property
    def title(self) -> str:
        return ANALYSES[self.call.function].title

    def tables(self) -> list[tuple[Source, tuple[Call, ...]]]:
        return list(zip(self.sources, (self.steps, self.second_steps), strict=False))


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digests_in(recipes: Sequence[Recipe]) -> set[str]:
    return {source.digest for recipe in recipes for source in recipe.sources if source.digest}


def distinct_sources(recipes: Sequence[Recipe]) -> list[Source]:
    """In order of first use. A file read in two ways, such as two sheets, counts once."""
    sources = [source for recipe in recipes for source in recipe.sources]
    return list({source.digest or source.name: source for source in sources}.values())


def on_other_files(recipes: Sequence[Recipe], others: Sequence[Source]) -> list[Recipe]:
    """The same analyses, with `others` in the place of their distinct sources."""
    before = distinct_sources(recipes)
    if len(others) != len(before):
        names = listed([source.title for source in before])
        raise InputError(f"The recipe needs a file for each of {names}, and has {len(others)}.")
    swap = {old.digest or old.name: new for old, new in zip(before, others, strict=True)}

    def swapped(old: Source) -> Source:
        new = swap[old.digest or old.name]
        return replace(new, options=old.options | new.options if new.digest else {})

    return [replace(recipe, sources=tuple(map(swapped, recipe.sources))) for recipe in recipes]


def to_json(record: object) -> bytes:
    return _adapter(type(record)).dump_json(record)


def recipes_to_json(recipes: Sequence[Recipe]) -> str:
    return json.dumps([asdict(recipe) for recipe in recipes], indent=2, ensure_ascii=False)


def recipes_from_json(text: str | bytes) -> list[Recipe]:
    """Read a recipe file of any format, which is untrusted input."""
    return check_recipes([upgraded_recipe(recipe) for recipe in parse(list[Recipe], text)])


def parse(shape: type[Record], text: str | bytes) -> Record:
    """JSON as the given dataclasses, with nothing missing, added or of another type."""
    check_limit("recipe_kb", len(text) / 1000)
    try:
        return cast(Record, _adapter(shape).validate_json(text, strict=True, extra="forbid"))
    except ValidationError as error:
        first = error.errors()[0]
        place = "/".join(map(str, first["loc"])) or "its start"
        raise InputError(f"This is not a dscore recipe. At {place}: {first['msg']}.") from None


def check_recipes(recipes: list[Recipe]) -> list[Recipe]:
    if not recipes:
        raise InputError("The recipe holds no analysis.")
    check_limit("pins", len(recipes))
    for recipe in recipes:
        _check_recipe(recipe)
    return recipes


def _check_recipe(recipe: Recipe) -> None:
    if recipe.call.function not in ANALYSES:
        raise InputError(f"There is no analysis '{recipe.call.function}'.")
    function = ANALYSES[recipe.call.function].function
    checked_options(function, recipe.call.options)
    if len(recipe.sources) != table_count(function):
        raise InputError(
            f"{recipe.title} takes {table_count(function)} tables, not {len(recipe.sources)}."
        )
    for source in recipe.sources:
        checked_options(read_table, source.options)
    for steps in (recipe.steps, recipe.second_steps):
        check_limit("steps", len(steps))
        for step in steps:
            if step.function not in STEPS:
                raise InputError(f"There is no preparation step '{step.function}'.")
            checked_options(STEPS[step.function], step.options)
