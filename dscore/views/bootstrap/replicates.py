"""What every bootstrap shows: its interval in words, its test, and the histogram of replicates."""

import math

import plotly.graph_objects as go

from dscore.core.arrays import Interval
from dscore.stats.bootstrap.intervals import Inference
from dscore.stats.serial_correlation import SerialCorrelation
from dscore.stats.summaries import Histogram
from dscore.views import formats
from dscore.views.theme import MARK, MODEL, REFERENCE, faded, new_figure
from dscore.views.traces import histogram_bars, mark_off_scale, mark_x
from dscore.views.view import Fact
from dscore.views.wording import capital

_FARTHEST_NULL = 2  # in widths of the histogram; any further would squash it

METHOD_NAMES = {
    "auto": "Automatic",
    "bca": "BCa",
    "percentile": "Percentile",
    "studentized": "Bootstrap-t",
    "expanded": "Expanded percentile",
    "order_statistics": "Order statistics",
    "score": "Wilson score",
}
METHOD = (
    "The bootstrap treats your data as a small copy of the population. It draws a new sample of "
    "the same size from them, with replacement, and works out the statistic again, thousands of "
    "times. How much those results vary shows how much your own estimate could be off.\n\n"
    "The percentile interval is the middle part of the results. BCa (bias-corrected and "
    "accelerated) shifts its ends to allow for bias and skew. Both are too narrow in small or "
    "skewed samples, where the automatic choice is the bootstrap-t: it resamples the error in "
    "units of its own standard error. A quantile gets an exact interval from the sorted values, "
    "and a share of few rows gets Wilson's. Monte Carlo error is how much an end moves with "
    "another random seed: four times the resamples halve it.\n\n"
    "The test rejects a value that lies outside the interval, and p is the level at which it "
    "just would. No resampling can repair a sample that is not typical of its population."
)


def estimate_text(inference: Inference, style: formats.Style) -> tuple[str, str]:
    options = inference.options
    return formats.estimated(
        inference.estimate, inference.interval, options.confidence, options.alternative, style
    )


def magnitude_text(inference: Inference, style: formats.Style) -> str:
    """The estimate without its sign, rounded as in `estimate_text`."""
    ends = formats.closed_ends(inference.interval, inference.options.alternative)
    write = style([inference.estimate, *ends])
    return write(abs(inference.estimate)) + " points" * (style is formats.points)


def verdict(inference: Inference, style: formats.Style, noun: str) -> str:
    """The test as a sentence, with a space before it; nothing if there is no test."""
    null, alternative = inference.options.null_value, inference.options.alternative
    if null is None or inference.p_value is None:
        return ""
    above = alternative == "greater" or (alternative != "less" and inference.interval[0] > null)
    p_value = formats.p_value(inference.p_value)
    if inference.p_is_bound and inference.p_value >= 1e-4:
        p_value = f"p ≤ {formats.p_number(inference.p_value)}"
    ending = f"{_in_full(null, style)} ({p_value})."
    claim = f"the {noun} is {'above' if above else 'below'} {ending}"
    if inference.rejects:
        return f" That is evidence that {claim}"
    if alternative == "two_sided":
        return f" The data cannot tell whether the {noun} is above or below {ending}"
    return f" That is not enough to show that {claim}"


def estimate_facts(inference: Inference, style: formats.Style, noun: str) -> list[Fact]:
    error, monte_carlo_error = inference.standard_error, max(inference.endpoint_errors)
    scale, unit = (1, "") if style is formats.alike else (100, " points")
    write = formats.alike([scale * error], 2)
    facts = [
        Fact(capital(noun), *estimate_text(inference, style)),
        Fact(
            "Standard error", write(scale * error) + unit, f"bias {write(scale * inference.bias)}"
        ),
    ]
    detail = "No Monte Carlo error"
    if inference.method not in ("order_statistics", "score"):
        size = formats.number(scale * monte_carlo_error, 2) + unit
        detail = f"Monte Carlo error: {size if monte_carlo_error > error / 1e9 else 'none seen'}"
    if math.isfinite(monte_carlo_error):
        facts.append(Fact("Method", METHOD_NAMES[inference.method], detail))
    return facts


def draw_notes(inference: Inference, drawn: str) -> list[str]:
    """`drawn` says what was resampled."""
    notes = [f"{inference.resamples:,} resamples of {drawn}."]
    if inference.method == "percentile" and inference.options.method != "percentile":
        notes.append("BCa is undefined on these data, so this is the percentile interval.")
    if inference.undefined:
        notes.append(f"The statistic has no finite value on {inference.undefined:,} of them.")
    return notes


def units_drawn(cluster: str | None, strata: str | None, serial: SerialCorrelation | None) -> str:
    units = "rows" if cluster is None else f"whole clusters of '{cluster}'"
    if serial is not None:
        units = f"blocks of rows that are close in '{serial.time}'"
    return units if strata is None else f"{units}, within each '{strata}'"


def replicate_figure(
    inference: Inference, histogram: Histogram, style: formats.Style, title: str, axis: str
) -> go.Figure:
    figure = new_figure(title, axis, "Resamples")
    figure.add_trace(histogram_bars(histogram))
    low, high = drawn_ends(inference, histogram)
    figure.add_shape(
        type="rect",
        x0=low,
        x1=high,
        y0=0,
        y1=1,
        yref="y domain",
        fillcolor=faded(MODEL, 0.18),
        line={"width": 0},
        layer="below",
        name=f"{formats.level(inference.options.confidence)} interval",
        showlegend=True,
    )
    mark_x(figure, inference.estimate, "Estimate", MARK)
    null = inference.options.null_value
    if null is not None and null_is_near(null, histogram):
        mark_x(figure, null, f"Tested: {_in_full(null, style)}", REFERENCE, "dash")
        figure.add_trace(_room_for(null, histogram))
    elif null is not None:
        mark_off_scale(
            figure, f"{_in_full(null, style)} is far off", left=null < inference.estimate
        )
    return figure.update_layout(showlegend=True).update_xaxes(
        tickformat=None if style is formats.alike else "~%"
    )


def drawn_ends(inference: Inference, histogram: Histogram) -> Interval:
    """An open end stops at the histogram's edge."""
    low, high = inference.interval
    return (
        low if math.isfinite(low) else float(histogram.edges[0]),
        high if math.isfinite(high) else float(histogram.edges[-1]),
    )


def null_is_near(null: float, histogram: Histogram) -> bool:
    low, high = histogram.edges[[0, -1]]
    return bool(max(low - null, null - high) <= _FARTHEST_NULL * (high - low))


def _room_for(null: float, histogram: Histogram) -> go.Scatter:
    """Unseen points that keep the null value's line off the very edge of the plot."""
    margin = (histogram.edges[-1] - histogram.edges[0]) / 15
    x = [null - margin, null + margin]
    return go.Scatter(x=x, y=[0, 0], mode="none", hoverinfo="skip", showlegend=False)


def _in_full(value: float, style: formats.Style) -> str:
    """A value that the user typed, in full."""
    if style is formats.alike or not value:
        return f"{value:,.12g}"
    return f"{100 * value:,.9g}{' points' if style is formats.points else '%'}"
