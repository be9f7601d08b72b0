"""Precision against recall."""

from dscore import PrecisionRecall
from dscore.views import formats
from dscore.views.curves import figures, wording
from dscore.views.table_html import end_headings
from dscore.views.view import Table, View

_METHOD = (
    "Recall is the share of positive rows that a threshold flags, and precision is the share of "
    "flagged rows that are positive. Average precision is the mean precision over the positive "
    "rows, each taken as the threshold in turn. Unlike the AUC it falls as positives get rarer, so "
    "it shows what false alarms will feel like, and holds only for tables with a like share of "
    "positives.\n\n"
)


def precision_recall_view(result: PrecisionRecall) -> View:
    context = result.context
    title = figures.titled("Precision against recall", context)
    figure = figures.share_figure(title, "Recall (sensitivity)", "Precision")
    figures.add_reference(figure, "Random order", result.base_rate, result.base_rate)
    figures.add_lines(figure, result.lines, context)
    headings = {"average_precision": "Average precision", **end_headings(result.confidence)}
    rows = wording.by_score(result.table, headings, context, result.confidence)
    scores = Table(
        "Average precision of each score",
        rows,
        shares=list(headings.values()),
        confidence=result.confidence,
    )
    found = formats.with_interval(
        result.average_precision, result.interval, result.confidence, formats.percents
    )
    return View(
        headline=f"{wording.on_rows(context)}, {wording.named(context, context.names[0])} has an "
        f"average precision of {found}: that "
        f"share of the rows it flags has {wording.outcome(context)}, against "
        f"{formats.percent(result.base_rate)} of a random pick.",
        figures=[figure],
        tables=[scores] if len(rows) > 1 else [],
        notes=[wording.rows_note(context, result.n_excluded)],
        cautions=result.cautions,
        method=_METHOD + wording.BANDS,
    )
