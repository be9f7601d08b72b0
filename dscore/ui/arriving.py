"""Which project a tab opens: the one in its address, the command line's file, or the latest."""

import os
from pathlib import Path

import streamlit as st

from dscore.core.errors import InputError
from dscore.store.files import Store
from dscore.store.open_project import OpenProject
from dscore.store.owners import Owner, hand_over
from dscore.store.projects import link_of
from dscore.store.working_copies import convert_working_copies, guest_project_prefix
from dscore.ui.hosting import on_own_computer
from dscore.ui.keeping import NEW, Keeper
from dscore.ui.owner import former_key, owner_key

_given_the_file: set[str] = set()  # the keys of those for whom `dscore FILE` has been opened


def follow_address(keeper: Keeper) -> None:
    """Once the browser has said whose it is, and whenever Back or Forward changes the address."""
    key, asked = owner_key(), st.query_params.get("project")
    former, is_guests = former_key(), st.query_params.get("copy") == "guest"
    if key is None:
        return
    keeper.went_back = asked is None and keeper.address is not None and not keeper.went_back
    if keeper.owner is None:
        _meet(keeper, Owner(key, on_own_computer()), former)
        # The visitor may have been quicker than their browser's answer.
        if keeper.link_id or keeper.workspace.work.source:
            keeper.address = asked
        elif asked is None:
            _open_plain_address(keeper, is_guests)
    if asked is not None and asked != keeper.address:
        keeper.address = asked
        if asked == NEW:
            keeper.show(OpenProject())
        else:
            keeper.open(asked)


def _meet(keeper: Keeper, owner: Owner, key: str | None) -> None:
    """`key` is one that this browser had before."""
    keeper.belong_to(owner)
    try:
        convert_working_copies(Store(), owner)
        if key and key != owner.key:
            former = Owner(key, owner.on_own_computer)
            convert_working_copies(Store(), former)
            hand_over(Store(), former, owner)
    except InputError as error:
        keeper.notice = f"Your earlier work could not be brought back. {error}"


def _open_plain_address(keeper: Keeper, is_guests: bool) -> None:
    owner, named = keeper.known_owner(), os.environ.get("DSCORE_OPEN")
    # Format 1 gave a guest's copy this address.
    prefix = guest_project_prefix(owner) if is_guests else None
    if prefix and (ids := [each.id for each in keeper.projects() if each.id.startswith(prefix)]):
        keeper.open(ids[0])
    elif named and owner.key not in _given_the_file:
        _given_the_file.add(owner.key)
        try:
            _open_file(keeper, Path(named))
        except (InputError, OSError) as error:
            keeper.end(InputError(f"{Path(named).name} could not be opened. {error}"))
    elif keeper.projects():
        keeper.open_latest()


def _open_file(keeper: Keeper, path: Path) -> None:
    """Giving the same command again goes back to the project that it started."""
    workspace, earlier = keeper.workspace, keeper.projects()
    workspace.load_file(path.name, path.read_bytes())
    loaded, work = workspace.opened, workspace.work
    is_bare_table = not (work.steps or work.pins or work.settings)
    for summary in earlier:
        if work.source and summary.digest == work.source.digest and not link_of(summary.id):
            twin = keeper.find(summary.id)
            if is_bare_table or twin.project.work.undoable == work.undoable:
                loaded.provisional = True
                twin.take_files(loaded)  # which mends a damaged copy
                keeper.show(twin)
                keeper.save(as_used=True)
                return
