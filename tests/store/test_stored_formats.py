"""What users stored with a release must open in every later one. Never regenerate these files."""

import shutil

import pytest

from dscore.recipe.catalog import PAGE_OF
from dscore.recipe.recipe import recipes_from_json
from dscore.recipe.runner import Runner
from dscore.store.files import Store
from dscore.store.links import open_link
from dscore.ui.command_line import main
from dscore.ui.workspace import CACHE, Workspace
from tests.conftest import ROOT
from tests.pages.driving import errors, headlines, open_app

FORMAT_1 = ROOT / "tests" / "stored" / "format_1"
LINK_ID = (FORMAT_1 / "link_id.txt").read_text().strip()
RECIPES = recipes_from_json((FORMAT_1 / "every_analysis.json").read_bytes())


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(FORMAT_1 / "store", tmp_path / "store")


def test_a_stored_link_opens_on_its_numbers(stored):
    shared = open_link(Store(), LINK_ID)
    result = Runner(shared.files).result(shared.recipes[0])
    assert (result.statistic, result.p_value) == pytest.approx((4.2426, 0.013236), rel=1e-4)
    app = open_app("describe", link=LINK_ID)
    assert errors(app) == []
    assert "p = 0.013" in headlines(app)[0]


def test_a_stored_recipe_runs_on_a_new_file(tmp_path, capsys):
    (table := tmp_path / "new.csv").write_text("score\n101\n102\n103\n104\n105\n9999\n")
    assert main(["run", str(FORMAT_1 / "recipe.json"), str(table)]) == 0
    assert "p = 0.013" in capsys.readouterr().out


@pytest.mark.thorough
@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.call.function)
def test_every_stored_analysis_and_step_opens_on_its_page(recipe):
    workspace = Workspace()
    workspace.restore([recipe])
    app = open_app(PAGE_OF[recipe.call.function], workspace)
    assert errors(app) == []
    assert Runner({}, CACHE).view(recipe).headline in headlines(app)
