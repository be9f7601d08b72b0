"""What a report says, in order. The HTML file, Word and the dashboard each only draw this."""

import platform
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version

from plotly.graph_objects import Figure

import dscore
from dscore.recipe.call import step_in_words
from dscore.recipe.outgoing import Outgoing
from dscore.recipe.recipe import Recipe
from dscore.recipe.report_text import Passage
from dscore.views.parts import trimmed
from dscore.views.view import Table, View

DEFAULT_TITLE = "Report"

_LONGEST_TABLE = 200
_LIBRARIES = ("numpy", "pandas", "scipy", "numba", "scikit-learn", "plotly")


@dataclass(frozen=True)
class Section:
    """A passage of the author's, or a result with the parts that they chose."""

    heading: str
    level: int  # 2 for a result that stands under one of the author's headings
    paragraphs: list[str]
    view: View | None = None
    position: int = 0  # among the results
    first_figure: int = 1  # figures and tables are numbered through the whole report
    first_table: int = 1


@dataclass(frozen=True)
class Details:
    """A result's entry in the appendix."""

    heading: str
    paragraphs: list[str]
    further: list[str]  # the rest of "How this works", for a medium that can fold it away
    recipe: Recipe


@dataclass(frozen=True)
class Document:
    title: str
    sections: list[Section]
    methods: str  # one paragraph, for a paper
    versions: str
    details: list[Details]

    @property
    def figures(self) -> list[Figure]:
        return [figure for each in self.sections if each.view for figure in each.view.figures]


def document_of(outgoing: Outgoing) -> Document:
    package = outgoing.package
    sections, details = [], []
    level, figures, tables = 1, 1, 1
    explained: set[str] = set()
    for item in package.text.outline(range(len(package.recipes))):
        if isinstance(item, Passage):
            sections.append(Section(item.heading.strip(), 1, _paragraphs(item.text)))
            level = 2 if item.heading.strip() else level
            continue
        recipe, whole = package.recipes[item], outgoing.views[item]
        view = replace(trimmed(whole, recipe.parts), method="")
        heading = f"{item + 1}. {recipe.heading.strip() or recipe.title}"
        note = _paragraphs(recipe.note)
        sections.append(Section(heading, level, note, view, item, figures, tables))
        figures, tables = figures + len(view.figures), tables + len(view.tables)

        method = _paragraphs(whole.method)
        lines = [
            " ".join(whole.notes) if not view.notes else "",
            *(paragraph for paragraph in method[:1] if paragraph not in explained),
            " ".join(_provenance(recipe, outgoing.titles[item])),
        ]
        explained.update(method[:1])
        details.append(Details(heading, list(filter(None, lines)), method[1:], recipe))
    title = package.text.title.strip() or DEFAULT_TITLE
    versions = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    return Document(title, sections, _methods(outgoing), f"Libraries: {versions}.", details)


def printable(table: Table) -> tuple[Table, str]:
    """As many rows as a document should hold, and a note if that is not all."""
    if len(table.rows) <= _LONGEST_TABLE:
        return table, ""
    note = f"The first {_LONGEST_TABLE} of {len(table.rows):,} rows."
    return replace(table, rows=table.rows[:_LONGEST_TABLE]), note


def _paragraphs(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"\n\s*\n", text) if part.strip()]


def _methods(outgoing: Outgoing) -> str:
    software = (
        f"Analyses were run in dscore {dscore.__version__}, on Python {platform.python_version()} "
        f"with NumPy {version('numpy')} and SciPy {version('scipy')}."
    )
    withheld = ["The data were prepared by steps that this report does not list."]
    sentences = [*withheld * outgoing.package.withholds_steps, *outgoing.methods, software]
    return " ".join(dict.fromkeys(sentences))


def _provenance(recipe: Recipe, titles: Sequence[str]) -> Iterator[str]:
    for (source, steps), title in zip(recipe.tables(), titles, strict=True):
        renamed = f"as {source.name}, " if source.name != title else ""
        file = f" ({renamed}SHA-256 {source.digest[:12]})" if source.digest else ""
        yield f"Data: {title}{file}."
        if steps:
            yield f"Steps: {'; '.join(map(step_in_words, steps))}."
    if "seed" in recipe.call.options:
        yield f"Random seed: {recipe.call.options['seed']}."
