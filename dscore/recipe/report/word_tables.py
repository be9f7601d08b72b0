"""Three-line tables in Word: a rule above, one under the headings, and one below."""

from collections.abc import Iterable, Iterator, Sequence

from docx.document import Document as WordFile
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt
from docx.table import _Cell

from dscore.recipe.report.word_xml import element, writable
from dscore.views.table_text import TextColumn

TEXT_WIDTH = Mm(160)

_POINT_SIZES = (9, 8, 7)  # the largest at which a table fits is used
_CELL_MARGIN = Mm(1.2)
_LONGEST_UNBROKEN = 20
_MOST_ROWS_KEPT_TOGETHER = 25
_THICK, _THIN = "8", "4"  # eighths of a point
# Arial's letters, in ems. Any other Latin letter or digit is taken as 0.58.
_EMS = dict.fromkeys(" .,:;'()[]/-fijlrtI", 0.33) | dict.fromkeys("mwMW%", 0.92)


def add_table(file: WordFile, columns: Sequence[TextColumn]) -> None:
    points = next((size for size in _POINT_SIZES if _fits(columns, size)), _POINT_SIZES[1])
    for at, part in enumerate(_fitting_parts(columns, points)):
        if at:
            file.add_paragraph("Continued", "Note").paragraph_format.keep_with_next = True
        _add_part(file, part, points)
        file.add_paragraph(style="Table Text").paragraph_format.space_after = Pt(0)


def _fitting_parts(columns: Sequence[TextColumn], points: int) -> Iterator[list[TextColumn]]:
    """A table too wide for the page goes in parts, each led by the columns that name its rows."""
    has_two_names = len(columns) > 1 and not (columns[0].is_number or columns[1].is_number)
    names = list(columns[: 1 + has_two_names])
    part = names.copy()
    for column in columns[len(names) :]:
        if len(part) > len(names) and not _fits([*part, column], points):
            yield part
            part = names.copy()
        part.append(column)
    if part:
        yield part


def _fits(columns: Sequence[TextColumn], points: int) -> bool:
    return bool(sum(_least_width(column, points) for column in columns) <= TEXT_WIDTH.mm)


def _width(texts: Iterable[str], points: int) -> float:
    """Of a cell that holds any of them on one line, in millimetres. Bold text is a little wider."""

    def ems(letter: str) -> float:
        return 1 if letter >= "\u2e80" else _EMS.get(letter, 0.72 if letter.isupper() else 0.58)

    widest = max((sum(map(ems, text)) for text in texts), default=0)
    return float(2 * _CELL_MARGIN.mm + 1.06 * widest * Pt(points).mm)


def _least_width(column: TextColumn, points: int) -> float:
    """Such that only headings and long cells wrap, and those between words."""
    wrapping = [column.heading, *(x for x in column.cells if len(x) > _LONGEST_UNBROKEN)]
    words = [word[: 2 * _LONGEST_UNBROKEN] for text in wrapping for word in text.split()]
    return _width([*words, *(x for x in column.cells if len(x) <= _LONGEST_UNBROKEN)], points)


def _widths(columns: Sequence[TextColumn], points: int) -> list[float]:
    """The room to spare goes mostly to the columns whose text would wrap."""
    least = [_least_width(column, points) for column in columns]
    wanted = [_width([column.heading, *column.cells], points) for column in columns]
    if sum(wanted) <= TEXT_WIDTH.mm or sum(least) >= TEXT_WIDTH.mm:
        return [want * TEXT_WIDTH.mm / sum(wanted) for want in wanted]
    claims = [1 + want - have for want, have in zip(wanted, least, strict=True)]
    spare = TEXT_WIDTH.mm - sum(least)
    return [have + spare * claim / sum(claims) for have, claim in zip(least, claims, strict=True)]


def _add_part(file: WordFile, columns: Sequence[TextColumn], points: int) -> None:
    table = file.add_table(0, len(columns))
    table.autofit = False
    margins = element("tblCellMar")
    margins.extend(element(x, w=str(_CELL_MARGIN.twips), type="dxa") for x in ("left", "right"))
    table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
    for grid_column, width in zip(table.columns, _widths(columns, points), strict=True):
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
            run = paragraph.add_run(writable(text))
            if at == 0:
                run.bold = True
            if points != _POINT_SIZES[0]:
                run.font.size = Pt(points)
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
