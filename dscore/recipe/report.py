"""Recipes as one HTML file that works offline."""

from dataclasses import replace
from datetime import date
from importlib.metadata import version
from typing import Any

import jinja2
import plotly.io
import plotly.offline
from plotly.graph_objects import Figure

import dscore
from dscore.recipe.call import step_in_words
from dscore.recipe.outgoing import Outgoing
from dscore.recipe.script import script
from dscore.views.chart_spec import chart_spec
from dscore.views.html import STYLE, facts_html, headline_html
from dscore.views.table_html import table_html
from dscore.views.theme import FIGURE_CONFIG

_LONGEST_TABLE = 200
_LIBRARIES = ("numpy", "pandas", "scipy", "numba", "scikit-learn", "plotly")


def report_html(outgoing: Outgoing) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("dscore.recipe", ""), autoescape=True
    )
    templates.globals |= {
        "headline_html": headline_html,
        "facts_html": facts_html,
        "figure_html": _figure_html,
        "table_html": lambda table: table_html(replace(table, rows=table.rows[:_LONGEST_TABLE])),
        "step_in_words": step_in_words,
        "script": script,
    }
    return templates.get_template("report.html").render(
        results=list(zip(outgoing.package.recipes, outgoing.views, outgoing.titles, strict=True)),
        withholds_steps=outgoing.package.withholds_steps,
        today=date.today(),
        versions={"dscore": dscore.__version__} | {name: version(name) for name in _LIBRARIES},
        longest_table=_LONGEST_TABLE,
        style=STYLE,
        plotly_js=plotly.offline.get_plotlyjs(),
    )


def _figure_html(figure: Figure) -> Any:
    config = FIGURE_CONFIG | {"toImageButtonOptions": {"format": "svg"}}
    return plotly.io.to_html(
        chart_spec(figure), config, include_plotlyjs=False, full_html=False, validate=False
    )
