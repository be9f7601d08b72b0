"""A report as a Word document. Users' text enters it only as the text of a run."""

import io
from collections.abc import Sequence
from datetime import UTC, date, datetime

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.image.exceptions import UnexpectedEndOfFileError, UnrecognizedImageError
from docx.shared import Mm, Pt, RGBColor
from plotly.graph_objects import Figure

from dscore.core.errors import InputError
from dscore.recipe.report.document import Document, Section, printable
from dscore.recipe.report.word_tables import TEXT_WIDTH, add_table
from dscore.recipe.report.word_xml import add_field, writable
from dscore.views.chart_spec import Spec
from dscore.views.editing.printing import PAGE_WIDTH, image_job
from dscore.views.figure_edits import FigureEdits, edited_figure
from dscore.views.parts import facts_table, figure_title
from dscore.views.table_text import text_columns
from dscore.views.view import Table, View

_TALLEST_IMAGE = Mm(215)
_STYLE_SIZES = {"Title": 22, "Heading 1": 15, "Heading 2": 12, "Normal": 10, "Caption": 10}


def word_image_job(figure: Figure) -> Spec:
    """What the browser should draw. The title is left to the caption."""
    return image_job(edited_figure(figure, FigureEdits("", title="")), PAGE_WIDTH.fitting(figure))


def report_docx(document: Document, images: Sequence[bytes]) -> bytes:
    """`images` holds a PNG for each of `document.figures`."""
    if len(images) != len(document.figures):
        raise InputError("The browser did not draw every figure. Try again.")
    file = _new_file(document.title)
    today = date.today()
    file.add_heading(writable(document.title), 0)
    file.add_paragraph(f"{today.day} {today:%B %Y}", "Note")
    for section in document.sections:
        if section.heading:
            file.add_heading(writable(section.heading), section.level)
        for paragraph in section.paragraphs:
            file.add_paragraph(writable(paragraph))
        if section.view:
            _add_result(file, section, section.view, images)
    file.add_heading("Appendix", 1).paragraph_format.page_break_before = True
    file.add_heading("Methods", 2)
    file.add_paragraph(writable(document.methods))
    file.add_paragraph(document.versions, "Note")
    for details in document.details:
        file.add_heading(writable(details.heading), 2)
        for paragraph in details.paragraphs:
            file.add_paragraph(writable(paragraph), "Note")
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def _new_file(title: str) -> WordFile:
    file = docx.Document()
    about = file.core_properties
    about.title, about.author, about.comments = writable(title)[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    add_field(footer, "PAGE", "1")

    styles = file.styles
    for name, size in _STYLE_SIZES.items():
        font = styles[name].font
        styles[name].element.get_or_add_rPr()._remove_rFonts()  # the theme's would overrule ours
        font.name, font.size, font.color.rgb = "Arial", Pt(size), RGBColor(0, 0, 0)
    for level in (1, 2):
        styles[f"Heading {level}"].paragraph_format.space_after = Pt(6)
    styles["Caption"].font.bold = False
    for name in ("Note", "Table Text"):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size = styles["Normal"], Pt(9)
    cells = styles["Table Text"].paragraph_format
    cells.space_before, cells.space_after, cells.line_spacing = Pt(2), Pt(2), 1
    return file


def _add_result(file: WordFile, section: Section, view: View, images: Sequence[bytes]) -> None:
    if view.headline:
        sentence = file.add_paragraph(writable(view.headline))
        sentence.paragraph_format.keep_with_next = bool(view.figures)
    for number, figure in enumerate(view.figures, section.first_figure):
        _add_image(file, images[number - 1], figure_title(figure))
        _add_caption(file, "Figure", number, figure_title(figure))
    if view.facts:
        add_table(file, text_columns(facts_table(view.facts)))
    for number, table in enumerate(view.tables, section.first_table):
        _add_numbered_table(file, number, table)
    if view.notes:
        file.add_paragraph(writable(" ".join(view.notes)), "Note")
    for caution in view.cautions:
        paragraph = file.add_paragraph()
        paragraph.add_run("Caution. ", "Strong")
        paragraph.add_run(writable(caution))
    if view.quotable:
        file.add_paragraph(writable(view.quotable))


def _add_image(file: WordFile, png: bytes, description: str) -> None:
    paragraph = file.add_paragraph()
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph.paragraph_format.keep_with_next = True
    paragraph.paragraph_format.space_after = Pt(2)
    try:
        picture = paragraph.add_run().add_picture(io.BytesIO(png), width=TEXT_WIDTH)
    except (UnrecognizedImageError, UnexpectedEndOfFileError):
        raise InputError("The browser could not draw a figure. Try again.") from None
    if picture.height > _TALLEST_IMAGE:
        picture.width = Mm(TEXT_WIDTH.mm * _TALLEST_IMAGE / picture.height)
        picture.height = _TALLEST_IMAGE
    picture._inline.docPr.set("descr", writable(description))
    picture._inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice adds a gap


def _add_numbered_table(file: WordFile, number: int, whole: Table) -> None:
    table, cut = printable(whole)
    _add_caption(file, "Table", number, table.title)
    add_table(file, text_columns(table))
    if cut:
        file.add_paragraph(cut, "Note")


def _add_caption(file: WordFile, kind: str, number: int, title: str) -> None:
    """Numbered by a field, as Word's own captions are, so that they renumber and can be cited."""
    caption = file.add_paragraph(style="Caption")
    caption.paragraph_format.keep_with_next = kind == "Table"
    caption.add_run(f"{kind} ")
    add_field(caption, f"SEQ {kind} \\* ARABIC", str(number))
    caption.add_run(".")
    for run in caption.runs:
        run.bold = True
    caption.add_run(writable(f" {title}"))
