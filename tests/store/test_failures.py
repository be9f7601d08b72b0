"""A full disk, truncated files, a killed process and greedy visitors."""

import errno
import os
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import dscore
from dscore import InputError
from dscore.store.files import Store, StoreError, folder_name
from dscore.store.links import create_link, links_of, open_link, revoke_link
from dscore.store.owners import Owner
from dscore.store.projects import projects_of
from dscore.store.sweep import sweep
from dscore.ui.workspace import CACHE
from tests.store.conftest import ME, STAFF, YOU
from tests.store.tabs import numbers, on_file, reopened, saved

WEEK = timedelta(days=7)
LATER = datetime.now(UTC) + timedelta(hours=2)


def truncate(store, ending):
    path = next(path for path in store.paths("") if ending in path)
    store.write(path, store.read(path)[:20])


@pytest.fixture
def fill_the_disk(monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", no_space)


def test_a_full_disk_keeps_the_last_save_and_leaves_no_litter(store, sender, fill_the_disk):
    saved(sender)
    before = store.listing()
    fill_the_disk()
    sender.load_second("more.csv", numbers(1))
    with pytest.raises(StoreError, match="full"):
        saved(sender)
    assert store.listing() == before
    assert len(sender.runner.table(sender.work.second)) == 100


def test_a_link_is_revoked_on_a_full_disk(store, share, fill_the_disk):
    link = create_link(store, ME, share(), WEEK)
    fill_the_disk()
    revoke_link(store, ME, folder_name(link.id))
    assert store.paths("") == []


def test_uploading_a_truncated_file_again_mends_the_project(store, sender):
    digest = saved(sender).source.digest
    truncate(store, digest)
    CACHE.forget([digest])
    with pytest.raises(InputError, match="damaged"):
        len(reopened(sender).data)
    saved(on_file(STAFF))
    assert reopened(sender).files[digest] == STAFF


def test_a_truncated_record_opens_from_its_spare(store, sender):
    saved(sender).pin(sender.recipe(dscore.describe))
    saved(sender)
    truncate(store, "project.json")
    assert [each.name for each in projects_of(store, ME)] == ["staff.csv"]
    assert reopened(sender).work == sender.work


def test_a_project_damaged_past_repair_hides_no_other(store, sender):
    saved(sender)
    truncate(store, "project.json"), truncate(store, "spare.json")
    saved(on_file(STAFF))
    assert {each.name for each in projects_of(store, ME)} == {"table.csv", "A damaged project"}
    with pytest.raises(InputError, match="damaged"):
        reopened(sender)


def test_a_truncated_manifest_is_swept_and_the_other_links_are_listed(store, share):
    broken = create_link(store, ME, share(), WEEK)
    truncate(store, "link.json")
    whole = create_link(store, ME, share(), WEEK)
    assert list(links_of(store, ME).values()) == [whole]
    sweep(store, LATER)
    assert not any(folder_name(broken.id) in path for path in store.paths("links"))
    assert open_link(store, whole.id)


def test_a_link_whose_entry_is_truncated_can_still_be_revoked(store, share):
    broken = create_link(store, ME, share(), WEEK)
    truncate(store, "owners/")
    whole = create_link(store, ME, share(), WEEK)
    assert len(links_of(store, ME)) == 2
    revoke_link(store, ME, folder_name(broken.id))
    assert list(links_of(store, ME).values()) == [whole]


@pytest.mark.parametrize("files_written", range(3))
def test_a_save_that_is_killed_leaves_the_old_work_or_the_new(store, sender, files_written):
    saved(sender).load_second("more.csv", numbers(1))
    dying, turns = Store(), iter(range(files_written))
    dying.write = lambda *file: (next(turns), store.write(*file))
    with pytest.raises(StopIteration):
        sender.opened.save(dying, ME)
    store.write(f"{ME.projects_folder}/{sender.opened.id}/project.json.0123.partial", b"{")
    sweep(store, LATER)
    again = reopened(sender)
    assert (len(again.work.steps), bool(again.work.second)) == (3, files_written == 2)
    stored = {path.rpartition("/")[2] for path in store.paths("")}
    assert stored == {"project.json", "spare.json", *again.work.digests()}
    assert all(again.files.values())


def test_a_reader_never_sees_half_a_file_where_moving_would_copy(store, monkeypatch):
    monkeypatch.setattr(os, "rename", None)  # Windows refuses it over an existing file
    versions, seen = [bytes([byte]) * 300_000 for byte in range(2)], set()
    store.write("file", versions[0])
    writer = threading.Thread(target=lambda: [store.write("file", each) for each in versions * 15])
    writer.start()
    while writer.is_alive():
        seen.add(store.read("file"))
    assert seen <= set(versions)
    assert store.read("file") == versions[1]


def test_a_write_waits_for_a_reader_that_holds_the_file(store, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()] * 3

    def as_on_windows(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    store.write("file", b"new")
    assert store.read("file") == b"new"


def test_one_visitors_projects_and_links_fill_only_their_quota(store, sender, share, monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_VISITOR_MB", "1")
    saved(on_file(numbers(950)))
    with pytest.raises(InputError, match="DSCORE_MAX_VISITOR_MB"):
        for _ in range(50):
            create_link(store, ME, share(), WEEK)
    with pytest.raises(InputError, match="DSCORE_MAX_VISITOR_MB"):
        saved(on_file(numbers(10)))
    assert sum(entry.size for entry in store.listing().values()) < 1_010_000
    saved(sender, YOU), saved(on_file(numbers(2_000)), Owner("c" * 64, on_own_computer=True))


def test_the_numbers_of_projects_and_links_are_limited(store, sender, share, monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_PROJECTS", "1")
    monkeypatch.setenv("DSCORE_MAX_LINKS", "1")
    saved(sender), create_link(store, ME, share(), WEEK)
    with pytest.raises(InputError, match="DSCORE_MAX_PROJECTS"):
        saved(on_file(STAFF))
    with pytest.raises(InputError, match="DSCORE_MAX_LINKS"):
        create_link(store, ME, share(), WEEK)


def test_saves_count_against_the_cap_and_deleting_makes_room(store, sender, monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_STORE_MB", "1")
    saved(sender)
    store.write("ballast", bytes(900_000))
    sender.settings("hypothesis")["counts"] = "1 " * 100_000
    with pytest.raises(StoreError, match="full"):
        saved(sender)
    store.remove("ballast")
    assert reopened(saved(sender)).work == sender.work
