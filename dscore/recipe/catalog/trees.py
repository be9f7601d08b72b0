"""The analyses of the Tree/Forest page."""

from dscore.learn import trees
from dscore.recipe.catalog.entry import Entry
from dscore.views.trees.evaluation import evaluation_view
from dscore.views.trees.explaining import importance_view, regions_view, rules_view, split_view
from dscore.views.trees.new_rows import predicted_view
from dscore.views.trees.validation_curves import depth_view, out_of_bag_view

ANALYSES = [
    Entry(trees.evaluate_model, evaluation_view, "Model scores"),
    Entry(trees.explain_tree, rules_view, "Tree and rules"),
    Entry(trees.permutation_importance, importance_view, "Permutation importance"),
    Entry(trees.depth_curve, depth_view, "Score by depth"),
    Entry(trees.out_of_bag_curve, out_of_bag_view, "Out-of-bag error"),
    Entry(trees.explore_split, split_view, "Split explorer"),
    Entry(trees.decision_regions, regions_view, "Decision regions"),
    Entry(trees.predict_rows, predicted_view, "Predictions for a new file"),
]
