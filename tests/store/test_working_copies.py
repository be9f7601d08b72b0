from datetime import UTC, datetime, timedelta

import dscore
from dscore.store.sweep import sweep
from dscore.store.working_copies import forget_work, load_work, save_work


def test_work_comes_back_whole_and_to_its_owner_alone(store, sender):
    sender.settings("bootstrap").update(value="salary", groups=[True, 1, "1"], confidence=0.9)
    sender.pin(sender.recipe(dscore.describe))
    save_work(store, "me", "own", sender.work, sender.files)
    copy = load_work(store, "me", "own")
    assert (repr(copy.work), copy.files) == (repr(sender.work), sender.files)
    assert load_work(store, "you", "own") is None
    assert load_work(store, "me", "guest") is None


def test_a_replaced_file_is_deleted(store, sender):
    save_work(store, "me", "own", sender.work, sender.files)
    sender.load_sample("iris")
    save_work(store, "me", "own", sender.work, sender.files)
    assert [path.rpartition("/")[2] for path in store.paths("")] == ["work.json"]


def test_work_is_deleted_a_day_after_its_last_use(store, sender):
    save_work(store, "me", "own", sender.work, sender.files)
    sweep(store, datetime.now(UTC) + timedelta(hours=23))
    assert load_work(store, "me", "own")
    sweep(store, datetime.now(UTC) + timedelta(hours=25))
    assert store.paths("") == []


def test_forgetting_deletes_both_slots(store, sender):
    for slot in ("own", "guest"):
        save_work(store, "me", slot, sender.work, sender.files)
    forget_work(store, "me")
    assert store.paths("") == []
