import pandas as pd

from dscore.ui.workspace import Workspace
from tests.pages.driving import errors, open_app, rerun, widget
from tests.table.reading.files import workbook


def app_on(content):
    workspace = Workspace()
    workspace.load_file("file", content)
    return open_app("describe", workspace), workspace


def captions(app):
    return (
        " ".join(caption.value for caption in app.caption).replace("\\", "").replace("\u2060", "")
    )


def test_what_was_set_aside_is_shown_and_can_be_brought_back():
    app, workspace = app_on(b"Sales\nshop;units\na;1,5\nb;4\nTotal;5,5\n")
    assert "separated by semicolons; names in row 2; decimal comma" in captions(app)
    assert "1 total row (row 5" in captions(app)
    widget(app, "number_input", "Last row of data").set_value(5)
    widget(app, "button", "Read again").click()
    rerun(app)
    assert workspace.data["units"].tolist() == [1.5, 4, 5.5]


def test_a_question_is_asked_and_its_answer_kept_in_the_recipe():
    app, workspace = app_on(b"day,n\n01/02/2024,1\n03/04/2024,2\n")
    next(button for button in app.button if button.label.startswith("2 January")).click()
    rerun(app)
    assert workspace.source.options == {"date_order": "month_first"}
    assert workspace.data["day"][0] == pd.Timestamp("2024-01-02")


def test_another_sheet():
    app, workspace = app_on(workbook(one=[["a"], [1], [2]], two=[["b"], [3], [4]]))
    widget(app, "selectbox", "Sheet").set_value("two")
    rerun(app)
    assert workspace.data["b"].tolist() == [3, 4]


def test_a_refused_file_leaves_the_table_and_can_be_read_another_way():
    app, workspace = app_on(b"a,b\n1,2\n")
    workspace.load_file("other", "c,d\n3,4\n".encode("utf-16-le"))
    assert "binary" in errors(rerun(app))[0]
    assert list(workspace.data) == ["a", "b"]
    widget(app, "selectbox", "Encoding").set_value("UTF-16 with no byte-order mark")
    widget(app, "button", "Read again").click()
    assert errors(rerun(app)) == []
    assert list(workspace.data) == ["c", "d"]
