"""Keeping a tab in step with the store: which project it shows, and saving that as it changes.

The address names the project, by an id that means nothing without the browser's key.

A click starts a new run of the page while the old one goes on until it next touches `st`. So
opening and saving never touch it, which could stop them halfway, and runs take turns at them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakSet

import streamlit as st

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.store.files import Store, StoreError
from dscore.store.links import LinkEndedError
from dscore.store.open_project import OpenProject, ProjectGoneError, open_project
from dscore.store.owners import MAKE_ROOM, Owner, check_quota
from dscore.store.projects import ProjectSummary, Summaries, link_of, projects_of, unused_name
from dscore.ui.sessions import this_session
from dscore.ui.workspace import Workspace, current_workspace

NEW = "new"  # in the address, for a tab whose project has nothing in it yet

_SECONDS_BETWEEN_TRIES = 15

_tabs: "WeakSet[Keeper]" = WeakSet()
_listing_tabs = threading.Lock()


@dataclass(eq=False)
class Keeper:
    workspace: Workspace
    session_id: str = ""
    owner: Owner | None = None  # set once the browser has said whose it is
    address: str | None = None  # the project that the address was last seen to name
    link_id: str | None = None  # likewise, the link
    went_back: bool = False  # to the plain address, which must not push the visitor forward again
    linked_page: str | None = None  # where a link that was just opened leads
    ending: InputError | None = None  # why the tab cannot show what its address names
    notice: str = ""  # said once
    trouble: str = ""  # why the work is not being stored
    next_try: float = 0
    turn: threading.Lock = field(default_factory=threading.Lock)
    _summaries: Summaries = field(default_factory=lambda: Summaries(2_000))

    @property
    def open_projects(self) -> list[OpenProject]:
        return [*self.workspace.left, self.workspace.opened]

    def belong_to(self, owner: Owner) -> None:
        self.owner = owner
        self.workspace.check_room = partial(_check_room, owner)

    def projects(self) -> list[ProjectSummary]:
        """The latest first, with those that only this tab holds because storing them failed."""
        stored = []
        if self.owner:
            with suppress(StoreError):
                stored = projects_of(Store(), self.owner, self._summaries)
        ids = {summary.id for summary in stored}
        return [
            ProjectSummary(each.id, each.project.name, each.project.last_used)
            for each in reversed(self.open_projects)
            if each.is_worth_keeping and each.id not in ids
        ] + stored

    def find(self, project_id: str) -> OpenProject:
        for opened in self.open_projects:
            if opened.id == project_id:
                return opened
        return open_project(Store(), self.known_owner(), project_id)

    def known_owner(self) -> Owner:
        if self.owner is None:
            raise InputError("The page is still loading. Try again in a moment.")
        return self.owner

    def open(self, project_id: str) -> None:
        try:
            self.show(self.find(project_id))
        except InputError as error:
            self.end(error)
        else:
            self.save(as_used=True)

    def open_latest(self) -> None:
        """One's own work comes before any copy of a link."""
        own = [summary for summary in self.projects() if not link_of(summary.id)]
        if own:
            self.open(own[0].id)
        else:
            self.show(OpenProject())

    def show(self, opened: OpenProject) -> None:
        self.workspace.switch_to(opened)
        self.workspace.awaiting = self.ending = None

    def end(self, reason: InputError) -> None:
        self.show(OpenProject())
        self.ending = reason

    def save(self, *, as_used: bool = False) -> None:
        """Catch up with other tabs, and store what is new."""
        workspace, opened = self.workspace, self.workspace.opened
        # Trying at every click to write a large file to a full disk would slow every click.
        if self.owner is None or (time.monotonic() < self.next_try and not opened.deleted):
            return
        self.trouble = ""
        for earlier in list(workspace.left):
            with self._noting_trouble():
                with suppress(ProjectGoneError, LinkEndedError):
                    earlier.save(Store(), self.owner)
                workspace.left = [each for each in workspace.left if each is not earlier]
        with self._noting_trouble():
            try:
                if opened.base is None and opened.has_changes:
                    others = [each.name for each in self.projects() if each.id != opened.id]
                    opened.project.name = unused_name(opened.project.name, others)
                opened.save(Store(), self.owner, as_used=as_used)
            except (ProjectGoneError, LinkEndedError) as error:
                opened.discard()
                self.end(error)

    def write_address(self) -> None:
        """A link stays in the address for as long as it stands for what is on the screen."""
        opened = self.workspace.opened
        if opened.is_worth_keeping:
            self.ending = None
        if self.owner is None or self.ending or opened.provisional or self.workspace.awaiting:
            return
        is_plain = not {"project", "link", "copy"} & st.query_params.keys() and not self.address
        self.address = opened.id if opened.is_worth_keeping else None if is_plain else NEW
        self.link_id = None
        if (
            self.address
            and not self.went_back
            and st.query_params.to_dict() != {"project": self.address}
        ):
            st.query_params.from_dict({"project": self.address})

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.trouble = f"A refresh will not bring this work back. {error}"
            self.next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES


def current_keeper() -> Keeper:
    if "keeper" not in st.session_state:
        st.session_state["keeper"] = Keeper(current_workspace(), this_session())
        with _listing_tabs:
            _tabs.add(st.session_state["keeper"])
    keeper: Keeper = st.session_state["keeper"]
    return keeper


def open_tabs(owner: Owner | None = None) -> list[Keeper]:
    """This server's tabs: one owner's, or everyone's."""
    with _listing_tabs:
        tabs = list(_tabs)
    return [tab for tab in tabs if not owner or (tab.owner and tab.owner.key == owner.key)]


def _check_room(owner: Owner, size: int) -> None:
    """Before a file is read. While the store fails, files stay in memory, under the same limit."""
    held = 0
    for tab in open_tabs(owner):
        held += len(tab.workspace.refused[1]) if tab.workspace.refused else 0
        held += sum(
            len(file) for each in tab.open_projects for file in [*each.files.unsaved.values()]
        )
    check_limit("visitor_mb", (held + size) / MEGABYTE, MAKE_ROOM)
    with suppress(StoreError):
        check_quota(Store(), owner, size)
