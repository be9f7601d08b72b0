import io
import json
import zipfile

import pytest

import dscore
from dscore import InputError
from dscore.store.project_file import project_file
from dscore.ui.command_line import main
from dscore.ui.workspace import Workspace
from tests.store.conftest import STAFF
from tests.store.tabs import on_file

RECORD = "dscore-project.json"


@pytest.fixture
def content(sender):
    sender.settings("bootstrap")["seed"] = 5
    sender.load_second("more.csv", STAFF + b"red,1,flu\n")
    sender.pin(sender.recipe(dscore.one_sample_t, value="salary", null_value=10))
    return project_file("Pay", sender.work, sender.files)


def rezipped(content, change, method=zipfile.ZIP_DEFLATED):
    archive, buffer = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(buffer, "w", method) as changed:
        for name, member in members.items():
            changed.writestr(name, member)
    return buffer.getvalue()


def test_it_opens_as_the_same_project_under_any_name(sender, content):
    opened = on_file(content, "renamed.zip")
    assert (opened.project.name, opened.work) == ("Pay", sender.work)
    assert dict(opened.files) == dict(sender.files)


def test_it_holds_no_file_that_only_undo_needs(sender, content):
    sender.load_second("other.csv", b"team,salary\nred,1\n")
    names = zipfile.ZipFile(io.BytesIO(project_file("Pay", sender.work, sender.files))).namelist()
    assert (len(sender.files), len(names)) == (3, 1 + 2)


def test_dscore_run_takes_it_alone_or_with_a_new_file(content, tmp_path, capsys):
    (project := tmp_path / "pay.dscore").write_bytes(content)
    (new := tmp_path / "new.csv").write_text("team,salary,diagnosis\nred,20,a\nred,27,b\n")
    assert main(["run", str(project), "--report", str(tmp_path / "report.html")]) == 0
    assert "13.2" in capsys.readouterr().out
    assert main(["run", str(project), str(new)]) == 0
    assert "23.5" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda work: work.update(version=99), "newer dscore"),
        (lambda work: work["steps"][0].update(function="eval"), "no preparation step"),
        (lambda work: work["steps"][0]["options"].update(path="x"), "no option"),
        (lambda work: work["pins"][0]["call"].update(function="open"), "no analysis"),
        (lambda work: work["second"]["options"].update(source="x"), "no option"),
        (lambda work: work["source"].update(digest="../table.csv"), "damaged"),
        (lambda work: work.update(steps=work["steps"] * 100), "DSCORE_MAX_STEPS"),
        (lambda work: work.update(settings=[]), "damaged"),
        (lambda work: work.update(source=None), "damaged"),
    ],
)
def test_an_edited_record_is_checked_like_a_recipe(content, change, cause):
    def edit(members):
        record = json.loads(members[RECORD])
        change(record["work"])
        members[RECORD] = json.dumps(record)

    with pytest.raises(InputError, match=cause):
        Workspace().load_file("pay.dscore", rezipped(content, edit))


def test_damage_anywhere_is_a_clear_refusal_or_harmless(sender, content):
    for position in range(60, len(content), 7):
        flipped = content[:position] + bytes([content[position] ^ 255]) + content[position + 1 :]
        for damaged in (content[:position], flipped):
            workspace = Workspace()
            try:
                workspace.load_file("pay.dscore", damaged)
            except InputError:
                assert workspace.work.is_blank
            else:
                assert workspace.work == sender.work


def test_a_file_that_is_not_the_one_named_is_refused(content):
    swapped = rezipped(content, lambda members: members.update({max(members): b"x\n1\n"}))
    for bad in (swapped, rezipped(content, dict, zipfile.ZIP_BZIP2)):
        with pytest.raises(InputError, match="damaged"):
            Workspace().load_file("pay.dscore", bad)


@pytest.mark.parametrize(("member", "name"), [(min, "PROJECT_KB"), (max, "FILE_MB")])
def test_sizes_are_checked_before_unpacking(content, monkeypatch, member, name):
    monkeypatch.setenv(f"DSCORE_MAX_{name}", "5")
    large = rezipped(content, lambda members: members.update({member(members): bytes(6_000_000)}))
    with pytest.raises(InputError, match=name):
        Workspace().load_file("pay.dscore", large)
