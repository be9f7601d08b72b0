"""Saving the working copy as it changes, and bringing it back after a refresh."""

import os
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import streamlit as st

from dscore.core.errors import InputError
from dscore.recipe.recipe import digest_of, to_json
from dscore.store.files import Store, StoreError
from dscore.store.working_copies import Slot, Work, forget_work, load_work, save_work
from dscore.ui.owner import owner_key
from dscore.ui.text import literal
from dscore.ui.workspace import CACHE, Workspace

_STARTED = datetime.now(UTC)
_RESAVE_SECONDS = 600  # looking without changing anything also counts as use


@dataclass
class Keeper:
    slot: Slot
    owner: str | None = None  # set once the stored copy has been looked for
    paused: bool = False  # a link's guest has nothing of their own until they change something
    saved: bytes = b""
    saved_at: float = 0
    trouble: str = ""

    def save(self, workspace: Workspace) -> None:
        work = workspace.work
        if self.owner is None or self.paused or not (work.source or work.pins or self.saved):
            return
        text = to_json(work)
        if text == self.saved and time.monotonic() - self.saved_at < _RESAVE_SECONDS:
            return
        self.saved, self.saved_at, self.trouble = text, time.monotonic(), ""
        try:
            save_work(Store(), self.owner, self.slot, work, workspace.files)
        except StoreError as error:
            self.trouble = f"A refresh will not bring this work back. {error}"


def current_keeper() -> Keeper:
    slot: Slot = "guest" if st.query_params.get("copy") == "guest" else "own"
    keeper: Keeper = st.session_state.setdefault("keeper", Keeper(slot))
    return keeper


def bring_back(keeper: Keeper, workspace: Workspace) -> None:
    """Once per session, as soon as the browser has said whose it is."""
    owner = owner_key()
    if owner is None or keeper.owner is not None:
        return
    if workspace.work.source is None and not keeper.paused:
        try:
            _load(keeper.slot, owner, workspace)
        except InputError as error:
            workspace.work = Work()
            st.warning(literal(f"Your earlier work could not be brought back. {error}"))
    keeper.owner = owner


def forget(workspace: Workspace) -> None:
    if owner := owner_key():
        forget_work(Store(), owner)
    CACHE.forget(workspace.seen)
    start_afresh()


def start_afresh() -> None:
    """Drop all that this session holds, except whose it is."""
    for key in st.session_state.keys() - {"owner"}:
        del st.session_state[key]
    st.query_params.clear()


def _load(slot: Slot, owner: str, workspace: Workspace) -> None:
    copy = load_work(Store(), owner, slot)
    if copy:
        workspace.work = copy.work
        workspace.add_files(copy.files)
        if copy.work.source:
            workspace.runner.table(copy.work.source, copy.work.steps)
    # `dscore FILE` opens that file, unless the visitor has worked since the command was given.
    named = os.environ.get("DSCORE_OPEN")
    if named and slot == "own" and not (copy and copy.last_used > _STARTED):
        content, loaded = Path(named).read_bytes(), workspace.work.source
        if not loaded or loaded.digest != digest_of(content):
            workspace.load_file(Path(named).name, content)
