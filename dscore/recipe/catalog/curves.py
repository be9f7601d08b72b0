"""The analyses of the ROC & Lift page."""

import dscore
from dscore.recipe.catalog.entry import Entry
from dscore.views.curves.calibration import calibration_view
from dscore.views.curves.lift import lift_view
from dscore.views.curves.precision import precision_recall_view
from dscore.views.curves.roc import roc_and_lift_view, roc_view
from dscore.views.curves.threshold import action_list_view, ranked_rows_view, threshold_view

ANALYSES = [
    Entry(dscore.roc_and_lift, roc_and_lift_view, "ROC and lift"),
    Entry(dscore.roc, roc_view, "ROC curve and AUC"),
    Entry(dscore.lift, lift_view, "Lift and gains"),
    Entry(dscore.precision_recall, precision_recall_view, "Precision and recall"),
    Entry(dscore.calibration, calibration_view, "Calibration"),
    Entry(dscore.choose_threshold, threshold_view, "Best threshold"),
    Entry(dscore.ranked_rows, ranked_rows_view, "Ranked rows"),
    Entry(dscore.action_list, action_list_view, "Call list for a new file"),
]
