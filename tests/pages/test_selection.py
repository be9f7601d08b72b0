import pytest

from dscore import load_sample
from tests.pages.driving import errors, headlines, open_app, rerun, widget, workspace_on

OF_COLUMNS = ["Ranking", "Ablation", "Backward elimination", "How many to keep"]
OF_TEXT = ["Terms", "Hashing", "How many buckets"]


def open_section(section, workspace):
    workspace.settings("selection")["section"] = section
    return open_app("selection", workspace)


@pytest.mark.parametrize("section", OF_COLUMNS + OF_TEXT)
def test_every_section_opens_on_a_result(section):
    app = open_section(section, workspace_on("messages"))
    assert headlines(app)
    assert not errors(app)


def test_telco_opens_on_its_contracts(public_data):
    app = open_app("selection", workspace_on(public_data / "tables" / "telco_churn.csv"))
    ranking, breakdown = headlines(app)
    assert ranking.startswith("'Contract' says the most about 'Churn'")
    assert "Where 'Contract' is Month-to-month, 42.7% of the rows" in breakdown


def test_a_table_of_texts_opens_on_its_terms():
    app = open_app("selection", workspace_on(load_sample("messages")[["text", "mood"]]))
    assert headlines(app)[0].startswith("The term")


@pytest.mark.parametrize("section", OF_COLUMNS)
def test_one_click_sends_the_features_without_the_leak_or_the_id(section):
    data = load_sample("churn")[["customer_id", "contract", "support_calls", "churned"]]
    workspace = workspace_on(data.assign(exit_survey=data["churned"].cat.codes * 3))
    workspace.settings("trees")["target"] = "contract"
    workspace.settings("selection")["target"] = "churned"
    app = open_section(section, workspace)
    assert "exit" in app.warning[0].value
    assert any("Left out as IDs" in caption.value for caption in app.caption)
    widget(app, "button", "Send to Tree/Forest").click()
    rerun(app)
    sent = workspace.settings("trees")
    assert (sent["target"], set(sent["features"])) == ("churned", {"contract", "support_calls"})
    assert app.title[0].value == "Tree/Forest"


def test_a_target_chosen_on_another_page_is_the_default():
    workspace = workspace_on("churn")
    workspace.settings("trees")["target"] = "autopay"
    assert widget(open_app("selection", workspace), "selectbox", "Target").value == "autopay"
