"""The widgets of each section."""

import math
from typing import Any

import streamlit as st

from dscore import RocAndLift
from dscore.learn.curves.calibration_curve import MOST_BINS
from dscore.learn.curves.cumulative_gains import MOST_POINTS
from dscore.learn.curves.payoffs import LARGEST_AMOUNT
from dscore.ui.form import Form
from dscore.views.curves.wording import MODEL_TITLES

_METHODS = {"newcombe": "Newcombe (score)", "delong": "DeLong", "bootstrap": "Bootstrap"}
_AXES = {"rows": "Share of rows", "false_positive_rate": "False-positive rate"}


def roc_options(form: Form) -> dict[str, Any]:
    method = form.choice("method", "Interval", _METHODS)
    return {"method": method} | (
        {"resamples": form.resamples(2_000)} if method == "bootstrap" else {}
    )


def lift_options(form: Form, scores: dict[str, Any]) -> dict[str, Any]:
    rivals: dict[str | None, str] = {None: "Random order"}
    for name in _names(scores)[1:]:
        rivals[name] = MODEL_TITLES[name] if name in scores.get("models", ()) else name
    spacings = {points: f"1/{points:,}" for points in (100, MOST_POINTS)}
    return {
        "against": form.choice(
            "against", "Lift against", rivals, help="Add a second score above to see it here."
        ),
        "over": form.choice("over", "Lift over", _AXES),
        "points": form.choice("points", "Spacing", spacings),
    }


def calibration_options(form: Form) -> dict[str, Any]:
    return {"bins": form.number("bins", "Bins", 10, 2, MOST_BINS)}


def threshold_options(form: Form) -> dict[str, Any]:
    def amount(name: str, label: str, help: str) -> float:
        return form.number(name, label, 0.0, 0.0, LARGEST_AMOUNT, 1.0, help)

    options = {
        "cost": amount("cost", "Cost of acting on a row", "Such as the cost of a call."),
        "gain": amount("gain", "Gain from a success", "Such as the margin of a saved customer."),
        "success_rate": form.number(
            "success_rate",
            "Success rate",
            *(1.0, 0.0, 1.0, 0.05),
            help="The share of positive rows acted on that bring the gain: 0.3 if a call saves 3 "
            "in 10 of those who would have left.",
        ),
        "miss_cost": amount(
            "miss_cost", "Cost of a missed positive", "Only what the lost gain does not cover."
        ),
    }
    if not (options["cost"] or options["gain"] or options["miss_cost"]):
        st.caption(
            "Enter a cost and a gain (your margin) to choose by profit. Until then, the threshold "
            "is the one that best separates the classes (Youden's index)."
        )
    own = form.optional_number("own", "Your own threshold", float, placeholder="Choose the best")
    return options | {"threshold": own}


def slider_value(form: Form, scores: dict[str, Any]) -> float | None:
    """Where the user left the slider, unless that was for another score."""
    own = form.workspace.settings(form.page)
    context = [scores["target"], scores["positive"], _names(scores)[0]]
    if own.get("slider is for", context) != context:
        own["slider"] = None
    own["slider is for"] = context
    value: float | None = own.get("slider")
    return value


def threshold_slider(form: Form, result: RocAndLift) -> None:
    """Drawn once the result is known, which gives its range and where it starts."""
    ends = (*result.score_range, result.threshold)
    low, high = min(ends), max(ends)
    if low < high:
        decimals = round(-math.log10((high - low) / 100))
        step = 10.0**-decimals
        low = min(low, round(math.floor(low / step) * step, decimals))
        high = max(high, round(math.ceil(high / step) * step, decimals))
        form.slider("slider", "Threshold", result.threshold, low, high, step)


def _names(scores: dict[str, Any]) -> list[str]:
    columns = scores["score"] or []
    return [*scores.get("models", ()), *([columns] if isinstance(columns, str) else columns)]
