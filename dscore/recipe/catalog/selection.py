"""The analyses of the Feature Selection page."""

from dscore.learn import selection
from dscore.recipe.catalog.entry import Entry
from dscore.views.selection.ablation import ablation_view, elimination_view
from dscore.views.selection.curves import bucket_curve_view, selection_curve_view
from dscore.views.selection.ranking import breakdown_view, ranking_view
from dscore.views.selection.terms import hashing_view, term_ranking_view

ANALYSES = [
    Entry(selection.rank_features, ranking_view, "Feature ranking"),
    Entry(selection.feature_breakdown, breakdown_view, "A feature against the target"),
    Entry(selection.ablation, ablation_view, "Ablation"),
    Entry(selection.backward_elimination, elimination_view, "Backward elimination"),
    Entry(selection.selection_curve, selection_curve_view, "Score by features kept"),
    Entry(selection.rank_terms, term_ranking_view, "Term ranking"),
    Entry(selection.hash_features, hashing_view, "Feature hashing"),
    Entry(selection.bucket_curve, bucket_curve_view, "Score by bucket count"),
]
