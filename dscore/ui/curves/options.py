"""The widgets of each section."""

import math
from typing import Any

import streamlit as st

from dscore import RocAndLift, choose_threshold
from dscore.core.errors import InputError
from dscore.learn.curves.calibration_curve import MOST_BINS
from dscore.learn.curves.cumulative_gains import MOST_POINTS
from dscore.learn.curves.payoffs import LARGEST_AMOUNT
from dscore.ui.form import Form
from dscore.ui.progress import showing_progress
from dscore.ui.workspace import Workspace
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


def threshold_options(form: Form, scores: dict[str, Any]) -> dict[str, Any]:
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
    return options | {"threshold": own_threshold(form, _context(scores), "Choose the best")}


def own_threshold(form: Form, context: list[Any], placeholder: str) -> float | None:
    """The one threshold that both pages show. It belongs to a target, class and score."""
    _forget_if_changed(form, "own", context)
    return form.optional_number("own", "Your own threshold", float, placeholder=placeholder)


def settled_on_one(workspace: Workspace, options: dict[str, Any]) -> dict[str, Any]:
    """A typed threshold applies to the score that the page advises, which need not be the first."""
    if options["threshold"] is None or len(_names(options)) < 2 or workspace.promised:
        return options
    asked = {name: value for name, value in options.items() if name != "reasons"}
    try:
        with showing_progress("curves:best", lambda: None):
            best = workspace.derive(choose_threshold, **asked | {"threshold": None}).name
    except InputError:  # the result will say why
        return options
    if best in options.get("models", ()):
        return options | {"models": [best], "score": None}
    return options | {"models": [], "score": best}


def slider_value(form: Form, scores: dict[str, Any]) -> float | None:
    """Where the user left the slider, unless that was for another score."""
    for name in ("slider", "own"):
        _forget_if_changed(form, name, _context(scores))
    value: float | None = form.saved("slider")
    return value if value is not None or form.workspace.promised else form.saved("own")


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
    if form.saved("slider") not in (None, form.saved("own")):
        label = "Use this threshold on both pages"
        st.button(label, on_click=form.save, args=("own", form.saved("slider")))


def _context(scores: dict[str, Any]) -> list[Any]:
    return [scores["target"], scores["positive"], _names(scores)[0]]


def _forget_if_changed(form: Form, name: str, context: list[Any]) -> None:
    own = form.workspace.settings(form.page)
    if own.get(f"{name} is for", context) != context:
        own[name] = None
    own[f"{name} is for"] = context


def _names(scores: dict[str, Any]) -> list[str]:
    columns = scores["score"] or []
    return [*scores.get("models", ()), *([columns] if isinstance(columns, str) else columns)]
