import pytest

import dscore
from dscore import InputError
from dscore.store.replacing import replacement
from tests.store.tabs import on_file, reopened, saved

NEXT_WEEK = b"team,salary,diagnosis\nred,20,flu\nblue,30,flu\nblue,70,flu\nboardroom,999,flu\n"


def tried(workspace, content):
    workspace.load_candidate("next.csv", content)
    return replacement(workspace.work, workspace.candidate, workspace.runner)


def test_next_weeks_file_goes_under_the_same_steps_and_pins_and_undo_goes_back(sender):
    def means(workspace):
        return [workspace.runner.result(pin).estimate for pin in workspace.work.pins]

    sender.pin(sender.recipe(dscore.bootstrap, value="salary"))
    sender.work.journal["tests"] = {"a": ["a", 0.5]}
    found = tried(saved(sender), NEXT_WEEK)
    sender.replace_data(found.work)
    again = reopened(saved(sender))
    assert (found.misfits, means(again), again.work.journal) == ([], [40], {})
    assert again.is_pinned(again.recipe(dscore.bootstrap, value="salary"))
    again.undo()
    assert (means(again), len(again.work.journal)) == ([pytest.approx(13.2)], 1)


def test_steps_and_pins_that_no_longer_fit_are_named(sender):
    sender.pin(sender.recipe(dscore.describe), sender.recipe(dscore.bootstrap, value="salary"))
    found = tried(sender, b"team,pay\nred,1\nblue,2\nboardroom,3\n")
    named = [misfit.partition(",")[0] for misfit in found.misfits]
    assert named == ["Step 1", "Step 3", "Pinned result 2"]
    assert "salary" in found.misfits[-1]
    assert sender.source.name == "staff.csv"
    sender.replace_data(found.work)
    assert (sender.data["pay"].tolist(), len(sender.work.pins)) == ([1, 2], 2)


def test_a_removed_column_stays_removed_though_another_is_missing():
    workspace = on_file(b"name,phone,score\nAda,x1,1\nBo,x2,2\n")
    workspace.add_step(dscore.remove_columns, columns=["name", "phone"])
    workspace.pin(workspace.recipe(dscore.describe))
    workspace.replace_data(tried(workspace, b"name,score\nCy,3\nDi,4\n").work)
    assert list(workspace.data) == list(workspace.runner.table(*workspace.work.pins[0].tables()[0]))
    assert list(workspace.data) == ["score"]


def test_reading_options_carry_over_where_they_fit_but_never_the_last_row():
    workspace = on_file(b"Export\nx;y\n1,500;1\n2,500;2\n9,000;3\n")
    workspace.reread(decimal=",", header_row=2, last_row=4)
    longer = tried(workspace, b"Export\nx;y\n1,250;1\n2,250;2\n3,250;3\n4,250;4\n").work
    assert workspace.runner.table(longer.source)["x"].tolist() == [1.25, 2.25, 3.25, 4.25]
    untitled = tried(workspace, b"x,y\n1,2\n3,4\n").work
    assert workspace.runner.table(untitled.source)["x"].tolist() == [1, 3]


def test_a_file_without_rows_replaces_nothing(sender):
    with pytest.raises(InputError, match="rows"):
        tried(sender, b"team,salary,diagnosis\n")
