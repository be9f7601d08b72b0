"""A report as one HTML file that works offline, and prints."""

from datetime import date
from typing import Any

import jinja2
import plotly.io
import plotly.offline
from plotly.graph_objects import Figure

from dscore.recipe.outgoing import Outgoing
from dscore.recipe.report.document import document_of, printable
from dscore.recipe.script import script
from dscore.views.chart_spec import chart_spec
from dscore.views.html import STYLE, facts_html, headline_html
from dscore.views.table_html import table_html
from dscore.views.theme import FIGURE_CONFIG


def report_html(outgoing: Outgoing) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("dscore.recipe.report", ""), autoescape=True
    )
    templates.globals |= {
        "headline_html": headline_html,
        "facts_html": facts_html,
        "figure_html": _figure_html,
        "table_html": table_html,
        "printable": printable,
        "script": script,
    }
    document = document_of(outgoing)
    return templates.get_template("report.html").render(
        document=document,
        today=date.today(),
        style=STYLE,
        plotly_js=plotly.offline.get_plotlyjs() if document.figures else "",
    )


def _figure_html(figure: Figure) -> Any:
    config = FIGURE_CONFIG | {"toImageButtonOptions": {"format": "svg"}}
    return plotly.io.to_html(
        chart_spec(figure), config, include_plotlyjs=False, full_html=False, validate=False
    )
