"""Writing a report, reopening its pins, and the dashboard that its link opens."""

from dataclasses import replace
from datetime import timedelta

import pytest

import dscore
from dscore.recipe.report_text import Passage, ReportText
from dscore.store.files import Store, folder_name
from dscore.store.links import create_link, revoke_link
from dscore.store.owners import Owner
from dscore.ui.navigation import PAGES
from tests.pages.driving import (
    choose,
    errors,
    headlines,
    open_app,
    open_as,
    press,
    rerun,
    widget,
    workspace_on,
)

SENDER = Owner("a" * 64)


@pytest.fixture
def pinned(tmp_path, monkeypatch):
    monkeypatch.setenv("DSCORE_STORE", str(tmp_path))
    workspace = workspace_on("iris")
    workspace.pin(
        replace(workspace.recipe(dscore.bootstrap, value="petal_length"), note="Kept"),
        workspace.recipe(dscore.anova, value="sepal_width", by="species"),
    )
    return workspace


def fill(app, kind, label, value):
    widget(app, kind, label).set_value(value)
    return rerun(app)


def on(app, page):
    """A test's app forgets a switch of page that the script itself made."""
    assert app.title[0].value == PAGES[page].title
    return app.switch_page(PAGES[page].script)


def test_the_author_writes_arranges_and_trims_and_undo_covers_it(pinned):
    app = open_app("report", pinned)
    fill(app, "text_input", "Title", "Irises")
    press(app, "Add a heading or text")
    fill(app, "text_input", "Section heading", "Results")
    fill(app, "text_area", "Paragraphs", "Two findings.")
    widget(app, "button", "Down").click()
    rerun(app)
    assert pinned.work.report == ReportText("Irises", (Passage("Results", "Two findings.", 1),))
    assert len(app.get("plotly_chart")) == 2
    fill(app, "multiselect", "Parts to show", ["sentence"])
    assert (pinned.work.pins[0].parts, len(app.get("plotly_chart"))) == (("sentence",), 1)
    press(app, "Remove")
    assert pinned.work.report.passages[0].after == 0
    for _ in range(7):
        pinned.undo()
    assert (pinned.work.report, len(pinned.work.pins)) == (ReportText(), 2)
    assert widget(rerun(app), "text_input", "Title").value == ""


def test_a_pin_is_reopened_changed_and_saved_in_its_place(pinned):
    app = open_app("report", pinned)
    shown = headlines(app)
    on(press(app, "Open"), "bootstrap")
    assert headlines(app) == shown[:1]
    choose(app, "Statistic", "Median")
    press(app, "Save to the pin")
    first, _ = pinned.work.pins
    assert (first.call.options["statistic"], first.note) == ("median", "Kept")
    assert "Save to the pin" not in [button.label for button in app.button]
    pinned.undo()
    assert pinned.work.pins[0].call.options["statistic"] == "mean"


def test_a_pin_says_when_the_steps_have_moved_on_and_can_follow_them(pinned):
    assert not open_app("report", pinned).info
    pinned.add_step(dscore.rename_column, column="petal_length", name="petal")
    pinned.add_step(dscore.filter_rows, condition="species == 'setosa'")
    app = open_app("report", pinned)
    assert ["steps have changed" in each.value for each in app.info] == [True, True]
    press(app, "Update to the present steps")
    assert "'petal' is 1.46" in headlines(app)[0]
    assert (len(app.info), pinned.work.pins[0].note) == (1, "Kept")
    press(app, "Update to the present steps")  # one species is left, so there is no ANOVA
    assert "cannot run on the present" in errors(app)[0]
    on(press(app, "Open with its own steps"), "hypothesis")
    assert (pinned.work.steps, errors(app)) == ((), [])
    pinned.undo()
    assert len(pinned.work.steps) == 2


def test_a_link_opens_on_the_report_alone_and_leads_to_each_analysis(pinned):
    pinned.add_step(dscore.rename_column, column="sepal_length", name="s")
    pinned.pin(pinned.recipe(dscore.one_sample_t, value="s"))
    pinned.change("Write", report=ReportText("Irises", (Passage("Results", "*Three*"),)))
    package = pinned.pack(pinned.work.pins, "link", is_report=True).package
    link = create_link(Store(), SENDER, package, timedelta(days=1))
    app = open_as("b" * 64, "report", link=link.id)
    shown = headlines(app)
    assert shown == [pinned.runner.view(pin).headline for pin in pinned.work.pins]
    assert (app.title[0].value, app.header[0].value) == ("Irises", "Results")
    assert app.text[0].value == "*Three*"
    assert not (app.sidebar.children or app.text_area or app.text_input)

    on(press(app, "Explore this"), "bootstrap")  # a pin on another table than the last one's
    assert (headlines(app), errors(app)) == (shown[:1], [])
    rerun(app.switch_page(PAGES["report"].script))
    assert app.title[0].value == "Irises"
    press(app, "Edit a copy")
    assert widget(app, "text_input", "Title").value == "Irises"

    app = open_as("c" * 64, "report", link=link.id)
    revoke_link(Store(), SENDER, folder_name(link.id))
    assert (headlines(rerun(app)), "revoked" in errors(app)[0]) == ([], True)
