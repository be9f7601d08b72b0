"""Ablation and backward elimination."""

import pandas as pd
import plotly.graph_objects as go

from dscore import Ablation, Elimination
from dscore.views import formats
from dscore.views.bars import MOST_BARS, add_bars, bar_figure, top_title
from dscore.views.selection.notes import row_notes
from dscore.views.table_html import headed
from dscore.views.theme import DATA, MODEL, REFERENCE
from dscore.views.view import Fact, Table, View
from dscore.views.wording import joined, quoted

_LOSSES = {"loss": "Loss", "low": "", "high": "", "p_value": "p"}

_REFITS = (
    "A small forest is fitted on a bootstrap sample of the rows, with and without a feature, and "
    "both are scored on the rows that the sample left out. The loss is the rise in error, averaged "
    "over the samples. For classes the error is the Brier score, which measures how far the "
    "predicted probabilities are from what happened, from 0 to 1.\n\nThe interval and the paired "
    "t-test count both the luck of which rows you have and the luck of the refits. More refits "
    "shrink only the second.\n\n"
)
_ABLATION_METHOD = _REFITS + (
    "A feature is marked keep when its interval lies above zero. One that is not may still matter: "
    "another may stand in for it. So look-alike features are also dropped together. The "
    "recommended set adds the next best features until it is not clearly worse than all of them."
)
_ELIMINATION_METHOD = _REFITS + (
    "Features are tried from the least useful up. One is dropped unless the model is then clearly "
    "worse, than just before or than with every feature. Once a duplicate has gone, its twin is "
    "needed, and stays. The same rows choose and score the set, so test it on Tree/Forest."
)


def ablation_view(result: Ablation) -> View:
    table, shown, error = result.table, result.table.head(MOST_BARS), _error_name(result)
    figure = _loss_figure(result, "What the model loses without each feature")
    hidden = shown.index.isin([name for group in result.hidden["features"] for name in group])
    add_bars(figure, shown, "loss", shown["keep"], "Keep", DATA)
    add_bars(figure, shown, "loss", hidden, "Hidden by a look-alike", MODEL)
    add_bars(figure, shown, "loss", ~(shown["keep"] | hidden), "No clear loss", REFERENCE)
    rows = headed(table, _LOSSES | {"keep": "Keep"}, result.confidence, "Feature")
    tables = [Table("Ablation", rows, p_values=["p"], confidence=result.confidence)]
    if len(result.hidden):
        groups = result.hidden.set_axis([", ".join(map(str, g)) for g in result.hidden["features"]])
        rows = headed(groups, _LOSSES, result.confidence, "Features")
        tables.append(
            Table(
                "Look-alikes dropped together", rows, p_values=["p"], confidence=result.confidence
            )
        )
    write = formats.alike([result.error, result.chance_error])
    return View(
        headline=_ablation_headline(result),
        figures=[figure],
        facts=[
            Fact("Marked keep", f"{table['keep'].sum():,} of {len(table):,}"),
            Fact("With every feature", write(result.error), f"held-out {error}"),
            Fact("With none", write(result.chance_error), f"held-out {error}"),
        ],
        tables=tables,
        notes=_notes(result),
        cautions=result.cautions,
        method=_ABLATION_METHOD,
    )


def elimination_view(result: Elimination) -> View:
    figures, tables = [], []
    if len(result.table):
        figures.append(_loss_figure(result, "What the final model loses without each feature"))
        add_bars(figures[0], result.table.head(MOST_BARS), "loss", True, "", DATA)
        rows = headed(result.table, _LOSSES, result.confidence, "Feature")
        tables.append(Table("Features kept", rows, p_values=["p"], confidence=result.confidence))
    if len(result.steps):
        figures.append(_steps_figure(result))
        headings = {"dropped": "Dropped", "remain": "Features left", "error": "Held-out error"}
        headings |= {"loss": "Rise since the start", "low": "", "high": ""}
        tables.append(
            Table(
                "Steps",
                headed(result.steps, headings, result.confidence),
                confidence=result.confidence,
            )
        )
    return View(
        headline=_elimination_headline(result),
        figures=figures,
        tables=tables,
        notes=_notes(result),
        cautions=result.cautions,
        method=_ELIMINATION_METHOD,
    )


def _error_name(result: Ablation | Elimination) -> str:
    return "squared error" if result.is_numeric else "Brier score"


def _notes(result: Ablation | Elimination) -> list[str]:
    notes = row_notes(
        result.n_used, result.n_excluded, result.sampled, result.left_out, result.n_reserved
    )
    return [*notes, f"Scored on rows that were left out of {result.resamples:,} bootstrap samples."]


def _loss_figure(result: Ablation | Elimination, title: str) -> go.Figure:
    return bar_figure(
        top_title(title, len(result.table)),
        f"Rise in held-out {_error_name(result)}",
        "Feature",
        list(result.table.index[:MOST_BARS]),
    )


def _steps_figure(result: Elimination) -> go.Figure:
    steps = result.steps.tail(MOST_BARS)
    figure = bar_figure(
        "The cost so far, as each feature goes in turn",
        f"Rise in held-out {_error_name(result)} since the start",
        "Dropped",
        list(steps["dropped"]),
    )
    add_bars(figure, steps.set_index("dropped"), "loss", True, "", REFERENCE)
    return figure


def _rise(row: "pd.Series[float]", confidence: float) -> str:
    return formats.with_interval(row["loss"], (row["low"], row["high"]), confidence)


def _ablation_headline(result: Ablation) -> str:
    kept, hiding = result.table[result.table["keep"]], ""
    if len(result.hidden):
        names = joined(list(map(quoted, result.hidden["features"][0])), 3)
        hiding = f" {names} matter, but hide each other."
    if not len(kept):
        why = hiding or " Some may overlap, or help too little to see in these rows."
        return f"No one feature is clearly missed by the model of '{result.target}'.{why}"
    return (
        f"The model of '{result.target}' misses '{kept.index[0]}' most: without it the "
        f"{_error_name(result)} rises by {_rise(kept.iloc[0], result.confidence)}.{hiding}"
    )


def _elimination_headline(result: Elimination) -> str:
    kept, steps = list(result.table.index), result.steps
    if not len(steps):
        return f"Dropping any feature would clearly hurt the prediction of '{result.target}'."
    if not kept:
        return f"In these rows, no feature clearly helps to predict '{result.target}'."
    return (
        f"{len(kept):,} of {len(kept) + len(steps):,} features can predict '{result.target}' about "
        f"as well as all of them: {joined(list(map(quoted, kept)), 5)}. "
        f"The {_error_name(result)} changes by {_rise(steps.iloc[-1], result.confidence)}."
    )
