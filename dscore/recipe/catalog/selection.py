"""The analyses of the Feature Selection page."""

import dscore
from dscore.recipe.catalog.entry import Entry
from dscore.views.selection.ablation import ablation_view, elimination_view
from dscore.views.selection.curves import bucket_curve_view, selection_curve_view
from dscore.views.selection.ranking import breakdown_view, ranking_view
from dscore.views.selection.terms import hashing_view, term_ranking_view

ANALYSES = [
    Entry(dscore.rank_features, ranking_view, "Feature ranking"),
    Entry(dscore.feature_breakdown, breakdown_view, "A feature against the target"),
    Entry(dscore.ablation, ablation_view, "Ablation"),
    Entry(dscore.backward_elimination, elimination_view, "Backward elimination"),
    Entry(dscore.selection_curve, selection_curve_view, "Score by features kept"),
    Entry(dscore.rank_terms, term_ranking_view, "Term ranking"),
    Entry(dscore.hash_features, hashing_view, "Feature hashing"),
    Entry(dscore.bucket_curve, bucket_curve_view, "Score by bucket count"),
]
