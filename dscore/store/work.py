"""What a project holds: its table, steps, settings and report, and the changes that led there."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from dscore.recipe.call import Call
from dscore.recipe.migrations import (
    FORMAT,
    check_format,
    upgraded_call,
    upgraded_recipe,
    upgraded_settings,
    upgraded_source,
)
from dscore.recipe.recipe import Recipe, Source, distinct_sources, files_of, to_json
from dscore.recipe.report_text import ReportText
from dscore.store.figure_edits import EditsByQuestion

_MOST_CHANGES = 50
_MOST_BYTES_OF_CHANGES = 5_000_000
_MOST_SETS_OF_FILES = 4  # or a table replaced every week would keep a year of files

UNDOABLE = ("source", "second", "steps", "figure_edits", "pins", "report")


@dataclass
class Work:
    version: int = FORMAT
    source: Source | None = None
    second: Source | None = None
    attachment: Source | None = None  # the file for a step that is still being filled in
    steps: tuple[Call, ...] = ()
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # by page, then option
    journal: dict[str, Any] = field(default_factory=dict)  # what has been tried on this table
    figure_edits: EditsByQuestion = field(default_factory=dict)  # on the pages; a pin has its own
    pins: list[Recipe] = field(default_factory=list)
    report: ReportText = field(default_factory=ReportText)

    @property
    def undoable(self) -> dict[str, Any]:
        """The parts that Undo restores. Settings are only a way of looking at them."""
        return {name: getattr(self, name) for name in UNDOABLE}

    @property
    def is_blank(self) -> bool:
        """Looking through a page's sections is no work to keep."""
        chosen = any(options.keys() - {"section"} for options in self.settings.values())
        return not (self.source or self.pins or self.report or chosen)

    def sources(self) -> list[Source]:
        """Every table that it reads."""
        loaded = [source for source in (self.source, self.second, self.attachment) if source]
        return loaded + files_of(self.steps) + distinct_sources(self.pins)

    def digests(self) -> set[str]:
        return {source.digest for source in self.sources() if source.digest}


@dataclass(frozen=True)
class Change:
    """Something that Undo or Redo would do: its name, and the work that it would bring back."""

    action: str
    work: Work


def change_back_to(work: Work, action: str) -> Change:
    return Change(
        action, replace(work, attachment=None, settings={}, journal=deepcopy(work.journal))
    )


def latest_changes(changes: Sequence[Change]) -> list[Change]:
    """As many as are worth storing with every click, and always the last."""
    kept: list[Change] = []
    size, file_sets = 0, set()
    for change in reversed(changes[-_MOST_CHANGES:]):
        size += len(to_json(change))
        file_sets.add(frozenset(change.work.digests()))
        if kept and (size > _MOST_BYTES_OF_CHANGES or len(file_sets) > _MOST_SETS_OF_FILES):
            break
        kept.insert(0, change)
    return kept


def upgraded_work(work: Work) -> Work:
    version = work.version
    check_format(version)
    return Work(
        source=work.source and upgraded_source(work.source, version),
        second=work.second and upgraded_source(work.second, version),
        attachment=work.attachment and upgraded_source(work.attachment, version),
        steps=tuple(upgraded_call(step, version) for step in work.steps),
        settings=upgraded_settings(work.settings, version),
        journal=work.journal,
        figure_edits=work.figure_edits,
        pins=[upgraded_recipe(pin) for pin in work.pins],
        report=work.report,
    )
