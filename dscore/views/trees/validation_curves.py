"""Views of a model's score against its depth and its number of trees."""

from dscore import DepthCurve, OutOfBagCurve
from dscore.learn.trees.tuning import TUNING_TREES
from dscore.views.formats import counted, percent
from dscore.views.theme import DATA, MODEL, new_figure
from dscore.views.traces import mark_x
from dscore.views.trees import wording
from dscore.views.trees.wording import score_name, score_text
from dscore.views.view import View
from dscore.views.wording import capital

_DEPTH_METHOD = f"""\
A deeper model always fits its training rows at least as well. Once the validation score stops \
rising, the extra depth is fitting noise: that is overfitting. A forest suffers far less from it \
than a single tree, and is drawn here from at most {TUNING_TREES} trees.

The depth in use is tuned together with the leaf size, by the Brier score (squared error), which \
also judges the probabilities. It need not be where this curve peaks."""

_OUT_OF_BAG_METHOD = """\
Each tree is grown on a bootstrap sample, which leaves out about a third of the training rows. \
Scoring each row by only the trees that left it out estimates the error on new rows. Groups \
and copies are bagged whole, and a time series is scored on later rows. \
More trees never overfit: once the curve is flat they only cost time."""


def depth_view(result: DepthCurve) -> View:
    setup, table = result.setup, result.table
    figure = new_figure("Training and validation score by depth", "Depth", score_name(setup))
    for column, hue in (("training", MODEL), ("validation", DATA)):
        name = f"{column.capitalize()} rows"
        figure.add_scatter(
            x=table.index, y=table[column], mode="lines+markers", line={"color": hue}, name=name
        )
    if setup.max_depth:
        mark_x(figure, min(setup.max_depth, len(table)), "Depth in use", dash="dash")
    figure.update_xaxes(dtick=1 + len(table) // 16)
    figure.update_yaxes(tickformat=".1~%" if setup.classes else None)
    best = score_text(setup, table["validation"].max())
    training, validation = (score_text(setup, score) for score in table.iloc[-1])
    return View(
        f"The {wording.model_name(setup)} does best on validation rows at depth "
        f"{result.best_depth} ({best}). At depth {len(table)} it scores {training} on its training "
        f"rows and {validation} on validation rows.",
        [figure],
        notes=[
            f"The curves allow leaves of {counted(result.min_leaf, 'row')}. The model in use:",
            *wording.how_fitted(setup),
        ],
        cautions=result.cautions,
        method=_DEPTH_METHOD,
    )


def out_of_bag_view(result: OutOfBagCurve) -> View:
    setup, table = result.setup, result.table
    measure = "Share of rows wrong" if setup.classes else "Share of variance unexplained"
    figure = new_figure("Out-of-bag error", "Trees", measure)
    figure.add_scatter(x=table.index, y=table["error"], mode="lines+markers", line={"color": DATA})
    figure.update_yaxes(tickformat=".1~%")
    trees = setup.settings.trees
    error = "error on later rows" if setup.in_time else "out-of-bag error"
    figure.update_layout(title_text=capital(error))
    verdict = "It is still moving, so more trees may help."
    if result.stable_from <= 0.75 * trees:
        verdict = (
            f"It has settled by {counted(result.stable_from, 'tree')}, so more would add little."
        )
    return View(
        f"With {counted(trees, 'tree')} the {error} is {percent(result.error)}. {verdict}",
        [figure],
        notes=wording.how_fitted(setup),
        cautions=result.cautions,
        method=_OUT_OF_BAG_METHOD,
    )
