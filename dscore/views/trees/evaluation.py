"""The view of a model's scores."""

import pandas as pd
import plotly.graph_objects as go

from dscore.learn.trees import Evaluation
from dscore.views import formats
from dscore.views.confusion import confusion_figure
from dscore.views.figures import cloud_figure
from dscore.views.theme import REFERENCE
from dscore.views.trees import wording
from dscore.views.trees.diagram import tree_figure
from dscore.views.trees.wording import model_title, score_name, score_text
from dscore.views.view import Fact, Table, View

_METHOD = """\
A tree asks one question after another, each time choosing the one that best separates the \
target: by information gain (the drop in entropy, in bits) or Gini impurity for classes, and by \
variance for a number. A forest averages many trees, each grown on a bootstrap sample with a \
random few features to choose from. The logistic or linear baseline shows what a straight-line \
model achieves.

Depth and leaf size are chosen by the Brier score (squared error) on the validation rows. A tree \
takes the smallest size within one standard error of the best. The test rows play no part until \
the end, so choose between models by the validation score and quote the test score.

Accuracy has Wilson's interval, and the AUC DeLong's. A model's lead over another is paired row \
by row. The intervals cover the luck of the test rows. Where groups are kept whole, those of \
accuracy, R² and leads count groups, not rows. Out of bag scores each training row by the trees \
that did not see it, and is too kind if rows come in groups."""


def evaluation_view(result: Evaluation) -> View:
    setup, figures = result.setup, []
    notes = [*wording.how_fitted(setup), *wording.blanks_left_out(result.n_excluded)]
    if result.drawing:
        folded = any(not node.is_leaf and node.gain is None for node in result.drawing.nodes)
        title = "The top of the tree (+ splits further)" if folded else "The tree"
        figures.append(tree_figure(result.drawing, title))
    if result.confusion:
        figures.append(confusion_figure(result.confusion, f"Predictions for the {setup.held_out}"))
    else:
        figures.append(_scatter(result))
    tables = [_comparison(result)]
    if result.by_class is not None:
        names = ["Class", "Rows", "Times predicted", "Precision", "Recall", "F1"]
        rows = result.by_class.rename(index=str).reset_index().set_axis(names, axis=1)
        tables.append(Table("By class", rows, shares=names[3:]))
    return View(
        _headline(result), figures, _facts(result), tables, notes, result.cautions, method=_METHOD
    )


def _headline(result: Evaluation) -> str:
    setup, baseline = result.setup, result.table.loc["baseline"].to_dict()
    rows, score = f"{setup.n_test:,} {setup.held_out}", score_text(setup, result.score)
    ends = f" ({_interval(result)})" if result.interval else ""
    verdict = "no clear gain on"
    if baseline["lead_low"] > 0 or baseline["lead_high"] < 0:
        verdict = "better than" if baseline["lead"] > 0 else "worse than"
    if setup.classes:
        claim = (
            f"predicts {setup.target} correctly for {score} of {rows}{ends}, {verdict} the "
            f"{formats.percent(result.baseline)} from always naming the commonest class"
        )
    else:
        claim = (
            f"predicts {setup.target} with a mean error of {formats.number(result.mae or 0)} on "
            f"{rows}, {verdict} always giving the mean: R² = {score}{ends}"
        )
    leak = f" But '{result.leaks[0].feature}' probably leaks the answer." if result.leaks else ""
    return f"The {wording.model_name(setup)} {claim}.{leak}"


def _interval(result: Evaluation) -> str:
    if result.interval is None:
        return ""
    low, high = (score_text(result.setup, end) for end in result.interval)
    return f"{formats.level(result.confidence)} interval {low} to {high}"


def _facts(result: Evaluation) -> list[Fact]:
    setup = result.setup
    facts = [Fact(score_name(setup), score_text(setup, result.score), _interval(result))]
    if result.auc is not None and result.auc_interval is not None:
        auc = formats.estimated(result.auc, result.auc_interval, result.confidence)
        facts.append(Fact(f"AUC for {result.positive}", *auc))
    if result.rmse is not None and result.mae is not None:
        facts.append(Fact("RMSE", formats.number(result.rmse), "root mean squared error"))
        facts.append(Fact("MAE", formats.number(result.mae), "mean absolute error"))
    if result.oob_score is not None:
        facts.append(Fact("Out of bag", score_text(setup, result.oob_score), "on training rows"))
    if result.chance is not None:
        blind = f"a blind guess gets {formats.percent(result.chance)}"
        facts.append(Fact("Commonest class", formats.percent(result.baseline), blind))
    if result.total_cost is not None:
        each = f"{formats.number(result.total_cost / setup.n_test)} a row"
        facts.append(Fact("Total cost", formats.number(result.total_cost), each))
    return facts


def _comparison(result: Evaluation) -> Table:
    setup, table = result.setup, result.table
    level = formats.level(result.confidence)

    def spans(low: str, high: str) -> list[str]:
        return [
            " to ".join(score_text(setup, end) for end in ends) if pd.notna(ends[0]) else ""
            for ends in zip(table[low], table[high], strict=True)
        ]

    leads = zip(table.index, spans("lead_low", "lead_high"), strict=True)
    columns = {
        "Model": [model_title(kind, not setup.classes) for kind in table.index],
        "Validation": table["validation_score"],
        "Out of bag": table["oob_score"],
        "Test": table["score"] if setup.classes else table["score"].round(3),
        f"{level} interval": spans("low", "high"),
        f"Lead of the {setup.model.replace('linear', 'baseline')}": [
            "" if kind == setup.model else span for kind, span in leads
        ],
        "AUC": table.get("auc"),
        "RMSE": table.get("rmse"),
        "MAE": table.get("mae"),
        "Total cost": table.get("total_cost"),
    }
    rows = pd.DataFrame(columns, index=table.index).dropna(axis=1, how="all")
    shares = ["Validation", "Out of bag", "Test"] if setup.classes else []
    return Table(f"{score_name(setup)} of each model", rows, shares=shares)


def _scatter(result: Evaluation) -> go.Figure:
    assert result.points is not None
    name, points = result.setup.target, result.points
    title = f"Predictions for the {result.setup.held_out}"
    figure = cloud_figure(points, title, f"Predicted {name}", f"Actual {name}")
    xs = points.density.x_edges if points.density else points.x
    ends = [xs.min(), xs.max()]
    line = {"color": REFERENCE, "dash": "dash"}
    return figure.add_scatter(x=ends, y=ends, mode="lines", line=line, name="Perfect prediction")
