from datetime import UTC, datetime, timedelta

import pytest

import dscore
from dscore import InputError
from dscore.recipe.call import record
from dscore.store.open_project import ProjectGoneError, duplicate_of, open_project
from dscore.store.owners import Owner, hand_over
from dscore.store.projects import projects_of
from dscore.store.sweep import sweep
from dscore.ui.command_line import main
from dscore.ui.deleting import delete_project
from dscore.ui.workspace import CACHE, Workspace
from tests.store.conftest import ME, STAFF, YOU
from tests.store.tabs import numbers, on_file, reopened, saved

AT_HOME = Owner(ME.key, on_own_computer=True)


def in_days(days):
    return datetime.now(UTC) + timedelta(days=days)


def test_a_project_comes_back_whole_and_to_its_owner_alone(store, sender):
    sender.settings("bootstrap").update(value="salary", groups=[True, 1, "1"], confidence=0.9)
    sender.pin(sender.recipe(dscore.describe))
    again = reopened(saved(sender))
    assert (repr(again.work), again.project) == (repr(sender.work), sender.project)
    assert list(again.files.values()) == [STAFF]
    assert projects_of(store, YOU) == []
    with pytest.raises(ProjectGoneError):
        reopened(sender, YOU)


@pytest.mark.parametrize("address", ["", "..", "*", "../" * 2 + "links", "0" * 16])
def test_an_address_that_names_no_project_opens_none(store, sender, address):
    saved(sender)
    with pytest.raises(ProjectGoneError):
        open_project(store, ME, address)


def test_loading_a_table_starts_a_project_and_leaves_the_old_one(store, sender):
    old = Workspace(saved(sender).opened)
    sender.load_sample("iris")
    saved(sender)
    assert [each.name for each in projects_of(store, ME)] == ["Iris flowers", "staff.csv"]
    assert (sender.work.steps, len(reopened(old).work.steps)) == ((), 3)


@pytest.mark.parametrize("content", [b"name,age,score", b"name,age,score\n", b""])
def test_a_file_without_rows_is_refused_and_changes_nothing(sender, content):
    before = sender.opened
    sender.load_file("header.csv", content)
    assert sender.refused
    assert sender.opened is before


def test_undo_and_redo_cover_steps_pins_and_reading_options_and_outlast_a_refresh():
    workspace = on_file(STAFF)
    states = [workspace.work.undoable]
    for change in (
        lambda: workspace.add_step(dscore.filter_rows, condition="salary < 100"),
        lambda: workspace.pin(workspace.recipe(dscore.describe)),
        lambda: workspace.reread(first_row=3),
        lambda: workspace.load_second("more.csv", STAFF + b"red,1,flu\n"),
        lambda: workspace.set_steps([]),
        lambda: workspace.change("Remove a pin", pins=[]),
    ):
        change()
        states.append(workspace.work.undoable)
    for state in reversed(states[:-1]):
        workspace = reopened(saved(workspace))
        workspace.undo()
        assert workspace.work.undoable == state
    for state in states[1:]:
        workspace = reopened(saved(workspace))
        workspace.redo()
        assert workspace.work.undoable == state
    assert len(workspace.runner.table(workspace.work.second)) == 8


def test_a_new_change_ends_redo_and_undo_leaves_the_settings(sender):
    sender.settings("bootstrap")["seed"] = 4
    sender.undo()
    sender.add_step(dscore.remove_duplicates)
    assert (sender.project.redo, sender.settings("bootstrap")) == ([], {"seed": 4})


def test_two_tabs_keep_both_their_changes(sender):
    first, second = saved(sender), reopened(sender)
    first.add_step(dscore.filter_rows, condition="salary > 10")
    first.settings("bootstrap")["seed"] = 1
    first.pin(first.recipe(dscore.describe))
    second.add_step(dscore.compute_column, name="double", expression="2 * salary")
    second.settings("bootstrap")["resamples"] = 50
    second.pin(second.recipe(dscore.bootstrap, value="salary"))
    saved(first), saved(second), saved(first)
    assert first.work == second.work == reopened(first).work
    assert (len(first.work.pins), first.settings("bootstrap")) == (2, {"seed": 1, "resamples": 50})
    assert first.data["double"].tolist() == [28, 24, 38, 22]


