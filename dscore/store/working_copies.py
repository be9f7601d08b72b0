"""Each browser's private working copy.

work/<hash of owner>/<slot>/work.json   the steps, settings and pins
work/<hash of owner>/<slot>/<digest>    the files as uploaded, so that they can be read another way
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from dscore.core.errors import InputError
from dscore.recipe.call import Call
from dscore.recipe.migrations import (
    FORMAT,
    check_format,
    upgraded_call,
    upgraded_recipe,
    upgraded_settings,
    upgraded_source,
)
from dscore.recipe.recipe import Recipe, Source, digest_of, digests_in, parse, to_json
from dscore.store.files import Store, folder_name

# What a guest makes of a link is kept apart, so that opening one never replaces their own work.
Slot = Literal["own", "guest"]

KEPT_FOR = timedelta(days=1)


@dataclass
class Work:
    """All that a refresh must bring back."""

    version: int = FORMAT
    source: Source | None = None
    second: Source | None = None
    steps: tuple[Call, ...] = ()
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # by page, then option
    journal: dict[str, Any] = field(default_factory=dict)  # kept for as long as this file is
    pins: list[Recipe] = field(default_factory=list)

    def digests(self) -> set[str]:
        loaded = {
            source.digest for source in (self.source, self.second) if source and source.digest
        }
        return loaded | digests_in(self.pins)


@dataclass(frozen=True)
class WorkingCopy:
    work: Work
    files: dict[str, bytes]
    last_used: datetime


def save_work(store: Store, owner: str, slot: Slot, work: Work, files: Mapping[str, bytes]) -> None:
    folder = f"work/{folder_name(owner)}/{slot}"
    stored = set(store.paths(folder))
    needed = {f"{folder}/{digest}": files[digest] for digest in work.digests()}
    if missing := {path: needed[path] for path in needed.keys() - stored}:
        store.write_within_cap(missing)
    store.write(f"{folder}/work.json", to_json(work))
    for path in stored - needed.keys() - {f"{folder}/work.json"}:
        store.remove(path)


def load_work(store: Store, owner: str, slot: Slot) -> WorkingCopy | None:
    folder = f"work/{folder_name(owner)}/{slot}"
    text = store.read(f"{folder}/work.json")
    if text is None:
        return None
    last_used = store.modified(f"{folder}/work.json")
    if datetime.now(UTC) - last_used > KEPT_FOR:
        store.remove(folder)
        return None
    work = _upgraded(parse(Work, text))
    files = {digest: store.read(f"{folder}/{digest}") or b"" for digest in work.digests()}
    if any(digest_of(content) != digest for digest, content in files.items()):
        raise InputError("Its file is damaged.")
    return WorkingCopy(work, files, last_used)


def forget_work(store: Store, owner: str) -> None:
    store.remove(f"work/{folder_name(owner)}")


def _upgraded(work: Work) -> Work:
    version = work.version
    check_format(version)
    return Work(
        source=work.source and upgraded_source(work.source, version),
        second=work.second and upgraded_source(work.second, version),
        steps=tuple(upgraded_call(step, version) for step in work.steps),
        settings=upgraded_settings(work.settings, version),
        journal=work.journal,
        pins=[upgraded_recipe(pin) for pin in work.pins],
    )
