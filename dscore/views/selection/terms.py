"""The ranking of terms, and what hashing does to them."""

import plotly.graph_objects as go

from dscore import Hashed, TermRanking
from dscore.table.columns import listed
from dscore.views import formats
from dscore.views.bars import MOST_BARS, add_bars, bar_figure, top_title
from dscore.views.selection.notes import row_notes
from dscore.views.table_html import headed
from dscore.views.theme import DATA, MODEL, colour, faded, new_figure
from dscore.views.view import Fact, Table, View
from dscore.views.wording import adjustment_name, condition, level_name

INTERACTIONS = {
    "none": "Single terms",
    "adjacent": "Terms and adjacent pairs",
    "columns": "Terms and pairs of columns",
    "all": "Terms and all pairs",
}

_TERM_COLUMNS = {
    "count": "Rows",
    "points_to": "Points to",
    "rate": "With the term",
    "usual_rate": "Overall",
    "excess": "Bits beyond chance",
    "low": "",
    "high": "",
    "mutual_information": "Information",
    "chi_squared": "Chi-squared",
    "p_adjusted": "Adjusted p",
}
_TERMS_METHOD = (
    "Text is cut into lower-case words; any other value is one term. Each term becomes a feature "
    "that is present or absent in a row, and is ranked on its mutual information with the target, "
    "less what chance alone would score. The p-value is from the chi-squared test of the same "
    "table, or the likelihood-ratio test where the term is rare and that is larger."
)
_HASHING_METHOD = (
    "A fixed formula turns each term into a bucket number, and a row becomes its count in each "
    "bucket. No list of words is kept, so a word never seen before still has a bucket, and it is "
    "the same on every machine.\n\nTerms that land in one bucket collide, and a model cannot tell "
    "them apart. Most terms are rare, so many collisions cost little: the score by bucket count "
    "shows how much. In a long table, the examples come from rows spread evenly through it."
)


def term_ranking_view(result: TermRanking) -> View:
    table, shown = result.table, result.table.head(MOST_BARS)
    figure = bar_figure(
        top_title(f"What each term says about {result.target}", result.tested),
        "Mutual information beyond chance (bits)",
        "Term",
        list(shown.index),
    )
    for place, name in enumerate(result.classes):
        among = shown["points_to"] == name
        add_bars(figure, shown, "excess", among, f"Points to {level_name(name)}", colour(place))
    rows = headed(table, _TERM_COLUMNS, result.confidence, "Term")
    adjusted = f"with {adjustment_name(result.adjustment)}"
    rows["Points to"] = list(map(level_name, rows["Points to"]))
    shares, bits = ["With the term", "Overall"], ["Bits beyond chance", "Information"]
    return View(
        headline=_terms_headline(result),
        figures=[figure],
        facts=[
            Fact("Distinct terms", f"{result.terms:,}"),
            Fact("Tested", f"{result.tested:,}", f"in {result.min_rows:,} or more rows"),
            Fact("Clearly related", f"{result.significant:,}", adjusted),
        ],
        tables=[
            Table(
                "Terms",
                rows,
                p_values=["Adjusted p"],
                shares=shares,
                together=[bits],
                confidence=result.confidence,
            )
        ],
        notes=row_notes(result.n_used, result.n_excluded, False, ()),
        cautions=result.cautions,
        method=_TERMS_METHOD,
    )


def hashing_view(result: Hashed) -> View:
    tables = []  # a term can be a whole cell, such as an ID, so reports leave these out
    if len(result.sentence):
        rows = result.sentence.assign(shared_with=result.sentence["shared_with"].map(" | ".join))
        headings = ["Term", "Bucket", "Count", "In your table", "Shares its bucket with"]
        rows = rows.set_axis(headings, axis="columns")
        tables.append(Table("Hashed sentence", rows, holds_raw_rows=True))
    if len(result.collisions):
        rows = result.collisions.assign(terms=result.collisions["terms"].map(" | ".join))
        rows = rows.set_axis(["Bucket", "Its commonest terms"], axis="columns")
        tables.append(Table("Collisions between common terms", rows, holds_raw_rows=True))
    share = formats.percent(result.colliding / max(1, result.terms))
    collide = {0: "no two", result.terms: "all"}.get(result.colliding, f"{share} of them")
    ideal = f"an ideal hash: {result.expected_colliding:,.0f}"
    return View(
        headline=f"The {formats.counted(result.terms, 'distinct term')} of "
        f"{listed(list(result.columns), 3)} go into {formats.counted(result.buckets, 'bucket')}, "
        f"and {collide} share a bucket.",
        figures=[_load_figure(result)] if result.colliding else [],
        facts=[
            Fact("Distinct terms", f"{result.terms:,}"),
            Fact("Buckets in use", f"{result.buckets_used:,}", f"of {result.buckets:,}"),
            Fact("Terms that collide", f"{result.colliding:,}", ideal),
        ],
        tables=tables,
        notes=[formats.rows_used(result.n_used, result.n_excluded)],
        cautions=result.cautions,
        method=_HASHING_METHOD,
    )


def _terms_headline(result: TermRanking) -> str:
    clear = result.table[result.table["p_adjusted"] < 1 - result.confidence]
    if not len(clear):
        return (
            f"No term is clearly related to '{result.target}', among {result.tested:,} tested. "
            "Weak ties remain possible."
        )
    best = clear.iloc[0]
    ends = best["rate_low"], best["rate_high"]
    rate, interval = formats.estimated(
        best["rate"], ends, result.confidence, style=formats.percents
    )
    return (
        f"The term '{best.name}' says the most: {rate} of the rows that hold it have "
        f"{condition(result.target, best['points_to'])} ({interval}), against "
        f"{formats.percent(best['usual_rate'])} overall."
    )


def _load_figure(result: Hashed) -> go.Figure:
    load = result.load
    bands = [
        f"{low:,}" if low == high else f"{low:,}–{high:,}"
        for low, high in zip(load["from"], load["to"], strict=True)
    ]
    figure = new_figure("How crowded the buckets are", "Terms in a bucket", "Buckets", height=280)
    figure.add_bar(x=bands, y=load["buckets"], marker_color=faded(DATA, 0.75), name="Your terms")
    figure.add_scatter(
        x=bands,
        y=load["expected"].round(1),
        mode="markers",
        marker={"color": MODEL, "size": 9, "symbol": "diamond"},
        name="An ideal hash",
    )
    return figure.update_xaxes(type="category")
