"""The analyses of the Regression page, and its step."""

import dscore
from dscore.recipe.catalog.entry import Entry
from dscore.recipe.catalog.steps import StepEntry
from dscore.views.regression.diagnostics import checks_view
from dscore.views.regression.effects import effect_view
from dscore.views.regression.models import nested_view, regression_view, scores_step_words
from dscore.views.regression.predictions import new_rows_view, predictions_view

ANALYSES = [
    Entry(dscore.adjusted_effect, effect_view, "Adjusted effect"),
    Entry(dscore.adjusted_predictions, predictions_view, "Adjusted predictions"),
    Entry(dscore.regression, regression_view, "Regression coefficients"),
    Entry(dscore.compare_regressions, nested_view, "Nested regressions"),
    Entry(dscore.check_regression, checks_view, "Regression diagnostics"),
    Entry(dscore.regression_predictions, new_rows_view, "Regression predictions for a new file"),
]
STEPS = [StepEntry(dscore.add_regression_scores, scores_step_words, ())]
