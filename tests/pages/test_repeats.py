"""Nothing is paired, or taken as independent, unless the table says so."""

import numpy as np
import pandas as pd
import pytest

from dscore.ui import repeats
from tests.browser.job_files import DAYS, write_assay
from tests.pages.driving import choose, headlines, open_app, press, widget, workspace_on


def wells_as_columns(wells):
    wide = wells.pivot(index=["Mouse", "Treatment"], columns="Well")
    return wide.set_axis([f"{day} well {well}" for day, well in wide], axis=1).reset_index()


def a_row_per_well(wells):
    return wells.melt(["Mouse", "Treatment", "Well"], var_name="Day", value_name="IL-6")


@pytest.mark.parametrize("layout", [pd.DataFrame.copy, wells_as_columns, a_row_per_well])
def test_one_click_averages_the_wells_in_any_layout(tmp_path, layout):
    wells = write_assay(tmp_path / "assay.csv")
    app = open_app("hypothesis", workspace_on(layout(wells)))
    assert app.info or "repeated" in app.warning[0].value
    press(app, "Average the replicates")
    mice = wells.groupby(["Treatment", "Mouse"])[DAYS].mean().loc["Drug"]
    assert f"{(mice['Day 7'] - mice['Day 1']).mean():+.1f} for Drug" in headlines(app)[0]
    assert any("F(1, 13)" in code.value for code in app.code)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["bp day 1", "pulse day 1", "bp day 2", "pulse day 2"], ["bp day 1", "bp day 2"]),
        (["age", "baseline", "week_4", "week_8"], ["baseline", "week_4", "week_8"]),
        (["pretest", "posttest", "prestige"], ["pretest", "posttest"]),
        (["0h", "24 h", "weight"], ["0h", "24 h"]),
        (["weight before", "height after"], []),
    ],
)
def test_occasions_hold_one_measurement(names, expected):
    workspace = workspace_on(
        pd.DataFrame(np.random.default_rng(0).random((9, len(names))), None, names)
    )
    assert repeats.occasions(workspace) == expected
    assert repeats.find_replicates(workspace) is None


def test_doses_are_not_replicates():
    table = pd.DataFrame({"rat": np.repeat(list("abcdef"), 3), "mg": [0, 5, 20] * 6})
    assert not repeats.find_replicates(workspace_on(table.assign(y=np.linspace(0.1, 2, 18))))


def test_unrelated_columns_and_rows_are_not_paired():
    workspace = workspace_on("iris")
    workspace.settings("bootstrap")["section"] = "Paired data"
    app = open_app("bootstrap", workspace)
    assert (headlines(app), len(app.info)) == ([], 1)
    choose(app, "Layout", "A row per measurement")
    assert (headlines(app), len(app.info)) == ([], 1)


def test_many_tests_pair_the_rows_of_a_subject():
    workspace = workspace_on("reaction_times")
    workspace.settings("hypothesis")["section"] = "Many tests"
    app = open_app("hypothesis", workspace)
    shown = [widget(app, "selectbox", label).value for label in ("Test", "Groups from", "Subject")]
    assert shown == ["Paired means (recommended)", "session", "subject"]
