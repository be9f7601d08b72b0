"""The view of predictions for a second table."""

from dscore import Predicted
from dscore.views.formats import counted, number, percent
from dscore.views.theme import new_figure
from dscore.views.traces import histogram_bars
from dscore.views.trees import wording
from dscore.views.view import Table, View
from dscore.views.wording import condition, level_name

_METHOD = """\
The model is the one scored in the Model section, so expect about its test score as long as the \
new rows resemble the old. Each row gets its likeliest class, or its predicted number. A row's \
reasons are its three largest Shapley contributions."""


def predicted_view(result: Predicted) -> View:
    setup, rows = result.setup, counted(result.n_used, "new row")
    if result.positive is None:
        claim = f"a mean '{setup.target}' of {number(result.mean)} for {rows}"
        measure = f"Predicted {setup.target}"
    else:
        count = result.counts[setup.classes.index(result.positive)]
        claim = (
            f"{condition(setup.target, result.positive)} for {count:,} of {rows}. Their mean "
            f"probability of it is {percent(result.mean)}"
        )
        measure = f"Probability of {level_name(result.positive)}"
    figure = new_figure("Predictions for the new rows", measure, "Rows", height=280)
    return View(
        f"The {wording.model_name(setup)} predicts {claim}.",
        [figure.add_trace(histogram_bars(result.histogram))],
        tables=[Table("Predictions", result.table, holds_raw_rows=True)],
        notes=wording.how_fitted(setup),
        cautions=result.cautions,
        method=_METHOD,
    )
