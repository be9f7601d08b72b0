"""ROC curves and their areas, alone or beside the lift curve."""

import plotly.graph_objects as go

from dscore import Roc, RocAndLift
from dscore.views import formats, traces
from dscore.views.curves import figures, wording
from dscore.views.table_html import headed
from dscore.views.theme import colour
from dscore.views.view import Fact, Table, View
from dscore.views.wording import level_name

_MOST_CLASSES_IN_LEGEND = 8
_AUC_HEADINGS = {"auc": "AUC", **wording.ENDS}
_AUC = (
    "The ROC curve shows, for every threshold, the share of positive rows flagged against that of "
    "negative rows. The area under it (AUC) is the chance that a positive row outscores a negative "
    "one, with ties counting half: 0.5 is a coin toss, and 1 is perfect."
)
_METHODS = {
    "newcombe": "An AUC's interval is Newcombe's score interval, scaled to DeLong's variance. "
    "Paired comparisons are DeLong's.",
    "delong": "Intervals and paired comparisons of AUCs are DeLong's.",
    "bootstrap": "An AUC's interval is the percentile bootstrap's, with each class resampled on "
    "its own. A comparison resamples the same rows for both scores.",
}
_LIFT = (
    "Lift is how many times more positives the top of the ranking holds than a random pick of the "
    "same size. Rows at or above the threshold are flagged. Until you move it, it flags about as "
    "many rows as there are positives."
)


def roc_view(result: Roc) -> View:
    by_class = [_class_figure(result)] if result.class_rankings else []
    return View(
        headline=_headline(result),
        figures=[figures.roc_figure(result), *by_class],
        side_by_side=bool(by_class),
        facts=[_auc_fact(result)],
        tables=[*_score_tables(result), *([_class_table(result)] if by_class else [])],
        notes=_notes(result),
        cautions=result.cautions,
        method=f"{_AUC}\n\n{_method(result)}\n\n{wording.BANDS}",
    )


def roc_and_lift_view(result: RocAndLift) -> View:
    curve, decisions, context = result.roc, result.decisions, result.roc.context
    roc_figure, lift_figure = figures.roc_figure(curve), figures.lift_figure(result.lift)
    figures.add_marker(roc_figure, 1 - decisions.specificity.value, decisions.sensitivity.value)
    if decisions.lift is not None:
        figures.add_marker(lift_figure, decisions.share_flagged, decisions.lift)
    tenth = result.lift.top_tenth
    lift = formats.estimated(tenth["lift"], (tenth["low"], tenth["high"]), curve.confidence)
    whose = f"The threshold applies to {wording.named(context, context.names[0])}."
    return View(
        headline=_headline(curve),
        figures=[roc_figure, lift_figure, figures.decisions_figure(decisions, context)],
        side_by_side=True,
        facts=[
            _auc_fact(curve),
            Fact("Lift in the top 10%", *lift),
            *wording.decision_facts(decisions, curve.confidence),
        ],
        tables=_score_tables(curve),
        notes=[
            *_notes(curve),
            *([whose] if len(context.names) > 1 else []),
            wording.accuracy_note(decisions, context),
        ],
        cautions=result.cautions,
        method=f"{_AUC} {_method(curve)}\n\n{_LIFT}\n\n{wording.BANDS}",
    )


def _headline(result: Roc) -> str:
    context, (low, high) = result.context, result.interval
    name = wording.named(context, context.names[0])
    auc = _auc_fact(result)
    sentence = (
        f"{wording.on_rows(context)}, {name} ranks a row with {wording.outcome(context)} "
        f"above one without {formats.percent(result.auc)} of the time "
        f"(AUC {auc.value}, {auc.detail})"
    )
    if high < 0.5:
        sentence += ", which is worse than chance"
    elif low <= 0.5:
        sentence += ", which these rows cannot tell from chance"
    return f"{sentence}.{_comparison(result)}"


def _comparison(result: Roc) -> str:
    """The first score against its strongest rival."""
    context, pairs = result.context, result.comparisons
    if pairs.empty:
        return ""
    pair = pairs[pairs["first"] == context.names[0]].sort_values("estimate").iloc[0]
    rival, gap = wording.named(context, pair["second"]), pair["estimate"]
    if pair["p_adjusted"] < 1 - result.confidence:
        verdict = f"It {'beats' if gap > 0 else 'is beaten by'} {rival}"
    else:
        verdict = f"These rows do not settle whether it or {rival} is better"
    size, ends = formats.estimated(gap, (pair["low"], pair["high"]), result.confidence)
    p = ("adjusted " if len(pairs) > 1 else "") + formats.p_value(pair["p_adjusted"])
    return f" {verdict} (difference {size}, {ends}; {p})."


def _auc_fact(result: Roc) -> Fact:
    return Fact("AUC", *formats.estimated(result.auc, result.interval, result.confidence))


def _notes(result: Roc) -> list[str]:
    context = result.context
    one_against_rest = f"The class {level_name(context.positive)} is set against all the others."
    return [
        wording.rows_note(context, result.n_excluded),
        *([one_against_rest] if len(context.others) > 1 else []),
    ]


def _method(result: Roc) -> str:
    apart = (
        " Where the classes do not overlap at all, that would be a single point, so a bound that "
        "holds for any distribution is given."
    )
    holm = " Their p-values have the Holm adjustment." if len(result.comparisons) > 1 else ""
    separated = result.method != "newcombe" and result.table["auc"].isin([0, 1]).any()
    return _METHODS[result.method] + holm + (apart if separated else "")


def _score_tables(result: Roc) -> list[Table]:
    context, pairs = result.context, result.comparisons
    if len(context.names) == 1:
        return []
    titles = {name: wording.title_of(context, name) for name in context.names}
    areas = wording.by_score(result.table, _AUC_HEADINGS, context, result.confidence)
    headings = {"first": "First", "second": "Second", "estimate": "First minus second"}
    headings |= {**wording.ENDS, "p_value": "p"}
    headings |= {"p_adjusted": "Adjusted p"} if len(pairs) > 1 else {}
    titled = pairs.assign(first=pairs["first"].map(titles), second=pairs["second"].map(titles))
    compared = headed(titled, headings, result.confidence)
    comparisons = Table(
        "Paired comparison of AUCs",
        compared,
        p_values=["p", "Adjusted p"],
        confidence=result.confidence,
    )
    return [
        Table("AUC of each score", areas, confidence=result.confidence),
        *([comparisons] if len(pairs) else []),
    ]


def _class_table(result: Roc) -> Table:
    named = result.by_class.rename(index=level_name)
    rows = headed(named, {"count": "Rows", **_AUC_HEADINGS}, result.confidence, "Class")
    return Table("Each class against the rest", rows, confidence=result.confidence)


def _class_figure(result: Roc) -> go.Figure:
    figure = figures.roc_axes("Each class against the rest")
    classes = zip(result.by_class.index, result.class_rankings, strict=True)
    for index, (label, ranking) in enumerate(classes):
        figure.add_trace(traces.curve(*ranking.rates, label, colour(index)))
    return figure.update_layout(showlegend=len(result.by_class) <= _MOST_CLASSES_IN_LEGEND)
