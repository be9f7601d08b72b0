"""The parts of a view that the page and the report draw with the same HTML."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from dscore.views.view import Fact

STYLE = files("dscore.views").joinpath("result.css").read_text(encoding="utf-8")


def headline_html(headline: str) -> str:
    return f'<p class="ds-headline">{escape(headline)}</p>'


def facts_html(facts: Sequence[Fact]) -> str:
    cards = "".join(
        f'<div><dt>{escape(fact.label)}</dt><dd class="value">{escape(fact.value)}</dd>'
        f"<dd>{escape(fact.detail)}</dd></div>"
        for fact in facts
    )
    return f'<dl class="ds-facts">{cards}</dl>'
