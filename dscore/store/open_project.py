"""A project that a tab is working on, and keeping it in step with the store."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.recipe.cache import Cache
from dscore.recipe.recipe import to_json
from dscore.recipe.runner import Runner
from dscore.store.files import Store, StoreError
from dscore.store.links import live_manifest, tables_of
from dscore.store.merging import merged_work
from dscore.store.owners import MAKE_ROOM, Owner, claiming
from dscore.store.project_files import ProjectFiles
from dscore.store.projects import (
    RECORD,
    SPARE,
    Project,
    is_project_id,
    link_of,
    new_project_id,
    read_project,
    repair_copies,
)
from dscore.store.records import read_record
from dscore.store.work import change_back_to, latest_changes

CACHE = Cache()

_USE_NOTED_EVERY = timedelta(minutes=10)  # looking without changing anything also counts as use
_CAUGHT_UP = "This tab has caught up with changes made in another."
_CLASHED = "Another tab had changed the steps, and your last change does not fit them."


class ProjectGoneError(InputError):
    """The project was deleted, or is not this owner's."""


@dataclass
class OpenProject:
    project: Project = field(default_factory=Project)
    id: str = field(default_factory=new_project_id)
    files: ProjectFiles = field(default_factory=lambda: ProjectFiles(CACHE))
    # What the store held when this tab last read or wrote it. None until it is first stored.
    base: Project | None = None
    base_text: bytes = b""
    provisional: bool = False  # a link as it was sent, which its guest has not changed yet
    # The widgets that the user has changed. Pages also write settings merely by being drawn.
    touched: set[str] = field(default_factory=set)
    deleted: bool = False
    news: str = ""  # what the last catching up should tell the user

    @property
    def link(self) -> str | None:
        return link_of(self.id)

    @property
    def is_worth_keeping(self) -> bool:
        work = self.project.work
        has_work = bool(work.source or work.pins or self.touched - {"section"})
        is_new_work = has_work and not self.provisional
        return not self.deleted and (self.base is not None or is_new_work)

    @property
    def has_changes(self) -> bool:
        unsaved = self.files.unsaved.keys() & self.project.digests()
        return self.is_worth_keeping and (self.project != self.base or bool(unsaved))

    def is_borrowed(self, digest: str) -> bool:
        """Whether that file is a link's, and not this project's own."""
        return self.files.stored.get(digest, "").startswith("links/")

    def discard(self) -> None:
        """Let go of its data. Whichever tab calls this, the project is never stored again."""
        self.deleted = True
        self.files.keep_only(())

    def stored_text(self, store: Store, owner: Owner) -> bytes:
        """Raises ProjectGoneError or LinkEndedError if the project or its link has ended."""
        if self.link:
            live_manifest(store, self.link)
        text = store.read(f"{self._folder(owner)}/{RECORD}") if self.base else b""
        if text is None or self.deleted:
            raise ProjectGoneError("This project has been deleted.")
        return text

    def catch_up(self, store: Store, owner: Owner) -> None:
        """Take in what other tabs have stored."""
        folder, text = self._folder(owner), self.stored_text(store, owner)
        if text == self.base_text or self.base is None:
            return
        # If the stored record is damaged, this tab's copy mends it.
        if read_record(Project, text) is None:
            store.write(f"{folder}/{RECORD}", self.base_text)
            return
        theirs = read_project(store, folder, text)
        self.find_files(store, owner)
        self.project = self._merged(self.base, self.project, deepcopy(theirs))
        self.base, self.base_text = theirs, text

    def save(self, store: Store, owner: Owner, *, as_used: bool = False) -> None:
        """Catch up, and store what is new. `as_used` makes it the owner's latest project."""
        with owner.lock:
            self.catch_up(store, owner)
            now = datetime.now(UTC)
            is_due = as_used or now - self.project.last_used > _USE_NOTED_EVERY
            if self.has_changes or (self.is_worth_keeping and is_due):
                self.project.last_used = now
                self.project.until_deleted = owner.on_own_computer
                self._write(store, owner)

    def find_files(self, store: Store, owner: Owner) -> None:
        own = {path.rpartition("/")[2]: path for path in store.paths(self._folder(owner))}
        borrowed = tables_of(store, self.link) if self.link else {}
        self.files.stored = borrowed | {name: own[name] for name in own if name.isalnum()}

    def take_files(self, other: "OpenProject") -> None:
        """Get from another project the files that this one needs."""
        for digest in self.project.digests() & other.files.keys():
            if other.is_borrowed(digest):
                self.files.stored[digest] = other.files.stored[digest]
            else:
                self.files.unsaved[digest] = other.files[digest]

    def _write(self, store: Store, owner: Owner) -> None:
        # A newer run of the page may change the project while this one is still writing it.
        project, folder, base = deepcopy(self.project), self._folder(owner), self.base
        text, needed = to_json(project), project.digests()
        new = {
            digest: file for digest, file in dict(self.files.unsaved).items() if digest in needed
        }
        if base is None and not owner.on_own_computer:
            count = sum(path.endswith(RECORD) for path in store.paths(owner.projects_folder))
            check_limit("projects", count + 1, MAKE_ROOM)
        growth = sum(map(len, new.values())) + 2 * (len(text) - len(self.base_text))
        with claiming(store, owner, growth):
            for digest, content in new.items():
                store.write(f"{folder}/{digest}", content)
            store.write(f"{folder}/{RECORD}", text)
        self.base, self.base_text = project, text
        for digest in new:
            self.files.stored[digest] = f"{folder}/{digest}"
            self.files.unsaved.pop(digest, None)
        with suppress(StoreError):  # the work is safe by now, and the rest is housekeeping
            if base is None or (base.name, base.undo) != (project.name, project.undo):
                store.write(f"{folder}/{SPARE}", text)
            if base is None and owner.on_own_computer:
                store.write(owner.key_path, owner.key.encode())
            if new:
                repair_copies(store, owner, new)
        unneeded = base.digests() - needed if base else set()
        self.files.keep_only(self.files.keys() - unneeded)
        for digest in unneeded:
            store.remove(f"{folder}/{digest}")

    def _merged(self, base: Project, mine: Project, theirs: Project) -> Project:
        work = merged_work(base.work, mine.work, theirs.work)
        merged = replace(theirs, name=theirs.name if mine.name == base.name else mine.name)
        if theirs.work.undoable == base.work.undoable:
            return replace(merged, work=work, undo=mine.undo, redo=mine.redo)
        self.news = _CAUGHT_UP
        if mine.work.undoable == base.work.undoable:
            return replace(merged, work=work)
        try:
            if work.source:
                Runner(self.files, CACHE).table(work.source, work.steps)
        except InputError:
            self.news = _CLASHED
            return replace(merged, work=replace(work, **theirs.work.undoable))
        action = mine.undo[-1].action if mine.undo else "Undo"
        undo = latest_changes([*theirs.undo, change_back_to(theirs.work, action)])
        return replace(merged, work=work, undo=undo, redo=[])

    def _folder(self, owner: Owner) -> str:
        return f"{owner.projects_folder}/{self.id}"


def open_project(store: Store, owner: Owner, project_id: str) -> OpenProject:
    folder = f"{owner.projects_folder}/{project_id}"
    is_id = is_project_id(project_id)
    if is_id and (link := link_of(project_id)):
        live_manifest(store, link)
    text = store.read(f"{folder}/{RECORD}") if is_id else None
    if text is None:
        raise ProjectGoneError(
            "This address names a project that has been deleted, or that another browser made. "
            "To show work to someone else, use Share."
        )
    project = read_project(store, folder, text)
    opened = OpenProject(project, project_id, base=deepcopy(project), base_text=text)
    opened.find_files(store, owner)
    return opened


def duplicate_of(original: OpenProject, name: str) -> OpenProject:
    """A guest's copy stays tied to its link, and goes on reading the link's tables."""
    work = deepcopy(original.project.work)
    duplicate = OpenProject(Project(name, work), new_project_id(original.link))
    duplicate.take_files(original)
    return duplicate
