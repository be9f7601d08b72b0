"""A report as its readers get it: in HTML, Word and Excel."""

import io
import json
import re
import zipfile
from dataclasses import replace

import docx
import openpyxl
import pandas as pd
import plotly.offline
import pytest
from PIL import Image

import dscore
from dscore.core.errors import InputError
from dscore.recipe.catalog import ANALYSES
from dscore.recipe.outgoing import pack
from dscore.recipe.recipe import recipes_from_json, recipes_to_json, report_from_json
from dscore.recipe.report import report_html
from dscore.recipe.report.document import document_of
from dscore.recipe.report.excel import report_xlsx
from dscore.recipe.report.word import report_docx, word_image_job
from dscore.recipe.report_text import Passage, ReportText
from dscore.recipe.runner import Runner
from dscore.store.merging import merged_work
from dscore.store.project_file import project_file
from dscore.store.work import Work
from dscore.ui.command_line import main
from dscore.ui.workspace import CACHE
from dscore.views.figure_edits import FigureEdits, figure_ids
from dscore.views.view import Table, View
from tests.conftest import ROOT
from tests.examples import cases
from tests.pages.driving import workspace_on

TEXT = ReportText(
    "Petals <b>& sepals</b>",
    (Passage("Results", "First.\n\nSecond."), Passage("Discussion", "# Not a heading", after=2)),
)


def word_bytes(outgoing):
    """With blank images, where a browser would draw the figures."""
    Image.new("RGB", (64, 38)).save(png := io.BytesIO(), "PNG")
    document = document_of(outgoing)
    return report_docx(document, [png.getvalue()] * len(document.figures))


def as_word(outgoing):
    return docx.Document(io.BytesIO(word_bytes(outgoing)))


def as_excel(outgoing):
    return openpyxl.load_workbook(io.BytesIO(report_xlsx(outgoing)))


def styled(word, prefix):
    return [each.text for each in word.paragraphs if each.style.name.startswith(prefix)]


def leaving(workspace):
    return workspace.pack(workspace.work.pins, "download", is_report=True)


def showing(workspace, rows):
    outgoing = workspace.pack(workspace.work.pins[:1], "download")
    return replace(outgoing, views=[View("A sentence.", tables=[Table("a/b: [c]'", rows)])])


@pytest.fixture(autouse=True)
def without_plotly_js(monkeypatch):
    monkeypatch.setattr(plotly.offline, "get_plotlyjs", str)


@pytest.fixture
def iris():
    workspace = workspace_on("iris")
    anova = workspace.recipe(dscore.anova, value="petal_length", by="species")
    line = workspace.recipe(dscore.fit_line, x="petal_length", y="petal_width")
    workspace.change("Write", pins=[replace(anova, heading="Length"), line], report=TEXT)
    return workspace


def test_by_default_a_result_is_its_sentence_main_figure_main_table_and_cautions(iris):
    whole, document = iris.runner.view(iris.work.pins[0]), document_of(leaving(iris))
    view = document.sections[1].view
    assert len(whole.figures) > 1 and len(whole.tables) > 1
    assert (view.figures, view.tables) == (whole.figures[:1], whole.tables[:1])
    assert (view.headline, view.cautions) == (whole.headline, whole.cautions)
    assert not (view.facts or view.notes or view.quotable or view.method)
    assert "150 rows used" in " ".join(document.details[0].paragraphs)
    assert document.sections[2].view.facts  # which stand in where there is no table


def test_the_html_opens_on_the_authors_words_and_ends_with_the_methods(iris):
    page = report_html(leaving(iris)).partition("<body>")[2]
    assert re.findall(r"<h(\d)>(.*?)</h", page)[:7] == [
        ("1", "Petals &lt;b&gt;&amp; sepals&lt;/b&gt;"),
        ("2", "Results"),
        ("3", "1. Length"),
        ("3", "2. Scatter plot"),
        ("2", "Discussion"),
        ("2", "Appendix"),
        ("3", "Methods"),
    ]
    body, _, appendix = page.partition("<h2>Appendix")
    assert all(words in appendix and words not in body for words in ("NumPy", "Random seed"))


def test_the_methods_paragraph_names_the_test_the_columns_and_the_software(iris):
    assert document_of(leaving(iris)).methods.startswith(
        "Welch's ANOVA was used for 'petal_length' by 'species' (α = 0.05; n = 150). Effect size "
        "is given as η². Pairs were then compared by the Games-Howell method. A straight "
        "line was fitted to 'petal_width' against 'petal_length' by least squares, with a "
        f"confidence level of 95%. Analyses were run in dscore {dscore.__version__}, on Python"
    )


def test_word_has_real_headings_numbered_captions_and_three_line_tables(iris):
    edited = replace(
        iris.work.pins[0],
        parts=("figure 1", "table 2", "table 3"),
        figure_edits=(
            FigureEdits(figure_ids(iris.runner.view(iris.work.pins[0]))[0], "Length < 7 & up"),
        ),
    )
    iris.change("Edit", pins=[edited, iris.work.pins[1]])
    word = as_word(leaving(iris))
    assert styled(word, "Title") == [TEXT.title]
    assert styled(word, "Heading 1") == ["Results", "Discussion", "Appendix"]
    captions = styled(word, "Caption")
    assert [x.partition(".")[0] for x in captions] == ["Figure 1", "Table 1", "Table 2", "Figure 2"]
    assert captions[0] == "Figure 1. Length < 7 & up"
    assert (len(word.inline_shapes), word.element.xml.count("SEQ ")) == (2, 4)
    rows = word.tables[1].rows
    assert [cell.text for cell in rows[1].cells][:3] == ["setosa", "50", "1.46"]
    rules = [re.findall(r"<w:(top|bottom) w:val", row.cells[0]._tc.xml) for row in rows]
    assert rules == [["top", "bottom"], [], [], ["bottom"]]


