"""Each owner's projects, as they lie in the store.

projects/<hash of key>/<id>/project.json   written last and deleted first
projects/<hash of key>/<id>/spare.json     the same, as of its last step or pin, in case of damage
projects/<hash of key>/<id>/<digest>       the files as uploaded, so they can be read another way

The id of a guest's copy ends in the name of its link. It holds none of the link's tables, but
reads them from the link, and is deleted when the link ends.
"""

import os
import re
import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import chain, count

from cachetools import LRUCache
from pydantic import AwareDatetime

from dscore.core.errors import InputError
from dscore.store.files import Entry, Store, StoreError, by_folder, name_of
from dscore.store.links import LinkEndedError, live_manifest
from dscore.store.owners import Owner
from dscore.store.records import read_record
from dscore.store.work import Change, Work, upgraded_work

RECORD, SPARE = "project.json", "spare.json"
UNTITLED = "Untitled"
LONGEST_NAME = 100

_ID = re.compile("[0-9a-f]{16}(-[0-9a-f]{64})?")
_DEFAULT_DAYS = 30


@dataclass
class Project:
    name: str = UNTITLED
    work: Work = field(default_factory=Work)
    undo: list[Change] = field(default_factory=list)  # the latest last
    redo: list[Change] = field(default_factory=list)
    last_used: AwareDatetime = field(default_factory=lambda: datetime.now(UTC))
    until_deleted: bool = False  # last used on its owner's own computer

    def digests(self) -> set[str]:
        changes = (change.work.digests() for change in self.undo + self.redo)
        return self.work.digests().union(*changes)


@dataclass(frozen=True)
class ProjectSummary:
    """What a list of projects needs."""

    id: str
    name: str
    last_used: datetime
    until_deleted: bool = False
    digest: str | None = None  # of its table's file


Summaries = LRUCache[tuple[str, Entry], ProjectSummary]


def days_kept() -> int:
    """How long a host keeps a project after its last use."""
    return int(os.environ.get("DSCORE_KEEP_DAYS", _DEFAULT_DAYS))


def new_project_id(link: str | None = None) -> str:
    return secrets.token_hex(8) + (f"-{link}" if link else "")


def is_project_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def link_of(project_id: str) -> str | None:
    """The name of the link that this project is a guest's copy of."""
    return project_id.partition("-")[2] or None


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME] or UNTITLED


def read_project(store: Store, folder: str, text: bytes) -> Project:
    """The project whose record is `text` or, if that is damaged, its spare."""
    project = read_record(Project, text) or read_record(Project, store.read(f"{folder}/{SPARE}"))
    if project is None:
        raise InputError("This project is damaged, and cannot be opened.")

    def upgraded(changes: list[Change]) -> list[Change]:
        return [replace(change, work=upgraded_work(change.work)) for change in changes]

    work = upgraded_work(project.work)
    return replace(project, work=work, undo=upgraded(project.undo), redo=upgraded(project.redo))


def projects_of(store: Store, owner: Owner, known: Summaries | None = None) -> list[ProjectSummary]:
    """The latest first. `known` spares reading the records that have not changed."""
    known = Summaries(1) if known is None else known
    summaries = []
    for folder, files in by_folder(store.listing(owner.projects_folder)).items():
        if RECORD not in files:
            continue
        key = folder, files[RECORD]
        summary = known[key] = known.get(key) or summary_of(store, folder, files[RECORD])
        if has_ended(store, summary, files[RECORD], datetime.now(UTC)):
            with suppress(StoreError):  # the sweep tries again
                delete_folder(store, folder)
        else:
            summaries.append(summary)
    return sorted(summaries, key=lambda summary: summary.last_used, reverse=True)


def summary_of(store: Store, folder: str, record: Entry) -> ProjectSummary:
    project = None
    for name in (RECORD, SPARE):
        project = project or read_record(Project, store.read(f"{folder}/{name}"))
    if project is None:
        return ProjectSummary(name_of(folder), "A damaged project", record.modified, True)
    digest = project.work.source.digest if project.work.source else None
    return ProjectSummary(
        name_of(folder), project.name, project.last_used, project.until_deleted, digest
    )


def has_ended(store: Store, summary: ProjectSummary, record: Entry, now: datetime) -> bool:
    """Whether it has outlived its link, or the time for which a host keeps it."""
    if link := link_of(summary.id):
        try:
            live_manifest(store, link)
        except InputError as error:
            if isinstance(error, LinkEndedError):
                return True
    return not summary.until_deleted and now - record.modified > timedelta(days=days_kept())


def delete_folder(store: Store, folder: str) -> None:
    store.remove(f"{folder}/{RECORD}")
    store.remove(folder)


def repair_copies(store: Store, owner: Owner, files: Mapping[str, bytes]) -> None:
    """Files that have been uploaded again mend their truncated copies in any project."""
    for path, entry in store.listing(owner.projects_folder).items():
        content = files.get(name_of(path))
        if content is not None and len(content) != entry.size:
            store.write(path, content)


def unused_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
