"""The analyses of the ROC & Lift page."""

from dscore.learn import curves
from dscore.recipe.catalog.entry import Entry
from dscore.views.curves.calibration import calibration_view
from dscore.views.curves.lift import lift_view
from dscore.views.curves.precision import precision_recall_view
from dscore.views.curves.roc import roc_and_lift_view, roc_view
from dscore.views.curves.threshold import action_list_view, ranked_rows_view, threshold_view

ANALYSES = [
    Entry(curves.roc_and_lift, roc_and_lift_view, "ROC and lift"),
    Entry(curves.roc, roc_view, "ROC curve and AUC"),
    Entry(curves.lift, lift_view, "Lift and gains"),
    Entry(curves.precision_recall, precision_recall_view, "Precision and recall"),
    Entry(curves.calibration, calibration_view, "Calibration"),
    Entry(curves.choose_threshold, threshold_view, "Best threshold"),
    Entry(curves.ranked_rows, ranked_rows_view, "Ranked rows"),
    Entry(curves.action_list, action_list_view, "Call list for a new file"),
]
