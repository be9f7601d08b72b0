"""Deleting data everywhere that it is: the store, the cache, uploads and every open tab."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from dscore.core.errors import InputError
from dscore.store.files import Store, name_of
from dscore.store.links import LinkEndedError, link_name, revoke_link
from dscore.store.open_project import CACHE, OpenProject, ProjectGoneError
from dscore.store.owners import Owner, link_entries
from dscore.store.projects import delete_folder
from dscore.store.working_copies import working_copies_folder
from dscore.ui.keeping import Keeper, open_tabs
from dscore.ui.sessions import clear_and_rerun


def delete_project(owner: Owner, project_id: str) -> None:
    """Raises StoreError if the store keeps anything. A project that it keeps whole stays open."""
    store = Store()
    folder = f"{owner.projects_folder}/{project_id}"
    with owner.lock:
        CACHE.forget([name_of(path) for path in store.paths(folder)])
        delete_folder(store, folder)
        _close(open_tabs(owner), lambda _, opened: opened.id == project_id)


def forget_everything(owner: Owner) -> None:
    """All of an owner's projects, with what failed or interrupted saves left behind."""
    store = Store()
    with owner.lock:
        CACHE.forget([name_of(path) for path in store.paths(owner.projects_folder)])
        for folder in (owner.projects_folder, working_copies_folder(owner)):
            store.remove(folder)
        _close(open_tabs(owner), lambda _, opened: True)
        if not link_entries(store, owner):
            store.remove(owner.key_path)


def revoke(owner: Owner, names: Collection[str] | None = None) -> None:
    """The named links, or all of the owner's, and with them their guests' copies."""
    store = Store()
    try:
        for name in map(link_name, link_entries(store, owner)) if names is None else names:
            CACHE.forget(revoke_link(store, owner, name))
    finally:
        _close(open_tabs(), lambda tab, opened: bool(opened.link) and _has_ended(tab, opened))


def close_ended_tabs() -> None:
    _close(open_tabs(), _has_ended)


def _has_ended(tab: Keeper, opened: OpenProject) -> bool:
    if opened.deleted or tab.owner is None:
        return False
    with suppress(InputError):  # a store that is out of reach has ended nothing
        try:
            opened.stored_text(Store(), tab.owner)
        except (ProjectGoneError, LinkEndedError):
            return True
    return False


def _close(tabs: list[Keeper], has_ended: Callable[[Keeper, OpenProject], bool]) -> None:
    for tab in tabs:
        tab.next_try = 0  # there may be room now for what it could not store
        for opened in filter(partial(has_ended, tab), tab.open_projects):
            opened.discard()
            if opened is tab.workspace.opened:
                tab.workspace.refused = None
                clear_and_rerun(tab.session_id)
