"""Runs recipes: from sources to tables, results and views."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

import pandas as pd

from dscore import Reading, read_file
from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.core.reuse import part_key, reusing
from dscore.recipe.cache import Cache, Key
from dscore.recipe.call import Call
from dscore.recipe.catalog import ANALYSES, STEPS
from dscore.recipe.learning import LearningCall, blanks_caution
from dscore.recipe.recipe import Recipe, Source, files_of
from dscore.table.samples import load_sample
from dscore.views.figure_edits import edited_view
from dscore.views.labels import labelled_view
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
            return self.remember(source, steps, "table", lambda: self._prepare(source, steps))
        if source.digest is None:
            return self.remember(
                source, (), "table", lambda: load_sample(source.name, **source.sample_options)
            )
        return self.reading(source).table

    def result(self, recipe: Recipe) -> Any:
        return self.cache.remember(self._key(recipe, "result"), lambda: self._analyse(recipe))

    def view(self, recipe: Recipe) -> View:
        """With the recipe's edits, which are made on copies of the figures."""
        view, edits = self._unedited_view(recipe), recipe.figure_edits
        if not edits:
            return view
        return self.cache.remember(self._key(recipe, repr(edits)), lambda: edited_view(view, edits))

    def _unedited_view(self, recipe: Recipe) -> View:
        def make() -> View:
            view, result = ANALYSES[recipe.call.function].view, self.result(recipe)
            if not recipe.sources:
                return view(result)
            first, *others = recipe.tables()
            shown = labelled_view(view, result, self.table(*first))
            blanks = [caution for other in others for caution in self._blanks_cautions(*other)]
            return replace(shown, cautions=(*shown.cautions, *blanks))

        return self.cache.remember(self._key(recipe, "view"), make)

    def is_ready(self, recipe: Recipe) -> bool:
        return any(self._key(recipe, part) in self.cache for part in ("view", "result"))

    def derive(
        self,
        source: Source,
        steps: Sequence[Call],
        function: Callable[..., Value],
        /,
        *arguments: Any,
        **options: Any,
    ) -> Value:
        """`function(table, ...)`, cached together with the parts that analyses `reuse`."""

        def compute() -> Value:
            with self._reusing(source, steps) as table:
                return function(table, *arguments, **options)

        return self.remember(source, steps, part_key(function, arguments, options), compute)

    def _prepare(self, source: Source, steps: Sequence[Call]) -> pd.DataFrame:
        step = steps[-1]
        tables = [self.table(source, steps[:-1]), *map(self.table, step.files)]
        if isinstance(step, LearningCall):
            tables.append(self.table(step.first, step.earlier))
        prepared = STEPS[step.function](*tables, **step.options)
        if (size := prepared.memory_usage().sum()) > tables[0].memory_usage().sum():
            check_limit("table_mb", size / MEGABYTE)
        return prepared

    def _blanks_cautions(self, source: Source, steps: Sequence[Call]) -> Iterator[str]:
        tables = (self.table(source, steps[:done]) for done in range(len(steps) + 1))
        for step, (before, after) in zip(steps, pairwise(tables), strict=True):
            if caution := blanks_caution(step, before, after):
                yield caution

    def _analyse(self, recipe: Recipe) -> Any:
        function = ANALYSES[recipe.call.function].function
        if not recipe.sources:
            return function(**recipe.call.options)
        first, *others = recipe.tables()
        with self._reusing(*first) as table:
            return function(table, *(self.table(*other) for other in others), **recipe.call.options)

    @contextmanager
    def _reusing(self, source: Source, steps: Sequence[Call]) -> Iterator[pd.DataFrame]:
        table = self.table(source, steps)
        with reusing(table, partial(self.remember, source, steps)):
            yield table

    def remember(
        self, source: Source, steps: Sequence[Call], part: str, compute: Callable[[], Value]
    ) -> Value:
        sources = [source, *files_of(steps)]
        for step in steps:
            if isinstance(step, LearningCall):
                sources += [step.first, *files_of(step.earlier)]
        key = self._digests(sources), repr((source, tuple(steps), part))
        return self.cache.remember(key, compute)

    def _key(self, recipe: Recipe, part: str) -> Key:
        return self._digests(recipe.all_sources()), repr((recipe.tables(), recipe.call, part))

    def _digests(self, sources: Sequence[Source]) -> tuple[str | None, ...]:
        # Knowing a digest must not be enough to get another visitor's table from the cache.
        for source in sources:
            if source.digest is not None and source.digest not in self.files:
                raise InputError(f"The file '{source.name}' is not here. Upload it again.")
        return tuple(dict.fromkeys(source.digest for source in sources))
