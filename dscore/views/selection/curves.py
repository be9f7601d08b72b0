"""Held-out score against the number of features, and against the number of buckets."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dscore import BucketCurve, SelectionCurve
from dscore.views import formats
from dscore.views.selection.notes import row_notes
from dscore.views.selection.terms import INTERACTIONS
from dscore.views.table_html import headed
from dscore.views.theme import DATA, MARK, MODEL, REFERENCE, new_figure
from dscore.views.traces import band, curve
from dscore.views.view import Table, View

_METRICS = {"auc": "AUC", "accuracy": "accuracy", "r_squared": "R²"}

_SELECTION_METHOD = (
    "The rows are dealt into folds. For each fold, features are ranked on the other rows alone, a "
    "forest is fitted there on the best few, and it predicts the fold. Ranking once on all rows "
    "would let the scored rows pick the features, and make pure noise look predictive.\n\nThe mark "
    "is the fewest features that score within one standard error of the best. That many are then "
    "taken from the ranking on all rows. The band shows the luck of which rows were scored."
)
_BUCKET_METHOD = (
    "At each bucket count the terms are hashed into a sparse matrix, and a linear model (ridge "
    "regression on which buckets a row fills) predicts each fold from the others. With too few "
    "buckets, unrelated terms collide and the score falls. Pairs add terms, so they need more "
    "buckets.\n\nThe mark is the simplest setting within one standard error of the best. The bands "
    "show the luck of which rows were scored."
)


def selection_curve_view(result: SelectionCurve) -> View:
    table, count = result.table, int(result.table["features"].iloc[result.enough])
    lines = {"Held-out score": table}
    figure = _figure(result, "Score by the number of features kept", "features", lines)
    figure.update_xaxes(title_text="Features kept")
    headings = {"features": "Features kept", "score": _heading(result), "low": "", "high": ""}
    tables = [
        Table("Scores", headed(table, headings, result.confidence), confidence=result.confidence)
    ]
    if result.chosen:
        picks = {
            "Feature": result.chosen,
            f"Folds of {result.folds} that chose it": result.folds_chosen,
        }
        tables.insert(0, Table("Recommended features", pd.DataFrame(picks)))
    total = int(table["features"].iloc[-1])
    subject = (
        f"The best {'one' if count == 1 else f'{count:,}'} of {formats.counted(total, 'feature')}"
    )
    return View(
        headline=_headline(result, f"{subject} {'is' if count == 1 else 'are'} enough"),
        figures=[figure],
        tables=tables,
        notes=_notes(result, result.left_out, result.n_reserved),
        cautions=result.cautions,
        method=_SELECTION_METHOD,
    )


def bucket_curve_view(result: BucketCurve) -> View:
    table = result.table.assign(interactions=result.table["interactions"].map(INTERACTIONS))
    lines = {str(name): rows for name, rows in table.groupby("interactions", sort=False)}
    figure = _figure(result, "Score by the number of buckets", "buckets", lines)
    figure.update_xaxes(title_text="Buckets")
    headings = {"interactions": "Terms", "buckets": "Buckets", "score": _heading(result)}
    rows = headed(table, headings | {"low": "", "high": ""}, result.confidence)
    enough = table.iloc[result.enough]
    subject = f"{enough['interactions']} in {formats.counted(int(enough['buckets']), 'bucket')}"
    return View(
        headline=_headline(result, f"{subject} are enough"),
        figures=[figure],
        tables=[Table("Scores", rows, confidence=result.confidence)],
        notes=_notes(result),
        cautions=result.cautions,
        method=_BUCKET_METHOD,
    )


def _heading(result: SelectionCurve | BucketCurve) -> str:
    return f"Held-out {_METRICS[result.metric]}"


def _notes(
    result: SelectionCurve | BucketCurve, left_out: Sequence[str] = (), reserved: int = 0
) -> list[str]:
    notes = row_notes(result.n_used, result.n_excluded, result.sampled, left_out, reserved)
    return [*notes, f"Rows were scored by models that did not see them ({result.folds} folds)."]


def _headline(result: SelectionCurve | BucketCurve, enough: str) -> str:
    metric, chance = _METRICS[result.metric], formats.number(result.chance)
    row = result.table.iloc[
        result.enough if result.beats_chance else result.table["score"].argmax()
    ]
    found = formats.with_interval(row["score"], (row["low"], row["high"]), result.confidence)
    score = f"{metric} {found}, where guessing scores {chance}"
    if result.beats_chance:
        return f"{enough} to predict '{result.target}': held-out {score}."
    return f"Nothing here clearly predicts '{result.target}'. The best of these tries has {score}."


def _figure(
    result: SelectionCurve | BucketCurve, title: str, x: str, lines: dict[str, pd.DataFrame]
) -> go.Figure:
    figure = new_figure(title, x, _heading(result), height=420)
    for (name, rows), colour in zip(lines.items(), (DATA, MODEL), strict=False):
        sizes, scores, low, high = (rows[part].to_numpy() for part in (x, "score", "low", "high"))
        figure.add_trace(band(sizes, low, high, "", colour))
        line = curve(sizes, scores, name, colour)
        figure.add_trace(line.update(mode="lines+markers", hovertemplate="%{x:,}: %{y:.3f}"))
    ticks = result.table[x].unique()
    chance = np.full(len(ticks), result.chance)
    figure.add_trace(curve(ticks, chance, "Guessing", REFERENCE, dash="dash"))
    if result.beats_chance:
        enough = result.table.iloc[result.enough]
        figure.add_scatter(
            x=[enough[x]],
            y=[enough["score"]],
            mode="markers",
            marker={"color": MARK, "size": 15, "symbol": "circle-open", "line": {"width": 3}},
            hoverinfo="skip",
            name="Enough",
        )
    return figure.update_xaxes(type="log", tickvals=ticks.tolist(), tickformat=",d")
