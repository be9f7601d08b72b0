"""Adjusted predictions and means, and predictions for a second table."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore import AdjustedPredictions, RegressionPredictions
from dscore.views import formats
from dscore.views.effect_curve import effect_figure
from dscore.views.regression import wording
from dscore.views.table_html import end_columns, end_headings
from dscore.views.theme import new_figure
from dscore.views.traces import histogram_bars
from dscore.views.view import Table, View
from dscore.views.wording import capital, condition, joined, level_name, quoted

_MOST_GROUPS_QUOTED = 3
_POINTS_LISTED = 6
_METHOD = """\
Every row is given the same value of the feature, keeps its other values, and is predicted. The \
figure shows the average of those predictions, so each value is compared on the same mix of rows. \
An interval is for that average: single rows vary far more. Pairs are adjusted for their number by \
Tukey's method. Each line of a fan is the model fitted again to a bootstrap of the rows, or of \
whole clusters or blocks of time.

"""
_NEW_ROWS_METHOD = """\
The interval of a prediction is for the mean of all rows like that one. A linear model also gives \
the range in which a single row should fall, which assumes normal residuals of even spread. Both \
hold only as long as the new rows resemble the old.

"""


def predictions_view(result: AdjustedPredictions) -> View:
    tables = [_predictions_table(result)]
    if len(result.pairs):
        tables.append(_pairs_table(result))
    return View(
        _headline(result),
        [_figure(result)],
        tables=tables,
        notes=wording.model_notes(result, result.rows_averaged),
        cautions=result.cautions,
        method=_METHOD + wording.METHOD,
        for_paper=wording.for_paper(result, result.confidence)
        + " Predictions were averaged over the observed values of the other features.",
    )


def _headline(result: AdjustedPredictions) -> str:
    model, rows = result.model, result.table.dropna(subset="estimate")
    style = formats.alike if model.positive is None else formats.percents
    start = f"{wording.adjusted_for(model, result.feature, result.by)}, the "
    start += wording.predicted_quantity(model)
    if result.is_category:
        ends = [rows.iloc[place] for place in np.argsort(rows["estimate"].to_numpy())[[0, -1]]]
        write = style([row["estimate"] for row in ends])
        low, high = (
            f"{write(row['estimate'])} for {condition(result.feature, row['value'])}"
            + (f" and {wording.group_label(result.by, row['group'])}" if result.by else "")
            for row in ends
        )
        return f"{start} ranges from {low} to {high}.{_pairs_verdict(result)}"
    courses = []
    for group in dict.fromkeys(rows["group"]):
        own = (rows[rows["group"] == group] if result.by else rows)["estimate"].to_numpy()
        write = style([own[0], own[-1]])
        course = f"from {write(own[0])} to {write(own[-1])}"
        spare = np.ptp(own) / 20
        if own.max() > max(own[0], own[-1]) + spare:
            course += f", by way of a peak of {write(own.max())}"
        elif own.min() < min(own[0], own[-1]) - spare:
            course += f", by way of a low of {write(own.min())}"
        courses.append(
            course + (f" where {wording.group_label(result.by, group)}" if result.by else "")
        )
    span = formats.span((rows["value"].min(), rows["value"].max()))
    course = joined(courses, _MOST_GROUPS_QUOTED)
    return f"{start} goes {course}, as {quoted(result.feature)} goes from {span}."


def _pairs_verdict(result: AdjustedPredictions) -> str:
    p_values: list[float] = list(result.pairs["p_adjusted"].dropna()) if len(result.pairs) else []
    if not p_values:
        return ""
    clear = int(np.sum(np.asarray(p_values) < 1 - result.confidence))
    if len(p_values) == 1:
        verdict = "is clear" if clear else "could be chance"
        return f" The difference {verdict} ({formats.p_value(min(p_values))})."
    return f" Pairs that differ clearly: {clear:,} of {len(p_values):,}."


def _group_labels(result: AdjustedPredictions, rows: pd.DataFrame) -> list[str]:
    return [wording.group_label(result.by, group) for group in rows["group"]] if result.by else []


def _figure(result: AdjustedPredictions) -> go.Figure:
    rows, model = result.table.drop(columns="group"), result.model
    if result.by:
        rows["group"] = _group_labels(result, result.table)
    groups = result.table["group"].nunique() or 1
    curves = result.fan.T.reshape(-1, len(rows) // groups)
    figure = effect_figure(
        rows,
        "Adjusted means" if result.is_category else "Adjusted predictions",
        result.feature,
        capital(wording.predicted_quantity(model)),
        by_level=result.is_category,
        is_share=model.positive is not None,
        curves=curves if len(curves) else None,
        curves_name=f"{result.fan.shape[1]} bootstrap refits",
    )
    return figure.update_traces(mode="lines", selector={"mode": "lines+markers"})


def _predictions_table(result: AdjustedPredictions) -> Table:
    rows = result.table
    if not result.is_category:
        values = rows["value"].unique()
        rows = rows[
            rows["value"].isin(values[np.linspace(0, len(values) - 1, _POINTS_LISTED).astype(int)])
        ]
    columns: dict[str, Any] = {"Group": _group_labels(result, rows)} if result.by else {}
    columns["Value"] = (
        list(map(level_name, rows["value"])) if result.is_category else rows["value"].to_numpy()
    )
    columns |= {"Prediction": rows["estimate"].to_numpy()} | end_columns(rows, result.confidence)
    return Table(
        f"Adjusted {'means' if result.is_category else 'predictions'} over {result.feature}",
        pd.DataFrame(columns),
        shares=[] if result.model.positive is None else ["Prediction"],
        confidence=result.confidence,
    )


def _pairs_table(result: AdjustedPredictions) -> Table:
    rows, is_share = result.pairs, result.model.positive is not None
    if is_share:
        rows = rows.assign(**{name: 100 * rows[name] for name in ("estimate", "low", "high")})
    columns: dict[str, Any] = {"Group": _group_labels(result, rows)} if result.by else {}
    pairs = zip(rows["first"], rows["second"], strict=True)
    columns["Pair"] = [f"{level_name(a)} minus {level_name(b)}" for a, b in pairs]
    columns["Percentage points" if is_share else "Difference"] = rows["estimate"]
    columns |= end_columns(rows, result.confidence) | {"Adjusted p-value": rows["p_adjusted"]}
    return Table(
        "Pairwise comparisons",
        pd.DataFrame(columns),
        p_values=["Adjusted p-value"],
        confidence=result.confidence,
    )


def new_rows_view(result: RegressionPredictions) -> View:
    model, count = result.model, int(result.table["estimate"].count())
    quantity = wording.predicted_quantity(model, per_exposure=False)
    mean = (formats.number if model.positive is None else formats.percent)(result.mean)
    headings = {"estimate": f"predicted {model.target}", **end_headings(result.confidence)}
    headings |= {
        f"row_{end}": x for end, x in end_headings(result.confidence, "single row").items()
    }
    if model.positive is not None:
        headings["estimate"] = f"probability of {level_name(model.positive)}"
    for name in headings:
        while headings[name] in result.rows.columns:
            headings[name] += " (new)"
    rows = pd.concat([result.table.rename(columns=headings), result.rows], axis=1)
    figure = new_figure("Predictions for the new rows", capital(quantity), "Rows", height=280)
    return View(
        f"For {formats.counted(count, 'new row')}, the predicted {quantity} averages {mean}.",
        [figure.add_trace(histogram_bars(result.histogram))],
        tables=[Table("Predictions", rows, holds_raw_rows=True, confidence=result.confidence)],
        notes=wording.model_notes(result),
        cautions=result.cautions,
        method=_NEW_ROWS_METHOD + wording.METHOD,
        for_paper=wording.for_paper(result, result.confidence),
    )
