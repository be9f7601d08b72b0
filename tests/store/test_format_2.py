"""What tests/stored/write_format_2.py stored must open in every later release.

Each pin tests 101 to 105 against 100, for which the textbook gives t(4) = 4.2426, p = 0.013236.
"""

import json
import shutil

import pytest

from dscore.recipe.recipe import recipes_from_json
from dscore.recipe.runner import Runner
from dscore.store.links import links_of, open_link
from dscore.store.open_project import open_project
from dscore.store.owners import Owner
from dscore.ui.workspace import Workspace
from tests.conftest import ROOT
from tests.store.tabs import on_file

FORMAT_2 = ROOT / "tests" / "stored" / "format_2"
IDS = json.loads((FORMAT_2 / "ids.json").read_text())
OWNER = Owner(IDS["owner"])


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(FORMAT_2 / "store", tmp_path / "store")


def assert_textbook(recipes, files):
    result = Runner(files).result(recipes[0])
    assert (result.statistic, result.p_value) == pytest.approx((4.2426, 0.013236), rel=1e-4)


def assert_whole(workspace):
    assert_textbook(workspace.work.pins, workspace.files)
    assert workspace.data["city"].tolist() == ["Oslo", "Oslo", "Lima", "Lima", "Oslo"]
    assert workspace.runner.table(workspace.work.second)["score"].min() == 111
    assert workspace.settings("bootstrap")["seed"] == 7


def test_a_project_opens_with_its_undo_and_redo(store):
    workspace = Workspace(open_project(store, OWNER, IDS["own"]))
    assert_whole(workspace)
    workspace.redo()
    assert len(workspace.work.pins) == 2
    for _ in range(4):
        workspace.undo()
    assert "name" in workspace.data


def test_a_project_file_and_its_recipe_open():
    workspace = on_file((FORMAT_2 / "scores.dscore").read_bytes())
    assert_whole(workspace)
    assert_textbook(recipes_from_json((FORMAT_2 / "recipe.json").read_bytes()), workspace.files)


def test_a_guests_copy_opens(store):
    opened = open_project(store, OWNER, IDS["guest"])
    assert_textbook(opened.project.work.pins, opened.files)


def test_each_kind_of_link_opens(store):
    opened = {name: open_link(store, link_id) for name, link_id in IDS["links"].items()}
    assert len(links_of(store, OWNER)) == 3
    for name in ("prepared", "with_originals"):
        assert_textbook(opened[name].recipes, opened[name].files)
    assert (opened["recipe_alone"].files, len(opened["recipe_alone"].recipes[0].steps)) == ({}, 3)
