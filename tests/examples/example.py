from collections.abc import Callable
from dataclasses import dataclass

from dscore.recipe.call import record
from dscore.recipe.recipe import Recipe, Source


@dataclass(frozen=True)
class Example:
    """A call on samples. Together, a function's examples move every option off its default."""

    function: Callable
    samples: list[str]
    options: dict

    def recipe(self):
        sources = tuple(map(Source, self.samples))
        return Recipe(sources=sources, call=record(self.function, **self.options))
