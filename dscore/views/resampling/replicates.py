"""What every bootstrap shows: its interval in words, its test, and the histogram of replicates."""

import math
from dataclasses import dataclass

import plotly.graph_objects as go

from dscore.arrays import Interval
from dscore.options import Alternative
from dscore.stats.resampling.intervals import Inference
from dscore.stats.summaries import Histogram
from dscore.views import formats
from dscore.views.theme import MARK, MODEL, REFERENCE, faded, new_figure, plain
from dscore.views.traces import histogram_bars, mark_x
from dscore.views.view import Fact

_FARTHEST_NULL = 2  # in widths of the histogram; any further would squash it

METHOD = (
    "The bootstrap treats your data as a small copy of the population. It draws a new sample of "
    "the same size from them, with replacement, and works out the statistic again, thousands of "
    "times. How much those results vary shows how much your own estimate could be off.\n\n"
    "The percentile interval is the middle part of the results. BCa (bias-corrected and "
    "accelerated) shifts its ends to allow for bias and skew. Monte Carlo error is how much an "
    "end moves with another random seed: four times the resamples halve it.\n\n"
    "The test rejects a value that lies outside the interval, and p is the level at which it "
    "just would. No resampling can repair a sample that is not typical of its population."
)


@dataclass(frozen=True)
class Wording:
    """Numbers with as many digits as their standard error supports."""

    standard_error: float
    confidence: float
    percent: bool = False
    unit: str = ""  # after a percentage, in place of its sign

    def number(self, value: float) -> str:
        if abs(value) < 1e-9 * self.standard_error:
            value = 0.0
        digits = 4
        if value and self.standard_error and math.isfinite(value):
            digits = _power(value) - _power(self.standard_error) + 2
        text = formats.number(value * (100 if self.percent else 1), min(max(digits, 2), 10))
        return text + (self.unit or "%") if self.percent else text

    def exact(self, value: float) -> str:
        """A value that the user typed."""
        if self.percent and value:
            return f"{100 * value:,.9g}{self.unit or '%'}"
        return f"{value:,.12g}"

    def interval(self, ends: Interval, alternative: Alternative = "two_sided") -> str:
        low, high = map(self.number, ends)
        if alternative == "greater":
            return f"at least {low} with {formats.level(self.confidence)} confidence"
        if alternative == "less":
            return f"at most {high} with {formats.level(self.confidence)} confidence"
        low = low.removesuffix(self.unit)
        return f"{formats.level(self.confidence)} interval {low} to {high}"


def interval_text(inference: Inference, wording: Wording) -> str:
    return wording.interval(inference.interval, inference.request.alternative)


def verdict(inference: Inference, wording: Wording, noun: str) -> str:
    """The test as a sentence, with a space before it; nothing if there is no test."""
    null, alternative = inference.request.null_value, inference.request.alternative
    if null is None or inference.p_value is None:
        return ""
    above = alternative == "greater" or (alternative != "less" and inference.interval[0] > null)
    p_value = formats.p_value(inference.p_value)
    if inference.rejects and not inference.ordered[0] <= null <= inference.ordered[-1]:
        p_value = p_value.replace("=", "≤")  # no resample got that far, so this is only a bound
    ending = f"{wording.exact(null)} ({p_value})."
    claim = f"the {noun} is {'above' if above else 'below'} {ending}"
    if inference.rejects:
        return f" That is evidence that {claim}"
    if alternative == "two_sided":
        return f" The data cannot tell whether the {noun} is above or below {ending}"
    return f" That is not enough to show that {claim}"


def estimate_facts(inference: Inference, wording: Wording, noun: str) -> list[Fact]:
    error = Wording(inference.standard_error, wording.confidence, wording.percent, " points")
    facts = [
        Fact(
            noun.capitalize(), wording.number(inference.estimate), interval_text(inference, wording)
        ),
        Fact(
            "Standard error",
            error.number(inference.standard_error),
            f"bias {error.number(inference.bias)}",
        ),
    ]
    drift = max(inference.endpoint_errors)
    if math.isfinite(drift):
        detail = f"Monte Carlo error of the ends: {error.number(drift) if drift else 'none seen'}"
        facts.append(Fact("Interval", _method_name(inference), detail))
    return facts


def draw_notes(inference: Inference, drawn: str) -> list[str]:
    """`drawn` says what was resampled."""
    notes = [f"{inference.resamples:,} resamples of {drawn}."]
    if inference.method != inference.request.method:
        notes.append("BCa is undefined on these data, so this is the percentile interval.")
    if inference.undefined:
        notes.append(f"The statistic has no finite value on {inference.undefined:,} of them.")
    return notes


def units_drawn(cluster: str | None, strata: str | None) -> str:
    units = "rows" if cluster is None else f"whole clusters of {cluster}"
    return units if strata is None else f"{units}, within each {strata}"


def replicate_figure(
    inference: Inference, histogram: Histogram, wording: Wording, title: str, axis: str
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
        name=f"{formats.level(wording.confidence)} interval ({_method_name(inference)})",
        showlegend=True,
    )
    mark_x(figure, inference.estimate, "Estimate", MARK)
    null = inference.request.null_value
    if null is not None and null_is_near(null, histogram):
        mark_x(figure, null, f"Tested: {wording.exact(null)}", REFERENCE, "dash")
        figure.add_trace(_room_for(null, histogram))
    elif null is not None:
        left = null < inference.estimate
        text = (
            f"← {wording.exact(null)} is far off" if left else f"{wording.exact(null)} is far off →"
        )
        figure.add_annotation(
            text=plain(text), x=int(not left), y=1, xref="paper", yref="paper", showarrow=False
        )
    return figure.update_xaxes(tickformat="~%" if wording.percent else None)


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


def _method_name(inference: Inference) -> str:
    return "BCa" if inference.method == "bca" else "Percentile"


def _power(value: float) -> int:
    return math.floor(math.log10(abs(value)))
