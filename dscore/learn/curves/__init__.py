"""ROC, lift and thresholds: how good a score is."""

from dscore.learn.curves.calibration_curve import Calibration, calibration
from dscore.learn.curves.cumulative_gains import Lift, lift
from dscore.learn.curves.precision_recall_curve import PrecisionRecall, precision_recall
from dscore.learn.curves.ranked_lists import ActionList, RankedRows, action_list, ranked_rows
from dscore.learn.curves.roc_curve import Roc, roc
from dscore.learn.curves.roc_with_lift import RocAndLift, roc_and_lift
from dscore.learn.curves.threshold import Threshold, choose_threshold

__all__ = [
    "ActionList",
    "Calibration",
    "Lift",
    "PrecisionRecall",
    "RankedRows",
    "Roc",
    "RocAndLift",
    "Threshold",
    "action_list",
    "calibration",
    "choose_threshold",
    "lift",
    "precision_recall",
    "ranked_rows",
    "roc",
    "roc_and_lift",
]
