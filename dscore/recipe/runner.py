"""Runs recipes: from sources to tables, results and views."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pandas as pd

from dscore.errors import InputError
from dscore.recipe.cache import Cache, Key
from dscore.recipe.call import Call
from dscore.recipe.catalog import ANALYSES, STEPS
from dscore.recipe.recipe import Recipe, Source
from dscore.reuse import reusing
from dscore.table.reading import Reading, read_file
from dscore.table.samples import load_sample
from dscore.views.view import View

Value = TypeVar("Value")


@dataclass(frozen=True)
class Runner:
    files: Mapping[str, bytes]  # by digest
    cache: Cache = field(default_factory=Cache)

    def reading(self, source: Source) -> Reading:
        """How a file was read. Samples have no reading."""
        return self.remember(
            source,
            (),
            "reading",
            lambda: read_file(self.files[str(source.digest)], **source.options),
        )

    def table(self, source: Source, steps: Sequence[Call] = ()) -> pd.DataFrame:
        if steps:
            step, options = STEPS[steps[-1].function], steps[-1].options
            return self.remember(
                source, steps, "table", lambda: step(self.table(source, steps[:-1]), **options)
            )
        if source.digest is None:
            return self.remember(source, (), "table", lambda: load_sample(source.name))
        return self.reading(source).table

    def result(self, recipe: Recipe) -> Any:
        return self.cache.remember(self._key(recipe, "result"), lambda: self._analyse(recipe))

    def view(self, recipe: Recipe) -> View:
        view = ANALYSES[recipe.call.function].view
        return self.cache.remember(self._key(recipe, "view"), lambda: view(self.result(recipe)))

    def is_ready(self, recipe: Recipe) -> bool:
        return any(self._key(recipe, part) in self.cache for part in ("view", "result"))

    def remember(
        self, source: Source, steps: Sequence[Call], part: str, compute: Callable[[], Value]
    ) -> Value:
        """Cache something that depends only on this table and on what `part` spells out."""
        key = self._digests([source]), repr((source, tuple(steps), part))
        return self.cache.remember(key, compute)

    def _analyse(self, recipe: Recipe) -> Any:
        function = ANALYSES[recipe.call.function].function
        tables = [self.table(source, steps) for source, steps in recipe.tables()]
        if not tables:
            return function(**recipe.call.options)
        source, steps = recipe.tables()[0]
        with reusing(tables[0], lambda part, compute: self.remember(source, steps, part, compute)):
            return function(*tables, **recipe.call.options)

    def _key(self, recipe: Recipe, part: str) -> Key:
        return self._digests(recipe.sources), repr((recipe.tables(), recipe.call, part))

    def _digests(self, sources: Sequence[Source]) -> tuple[str | None, ...]:
        # Knowing a digest must not be enough to get another visitor's table from the cache.
        for source in sources:
            if source.digest is not None and source.digest not in self.files:
                raise InputError(f"The file '{source.name}' is not here. Upload it again.")
        return tuple(source.digest for source in sources)
