"""One visitor's table, steps, settings and pinned results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from dscore import Reading
from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.recipe.cache import Cache
from dscore.recipe.call import Call, record, table_count
from dscore.recipe.catalog import PAGE_OF
from dscore.recipe.recipe import Recipe, Source, digest_of
from dscore.recipe.runner import Runner
from dscore.recipe.second_steps import second_steps
from dscore.recipe.sharing import Shared
from dscore.store.working_copies import Work
from dscore.table.kinds import ColumnProfile, profile

Value = TypeVar("Value")

CACHE = Cache()


@dataclass
class Workspace:
    work: Work = field(default_factory=Work)
    files: dict[str, bytes] = field(default_factory=dict)  # by digest
    seen: set[str] = field(default_factory=set)  # digests whose traces the cache may still hold
    refused: tuple[str, bytes, str] | None = None  # an unreadable file's name, content and fault
    promised: list[Call] = field(default_factory=list)  # what an opened link must show
    awaiting: Shared | None = None  # a link's recipe, until the guest brings a file for it

    @property
    def runner(self) -> Runner:
        return Runner(self.files, CACHE)

    @property
    def source(self) -> Source:
        if self.work.source is None:
            raise InputError("This needs a table. Upload a file or pick a sample.")
        return self.work.source

    @property
    def loaded_sources(self) -> list[Source]:
        return [source for source in (self.work.source, self.work.second) if source]

    @property
    def data(self) -> pd.DataFrame:
        """The prepared table. Other visitors may hold the same object: never change it."""
        return self.runner.table(self.source, self.work.steps)

    @property
    def reading(self) -> Reading | None:
        source = self.work.source
        return self.runner.reading(source) if source and source.digest else None

    @property
    def columns(self) -> dict[str, ColumnProfile]:
        return self.derive(profile) if self.work.source else {}

    def derive(self, function: Callable[..., Value], /, *arguments: Any, **options: Any) -> Value:
        """`function(data, ...)`, cached. For what a page needs in order to offer its choices."""
        return self.runner.derive(self.source, self.work.steps, function, *arguments, **options)

    def settings(self, page: str) -> dict[str, Any]:
        return self.work.settings.setdefault(page, {})

    def load_sample(self, name: str) -> None:
        self._start_on(Source(name))

    def load_file(self, name: str, content: bytes, **options: Any) -> None:
        """A file that cannot be read goes to `refused`, and the table already loaded stays."""
        try:
            self._start_on(self._add_file(name, content, options))
        except InputError as error:
            self.refused = name, content, str(error)
        finally:  # also when the reading is cancelled
            self.drop_unused_files()

    def load_second(self, name: str, content: bytes) -> None:
        try:
            self.work.second = self._add_file(name, content, {})
        finally:
            self.drop_unused_files()

    def reread(self, **options: Any) -> None:
        """Read the loaded file with exactly these options. Nothing changes if a step then fails."""
        source = replace(self.source, options=_chosen(options))
        self.runner.table(source, self.work.steps)
        self.work.source = source

    def add_step(self, step: Callable[..., pd.DataFrame], /, **options: Any) -> None:
        self.set_steps([*self.work.steps, record(step, **options)])

    def set_steps(self, steps: Sequence[Call]) -> None:
        """Nothing changes if a step fails."""
        check_limit("steps", len(steps))
        self.runner.table(self.source, steps)
        self.work.steps = tuple(steps)
        self.promised = []

    def recipe(self, function: Callable[..., Any], /, **options: Any) -> Recipe:
        call, tables = record(function, **options), table_count(function)
        if tables == 0:
            return Recipe(sources=(), call=call)
        if tables == 1:
            return Recipe(sources=(self.source,), steps=self.work.steps, call=call)
        if self.work.second is None:
            raise InputError("This needs a second file. Upload it beside the other choices.")
        scoring = PAGE_OF[call.function] != "hypothesis"
        fitting = second_steps(self.runner, self.work.second, self.work.steps, scoring=scoring)
        return Recipe(
            sources=(self.source, self.work.second),
            steps=self.work.steps,
            second_steps=tuple(fitting.values()),
            call=call,
        )

    def restore(self, recipes: Sequence[Recipe]) -> None:
        """Set the table and the widgets as they were for these results, all from one page."""
        settings: dict[str, Any] = {"analyses": [recipe.call.function for recipe in recipes]}
        for recipe in recipes:
            settings |= recipe.call.options
            if recipe.sources:
                self.work.source, self.work.steps = recipe.sources[0], recipe.steps
            if len(recipe.sources) == 2:
                self.work.second = recipe.sources[1]
        self.work.settings[PAGE_OF[recipes[0].call.function]] = settings
        self.promised = [recipe.call for recipe in recipes]

    def is_pinned(self, recipe: Recipe) -> bool:
        return any(replace(pin, note=recipe.note) == recipe for pin in self.work.pins)

    def pin(self, recipe: Recipe) -> None:
        if not self.is_pinned(recipe):
            check_limit("pins", len(self.work.pins) + 1)
            self.work.pins.append(recipe)

    def add_files(self, files: Mapping[str, bytes]) -> None:
        self.files.update(files)
        self.seen.update(files)

    def drop_unused_files(self) -> None:
        for digest in self.files.keys() - self.work.digests():
            del self.files[digest]

    def _add_file(self, name: str, content: bytes, options: dict[str, Any]) -> Source:
        check_limit("file_mb", len(content) / MEGABYTE)
        digest = digest_of(content)
        self.add_files({digest: content})
        source = Source(name, digest, _chosen(options))
        self.runner.table(source)
        return source

    def _start_on(self, source: Source) -> None:
        self.work = Work(source=source, pins=self.work.pins)
        self.refused, self.promised = None, []
        self.drop_unused_files()


def current_workspace() -> Workspace:
    workspace: Workspace = st.session_state.setdefault("workspace", Workspace())
    return workspace


def _chosen(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
