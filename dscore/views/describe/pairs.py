"""Two columns against each other, and all pairs at once."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore import Correlations, FittedLine
from dscore.views.charts.headline import slope_sentence
from dscore.views.figures import cloud_figure, dots
from dscore.views.formats import (
    counted,
    estimated,
    level,
    number,
    p_value,
    rows_used,
    with_interval,
)
from dscore.views.table_html import end_headings, headed
from dscore.views.theme import DIVERGING, MODEL, REFERENCE, colour, new_figure, ticks
from dscore.views.traces import band, cell_labels, curve
from dscore.views.view import Fact, Table, View
from dscore.views.wording import group_name, level_name

_MOST_ROOMY = 6
_MOST_LABELLED = 14
_MOST_GROUPS = 8

_LINE_METHOD = """The line is the one with the least squared vertical distance from the points, \
and the band is the interval of its height. Both intervals allow for the scatter being wider in \
some places than others (HC3 standard errors). Many rows are drawn as a density, darker where \
fuller. Whether groups' slopes differ is tested by Welch's F, on the same errors.

A slope describes this table. It does not show that one column causes the other."""

_CORRELATION_METHOD = """A correlation runs from -1 to 1. Pearson's measures how closely two \
columns follow a straight line, and a single outlier can sway it. Spearman's does the same for \
their ranks, so it suits skewed columns and curved trends.

Each pair uses the rows where both columns have a value. Intervals come from Fisher's z, \
by default allowing for changing spread. Among many pairs some look related by chance, \
which the adjusted p-value (Holm's) allows for."""


def fitted_line_view(result: FittedLine) -> View:
    slope, ends = estimated(result.estimate, result.interval, result.confidence)
    headline = slope_sentence(
        result.x, result.y, result.estimate, result.interval, result.confidence
    )
    notes = [rows_used(result.n_used, result.n_excluded)]
    if result.by is not None:
        together = f"With all groups together, {headline[0].lower()}{headline[1:]}"
        headline = _slopes_headline(result) if len(result.group_lines) > 1 else together
        drawn = sum(len(each.x) for each in list(result.group_clouds.values())[:_MOST_GROUPS])
        notes += [f"{drawn:,} of them are drawn."] * (drawn < result.n_used)
    correlation = estimated(result.correlation, result.correlation_interval, result.confidence)
    of = "" if result.by is None else ", all together"
    return View(
        headline,
        [_scatter(result).update_layout(height=460)],
        [
            Fact(f"Slope{of}", slope, ends),
            Fact(f"Intercept{of}", number(result.intercept)),
            Fact(f"Correlation{of}", *correlation),
        ],
        tables=[_slopes(result)] if result.group_lines else [],
        notes=notes,
        cautions=result.cautions,
        method=_LINE_METHOD,
    )


def correlations_view(result: Correlations) -> View:
    table, top = result.table, result.table.iloc[0]
    found = with_interval(top["correlation"], (top["low"], top["high"]), result.confidence)
    pair = f"'{top['first']}' and '{top['second']}'"
    size = f"{result.method.title()}'s correlation is {found}"
    headline = f"For {pair}, {size}."
    if len(table) > 1:
        headline = f"Of {counted(len(table), 'pair')}, {pair} are the most related: {size}."
        if top["p_adjusted"] >= 0.05:
            headline += " Among this many pairs, chance alone could give that."
    headings = {
        "first": "Column",
        "second": "With",
        "correlation": "Correlation",
        "low": "",
        "high": "",
        "p_value": "p",
        "p_adjusted": "Adjusted p",
        "count": "Rows",
    }
    rows = headed(table, headings, result.confidence)
    return View(
        headline,
        [_heatmap(result.matrix, f"{result.method.title()}'s correlation")],
        tables=[Table("Pairs", rows, p_values=["p", "Adjusted p"], confidence=result.confidence)],
        notes=[rows_used(result.n_used, result.n_excluded)],
        cautions=result.cautions,
        method=_CORRELATION_METHOD,
    )


def _slopes_headline(result: FittedLine) -> str:
    lines = sorted(result.group_lines.items(), key=lambda each: each[1].slope)
    least, most = (
        f"{with_interval(line.slope, line.interval, result.confidence)} "
        f"for {group_name(result.by, group)}"
        for group, line in (lines[0], lines[-1])
    )
    slopes = f"is {least} and {most}" if len(lines) == 2 else f"runs from {least} to {most}"
    headline = f"The slope of '{result.y}' on '{result.x}' {slopes}."
    if (p := result.slopes_p_value) is None:
        return headline
    verdict = "The" if p < 1 - result.confidence else "These rows do not show that the"
    return f"{headline} {verdict} slopes differ ({p_value(p)})."


def _scatter(result: FittedLine) -> go.Figure:
    line = result.line
    if result.by is None:
        figure = cloud_figure(result.cloud, "Scatter plot", result.x, result.y)
        low, high = line.fitted - line.margins, line.fitted + line.margins
        figure.add_trace(band(line.x, low, high, f"{level(result.confidence)} band", MODEL))
        return figure.add_trace(curve(line.x, line.fitted, "Fitted line", MODEL))
    figure = new_figure("Scatter plot", result.x, result.y)
    for index, (group, points) in enumerate(list(result.group_clouds.items())[:_MOST_GROUPS]):
        figure.add_trace(dots(points, group, colour(index)))
        if own := result.group_lines.get(group):
            fitted = curve(own.x, own.fitted, group, colour(index))
            figure.add_trace(fitted.update(showlegend=False))
    return figure.add_trace(curve(line.x, line.fitted, "All together", REFERENCE, dash="dash"))


def _slopes(result: FittedLine) -> Table:
    lines = [
        (
            level_name(group),
            line.count,
            line.slope,
            *line.interval,
            line.intercept,
            line.correlation,
        )
        for group, line in result.group_lines.items()
    ]
    ends = end_headings(result.confidence).values()
    headings = ["Group", "Rows", "Slope", *ends, "Intercept", "Correlation"]
    return Table(
        "A line for each group", pd.DataFrame(lines, columns=headings), confidence=result.confidence
    )


def _heatmap(matrix: pd.DataFrame, title: str) -> go.Figure:
    size = len(matrix)
    figure = new_figure(title, "", "", height=min(900, max(380, 180 + 36 * size)))
    figure.add_heatmap(
        z=matrix.to_numpy(np.float32),
        zmin=-1,
        zmax=1,
        colorscale=DIVERGING,
        opacity=0.65,
        showscale=size > _MOST_LABELLED,  # on a phone, labelled cells need its room
        colorbar={"thickness": 12, "outlinewidth": 0},
        xgap=2,
        ygap=2,
        hovertemplate="%{y} and %{x}: %{z:.3f}<extra></extra>",
        hoverongaps=False,
    )
    if size <= _MOST_LABELLED:
        texts = [list(map(_short_correlation, row)) for row in matrix.to_numpy()]
        figure.add_trace(cell_labels(texts, 12 if size <= _MOST_ROOMY else 9))
    axis, ends = ticks(matrix.index), [-0.5, size - 0.5]
    return figure.update_xaxes(axis, range=ends).update_yaxes(axis, range=ends[::-1])


def _short_correlation(r: float) -> str:
    """Without its leading zero, as in APA style, so that it fits a narrow cell."""
    return "" if np.isnan(r) else f"{r:z.2f}".replace("0.", ".").replace("1.00", "1")