def test_a_stale_tab_brings_back_nothing_that_was_removed(sender):
    first, second = saved(sender), reopened(sender)
    first.set_steps(first.work.steps[1:])
    second.add_step(dscore.remove_duplicates)
    saved(first), saved(second)
    functions = [step.function for step in reopened(first).work.steps]
    assert functions == ["filter_rows", "remove_columns", "remove_duplicates"]


def test_a_step_that_clashes_with_another_tabs_is_refused_aloud(sender):
    first, second = saved(sender), reopened(sender)
    first.add_step(dscore.rename_column, column="salary", name="pay")
    second.add_step(dscore.filter_rows, condition="salary > 10")
    saved(first), saved(second)
    assert second.work.steps == first.work.steps
    assert "does not fit" in second.opened.news


def test_a_deleted_project_leaves_the_store_and_the_cache_and_no_tab_writes_it_back(store, sender):
    other, digest = reopened(saved(sender)), sender.source.digest
    delete_project(ME, sender.opened.id)
    other.settings("bootstrap")["seed"] = 1
    with pytest.raises(ProjectGoneError):
        saved(other)
    assert store.paths("") == []
    assert not any(digest in key[0] for key in CACHE._entries)


def test_a_duplicate_outlives_its_original(sender):
    duplicate = saved(Workspace(duplicate_of(saved(sender).opened, "Again")))
    delete_project(ME, sender.opened.id)
    assert reopened(duplicate).data["salary"].tolist() == [10, 14, 12, 19, 11]


@pytest.mark.parametrize(("setting", "days"), [(None, 30), ("2", 2)])
def test_a_host_keeps_a_project_for_its_days(store, sender, monkeypatch, setting, days):
    if setting:
        monkeypatch.setenv("DSCORE_KEEP_DAYS", setting)
    saved(sender)
    sweep(store, in_days(days - 0.1))
    assert len(projects_of(store, ME)) == 1
    sweep(store, in_days(days + 0.1))
    assert store.paths("") == []


def test_ones_own_computer_keeps_it_until_it_is_deleted(store, sender):
    saved(sender, AT_HOME)
    sweep(store, in_days(10_000))
    assert len(reopened(sender).work.steps) == 3


def test_recover_prints_the_keys_of_this_computer_only(sender, capsys):
    saved(sender, AT_HOME), saved(on_file(STAFF), YOU)
    assert main(["recover"]) == 0
    printed = capsys.readouterr().out
    assert (ME.key in printed, "staff.csv" in printed, YOU.key in printed) == (True, True, False)


def test_projects_move_to_another_key(store, sender):
    saved(sender), saved(on_file(STAFF), YOU)
    hand_over(store, ME, YOU)
    assert (len(projects_of(store, ME)), len(projects_of(store, YOU))) == (0, 2)
    assert list(reopened(sender, YOU).files.values()) == [STAFF]


def test_a_stored_file_is_not_held_by_the_tab(sender):
    assert sender.opened.files.unsaved
    assert saved(sender).opened.files.unsaved == {}


def test_undo_keeps_only_the_last_few_files(store, sender):
    for week in range(9):
        sender.load_second(f"week {week}.csv", numbers(1, week))
        saved(sender)
    assert sum(len(path.rpartition("/")[2]) == 64 for path in store.paths("")) == 1 + 5


def test_what_was_saved_loads_however_long(monkeypatch):
    names = [f"a_long_name_of_a_column_{number}" for number in range(10_001)]
    workspace = on_file(dscore.load_sample("iris").to_parquet())
    step = record(dscore.remove_columns, columns=names)
    pin = workspace.recipe(dscore.describe)
    pins = [type(pin)(sources=pin.sources, steps=(step,), call=pin.call, note=n) for n in "1234567"]
    workspace.change("Pin", pins=pins)
    saved(workspace)
    monkeypatch.setenv("DSCORE_MAX_PROJECT_KB", "2000")
    again = reopened(workspace)
    assert again.work.pins == pins
    with pytest.raises(InputError, match="DSCORE_MAX_PROJECT_KB"):
        again.pin(pin)
    again.change("Remove a pin", pins=pins[1:])
