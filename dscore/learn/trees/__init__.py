"""Decision trees and random forests."""

from dscore.learn.trees.evaluation import Evaluation, evaluate_model
from dscore.learn.trees.fit_summary import FitSummary
from dscore.learn.trees.importance import Importance, permutation_importance
from dscore.learn.trees.models import Model, fit_forest, fit_tree
from dscore.learn.trees.new_rows import Predicted, predict_rows
from dscore.learn.trees.regions import Regions, decision_regions
from dscore.learn.trees.rules import TreeRules, explain_tree
from dscore.learn.trees.split_gains import SplitGains, explore_split
from dscore.learn.trees.validation_curves import (
    DepthCurve,
    OutOfBagCurve,
    depth_curve,
    out_of_bag_curve,
)

__all__ = [
    "DepthCurve",
    "Evaluation",
    "FitSummary",
    "Importance",
    "Model",
    "OutOfBagCurve",
    "Predicted",
    "Regions",
    "SplitGains",
    "TreeRules",
    "decision_regions",
    "depth_curve",
    "evaluate_model",
    "explain_tree",
    "explore_split",
    "fit_forest",
    "fit_tree",
    "out_of_bag_curve",
    "permutation_importance",
    "predict_rows",
]