def test_word_refuses_missing_or_broken_images(iris):
    for images in ([], [b"not an image"] * 2):
        with pytest.raises(InputError, match="browser"):
            report_docx(document_of(leaving(iris)), images)


def test_a_wide_table_goes_to_word_in_parts_that_lose_no_column(iris):
    rows = pd.DataFrame({"Name": ["a"]} | {f"Column{n}": [1000.5 + n] for n in range(30)})
    headings = [[x.text for x in t.rows[0].cells] for t in as_word(showing(iris, rows)).tables]
    assert len(headings) > 1 and {part[0] for part in headings} == {"Name"}
    assert [name for part in headings for name in part[1:]] == list(rows)[1:]


def test_excel_holds_every_table_with_numbers_in_full(iris):
    book = as_excel(leaving(iris))
    titles = [row[1] for row in book["Contents"].iter_rows(min_row=2, values_only=True)]
    tables = [table.title for table in iris.runner.view(iris.work.pins[0]).tables]
    assert titles == [*tables, "Key numbers", "Key numbers"]
    name, count, mean = book["3 Summary"][2][:3]
    assert (name.value, count.value, mean.number_format) == ("setosa", 50, "0.00")
    assert mean.value == pytest.approx(1.462, abs=1e-12)
    assert book.worksheets[-1]["B2"].data_type == "n"


def test_users_text_stays_text_in_word_and_excel(iris):
    texts = ["=1+1", "{=SUM(A1)}", "http://example.com", "007", "<w:b/>&amp;", "bell\x07"]
    outgoing = showing(iris, pd.DataFrame({"=A1": texts, "Long": 10**17 + 1, "Far": float("inf")}))
    sheet = as_excel(outgoing).worksheets[1]
    assert sheet.title == "1 ab c"
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert [cell.value for cell in sheet["A"]][:-1] == ["=A1", *texts[:-1]]
    assert not any(cell.hyperlink for cell in sheet["A"])
    cells = as_word(outgoing).tables[0].columns[0].cells
    assert [cell.text for cell in cells] == ["=A1", *texts[:-1], "bell "]


@pytest.mark.parametrize("example", list(cases(ANALYSES)))
def test_every_analysis_goes_to_word_and_excel(example):
    outgoing = pack([replace(example.recipe(), parts="all")], Runner({}, CACHE), "download")
    document, (view,) = document_of(outgoing), outgoing.views
    assert not re.search(r"[{}]|None|  | [.,]|''", outgoing.methods[0])
    assert view.headline in [paragraph.text for paragraph in as_word(outgoing).paragraphs]
    assert all(word_image_job(figure)["dpi"] == 300 for figure in document.figures)
    names = zipfile.ZipFile(io.BytesIO(report_xlsx(outgoing))).namelist()
    tables = sum(not table.holds_raw_rows for table in view.tables) + bool(view.facts)
    assert sum(name.startswith("xl/worksheets/sheet") for name in names) == 1 + tables


def test_passages_keep_their_places_when_a_result_is_left_out(iris):
    iris.add_step(dscore.remove_columns, columns=["species"])
    headings = [section.heading for section in document_of(leaving(iris)).sections]
    assert headings == ["Results", "1. Scatter plot", "Discussion"]
    assert ReportText("", (Passage(after=1),)).keeping([False, True]).passages[0].after == 0


def test_the_text_travels_in_recipe_and_project_files_to_the_command_line(iris, tmp_path):
    recipe = recipes_to_json(iris.work.pins, iris.work.report)
    assert len(json.loads(recipe)) == 2  # still a list of results
    assert report_from_json(recipe) == (iris.work.pins, TEXT)
    for content in (recipe.encode(), project_file("Iris", iris.work, {})):
        (saved := tmp_path / "saved").write_bytes(content)
        assert main(["run", str(saved), "--report", str(out := tmp_path / "out.html")]) == 0
        assert all(x in out.read_text("utf-8") for x in ("Petals", "Second.", "1. Length"))


def test_a_recipe_file_with_too_many_passages_is_refused(iris):
    entries = json.loads(recipes_to_json(iris.work.pins))
    entries[0]["report"] = {"passages": [{}] * 201}
    with pytest.raises(InputError, match="up to 200 passages"):
        report_from_json(json.dumps(entries))


def test_two_tabs_keep_each_others_text():
    base = Work(report=TEXT)
    mine = Work(report=replace(TEXT, title="Mine"))
    theirs = Work(report=replace(TEXT, passages=(*TEXT.passages, Passage("More"))))
    assert merged_work(base, mine, theirs).report == replace(theirs.report, title="Mine")


def test_a_pin_of_format_1_still_shows_every_part():
    (pin,) = recipes_from_json((ROOT / "tests/stored/format_1/recipe.json").read_bytes())[:1]
    assert pin.parts == "all"
