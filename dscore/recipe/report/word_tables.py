"""Three-line tables in Word: a rule above, one under the headings, and one below."""

from collections.abc import Iterator, Sequence

from docx.document import Document as WordFile
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt
from docx.table import _Cell

from dscore.recipe.report.word_xml import element, writable
from dscore.views.table_text import TextColumn

TEXT_WIDTH = Mm(160)

_LETTER_MM, _PADDING_MM = 1.75, 4.2  # at 9 points, with room for a wider stand-in font
_LONGEST_UNBROKEN = 24
_MOST_ROWS_KEPT_TOGETHER = 25
_THICK, _THIN = "8", "4"  # eighths of a point


def add_table(file: WordFile, columns: Sequence[TextColumn]) -> None:
    for at, part in enumerate(_fitting_parts(columns)):
        if at:
            file.add_paragraph("Continued", "Note").paragraph_format.keep_with_next = True
        _add_part(file, part)
        file.add_paragraph(style="Table Text").paragraph_format.space_after = Pt(0)


def _fitting_parts(columns: Sequence[TextColumn]) -> Iterator[list[TextColumn]]:
    """A table too wide for the page goes in parts, each led by its first column."""
    part: list[TextColumn] = []
    for column in columns:
        if len(part) > 1 and sum(map(_least_width, [*part, column])) > TEXT_WIDTH.mm:
            yield part
            part = [columns[0]]
        part.append(column)
    if part:
        yield part


def _least_width(column: TextColumn) -> float:
    """In millimetres, such that no number and no word of the heading is broken."""
    longest = max(map(len, [*column.heading.split(), *column.cells]), default=0)
    return _PADDING_MM + _LETTER_MM * min(longest, _LONGEST_UNBROKEN)


def _widths(columns: Sequence[TextColumn]) -> list[float]:
    """The room to spare goes mostly to the columns whose text would wrap."""
    least = list(map(_least_width, columns))
    wanted = [_PADDING_MM + _LETTER_MM * max(map(len, [x.heading, *x.cells])) for x in columns]
    claims = [1 + want - have for want, have in zip(wanted, least, strict=True)]
    spare = TEXT_WIDTH.mm - sum(least)
    if sum(wanted) <= TEXT_WIDTH.mm:
        return [want * TEXT_WIDTH.mm / sum(wanted) for want in wanted]
    return [have + spare * claim / sum(claims) for have, claim in zip(least, claims, strict=True)]


def _add_part(file: WordFile, columns: Sequence[TextColumn]) -> None:
    table = file.add_table(0, len(columns))
    table.autofit = False
    for grid_column, width in zip(table.columns, _widths(columns), strict=True):
        grid_column.width = Mm(width)
    lines = list(zip(*([column.heading, *column.cells] for column in columns), strict=True))
    style, last = file.styles["Table Text"].style_id, len(lines) - 1
    for at, texts in enumerate(lines):
        row = table.add_row()
        settings = row._tr.get_or_add_trPr()
        settings.append(element("cantSplit"))
        if at == 0:
            settings.append(element("tblHeader"))  # repeated on each page
        for cell, text, column in zip(row.cells, texts, columns, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style  # `paragraph.style` searches every style, for each cell
            paragraph.add_run(writable(text)).bold = at == 0 or None
            if column.is_number:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if at == 0 or at < last <= _MOST_ROWS_KEPT_TOGETHER:
                paragraph.paragraph_format.keep_with_next = True
            if at == 0:
                _rule(cell, top=_THICK, bottom=_THIN)
                cell._tc.get_or_add_tcPr().append(element("vAlign", val="bottom"))
            elif at == last:
                _rule(cell, bottom=_THICK)


def _rule(cell: _Cell, **sizes: str) -> None:
    borders = element("tcBorders")
    borders.extend(element(side, val="single", sz=sz, color="000000") for side, sz in sizes.items())
    cell._tc.get_or_add_tcPr().append(borders)
