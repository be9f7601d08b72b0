"""A bootstrapped line: its resampled lines and band, and the histogram of slopes."""

import numpy as np
import plotly.graph_objects as go

from dscore.stats.bootstrap.regression import BootstrapRegression
from dscore.views import formats
from dscore.views.bootstrap.replicates import (
    METHOD,
    draw_notes,
    estimate_facts,
    estimate_text,
    magnitude_text,
    replicate_figure,
    units_drawn,
    verdict,
)
from dscore.views.figures import cloud_figure
from dscore.views.theme import MODEL, REFERENCE, faded
from dscore.views.traces import band, curve
from dscore.views.view import Fact, View

_LINE_METHOD = (
    "A least-squares line is fitted to the data, and again to each resample of whole rows, so the "
    "scatter around it need not be normal or even. The band is drawn from those lines "
    "at each point: it shows the uncertainty of the average, and single rows vary far more. A "
    "slope describes an association, which need not be a cause.\n\n"
)


def regression_view(result: BootstrapRegression) -> View:
    inference = result.inference
    confidence = inference.options.confidence
    style = formats.alike
    slope, ends = estimate_text(inference, style)
    headline = (
        f"On average, '{result.y}' is {magnitude_text(inference, style)} "
        f"{'lower' if result.estimate < 0 else 'higher'} for each extra unit of '{result.x}' "
        f"(slope {slope}, {ends})."
    )
    slopes = replicate_figure(
        inference, result.histogram, style, "The slope in each resample", "Slope"
    )
    share, fitted = result.share_at_or_below_zero, len(inference.ordered)
    facts = [
        *estimate_facts(inference, style, "slope"),
        Fact(
            "Intercept", *formats.estimated(result.intercept, result.intercept_interval, confidence)
        ),
        Fact(
            "Slopes at or below zero",
            formats.percent(share),
            f"{round(share * fitted):,} of {fitted:,} resamples",
        ),
    ]
    notes = [formats.rows_used(result.n_used, result.n_excluded)]
    drawn = units_drawn(result.cluster, result.strata, result.serial_correlation)
    return View(
        headline + verdict(inference, style, "slope"),
        [_lines_figure(result, confidence), slopes],
        facts,
        notes=notes + draw_notes(inference, drawn),
        cautions=result.cautions,
        method=_LINE_METHOD + METHOD,
        side_by_side=True,
    )


def _lines_figure(result: BootstrapRegression, confidence: float) -> go.Figure:
    lines, count = result.resampled_lines, len(result.resampled_lines.ends)
    figure = cloud_figure(result.points, "The line and its resamples", result.x, result.y)
    x = np.tile([lines.x[0], lines.x[-1], np.nan], count)
    y = np.column_stack([lines.ends, np.full(count, np.nan)]).ravel()
    resampled = curve(x, y, f"{count} resamples", faded(REFERENCE, 0.45), width=0.6)
    figure.add_trace(resampled.update(hoverinfo="skip"))
    shaded = band(lines.x, lines.low, lines.high, f"{formats.level(confidence)} band", MODEL)
    figure.add_trace(shaded.update(mode="lines", line={"color": MODEL, "width": 1}))
    return figure.add_trace(curve(lines.x, lines.fitted, "Fitted line", MODEL, width=2))
