import io
import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import dscore
from dscore import InputError
from dscore.recipe.recipe import recipes_to_json
from dscore.recipe.runner import Runner
from dscore.store.files import Store, StoreError, folder_name
from dscore.store.links import create_link, links_of, open_link, revoke_link
from dscore.store.sweep import sweep
from tests.results import assert_same
from tests.store.conftest import ME, YOU

WEEK = timedelta(days=7)
PRIVATE = re.compile("boardroom|diagnosis|asthma|98765432")


def listed(store, owner):
    return list(links_of(store, owner).values())


def all_that_leaves(shared):
    tables = [pq.read_table(io.BytesIO(content)) for content in shared.files.values()]
    parts = [f"{table.schema.metadata} {table.columns} {table.column_names}" for table in tables]
    return " ".join([recipes_to_json(shared.recipes), *parts])


@pytest.mark.parametrize("originals", [False, True])
def test_the_guest_gets_the_senders_numbers(store, sender, share, originals):
    opened = open_link(Store(), create_link(store, ME, share(originals=originals), WEEK).id)
    result = Runner(opened.files).result(opened.recipes[0])
    assert result.estimate == pytest.approx(13.2)
    assert_same(result, dscore.bootstrap(sender.data, value="salary"))
    assert opened.recipes[0].sources[0].name == "staff.csv"


def test_what_was_removed_leaves_only_if_the_sender_says_so(share):
    assert not PRIVATE.search(all_that_leaves(share()))
    assert len(set(PRIVATE.findall(all_that_leaves(share(originals=True))))) == 4


def test_a_recipe_alone_holds_nothing_of_the_file(share, sender):
    shared = share(data=False)
    assert shared.files == {}
    assert not re.search(f"{PRIVATE.pattern}|staff|{sender.source.digest}", all_that_leaves(shared))


def test_ids_are_random_and_in_no_path(store, share):
    ids = {create_link(store, ME, share(), WEEK).id for _ in range(2)}
    assert [len(link_id) * 4 for link_id in ids] == [160, 160]
    assert not any(link_id in path for link_id in ids for path in store.paths(""))


def test_only_the_sender_sees_and_revokes_a_link(store, share):
    link = create_link(store, ME, share(), WEEK)
    assert (listed(store, ME), listed(store, YOU)) == ([link], [])
    with pytest.raises(InputError, match="Only the browser"):
        revoke_link(store, YOU, folder_name(link.id))
    revoke_link(store, ME, folder_name(link.id))
    with pytest.raises(InputError, match="revoked"):
        open_link(store, link.id)
    assert (listed(store, ME), store.paths("links")) == ([], [])


@pytest.mark.parametrize("link_id", ["", "nothing", "../owners", "*"])
def test_an_unknown_link_says_so(store, share, link_id):
    create_link(store, ME, share(), WEEK)
    with pytest.raises(InputError, match="unknown"):
        open_link(store, link_id)


def test_an_expired_link_says_so_before_and_after_its_data_is_swept(store, share):
    expired, live = (create_link(store, ME, share(), time) for time in (-WEEK, WEEK))
    for tables in (2, 1):
        with pytest.raises(InputError, match="expired"):
            open_link(store, expired.id)
        assert sum(path.endswith("parquet") for path in store.paths("links")) == tables
        sweep(store, datetime.now(UTC) + timedelta(days=2))
    assert listed(store, ME) == [live]


@pytest.mark.parametrize("part", range(3))
def test_a_damaged_link_says_so(store, share, part):
    link = create_link(store, ME, share(), WEEK)
    path = store.paths("links")[part]
    content = store.read(path)
    reseeded = content.replace(b'"seed": 0', b'"seed": 1')
    store.write(path, reseeded if reseeded != content else content[:-9])
    with pytest.raises(InputError, match="damaged"):
        open_link(store, link.id)


@pytest.mark.parametrize("files_written", range(4))
def test_a_share_cut_short_is_no_link_and_harms_no_other(store, share, monkeypatch, files_written):
    earlier = create_link(store, ME, share(), WEEK)
    whole, write, turns = store.paths(""), store.write, iter(range(files_written))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):  # as if killed
        patch.setattr(store, "write", lambda *file: (next(turns), write(*file)))
        create_link(store, ME, share(), WEEK)
    assert listed(store, ME) == [earlier]
    sweep(store, datetime.now(UTC) + timedelta(hours=2))
    assert store.paths("") == whole


def test_a_full_store_refuses_new_links_and_keeps_old_ones(store, share, monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_STORE_MB", "1")
    earlier = create_link(store, ME, share(), WEEK)
    store.write("ballast", bytes(995_000))
    with pytest.raises(StoreError, match="full"):
        create_link(store, ME, share(), WEEK)
    assert open_link(store, earlier.id).recipes == share().recipes


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_a_new_folder_is_private(store):
    assert Path(os.environ["DSCORE_STORE"]).stat().st_mode & 0o077 == 0
