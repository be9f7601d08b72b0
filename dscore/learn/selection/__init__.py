"""Which columns matter."""

from dscore.learn.selection.breakdown import Breakdown, feature_breakdown
from dscore.learn.selection.buckets import BucketCurve, bucket_curve
from dscore.learn.selection.elimination import Elimination, backward_elimination
from dscore.learn.selection.feature_ablation import Ablation, ablation
from dscore.learn.selection.hashing import Hashed, hash_features
from dscore.learn.selection.ranking import FeatureRanking, rank_features
from dscore.learn.selection.size_curve import SelectionCurve, selection_curve
from dscore.learn.selection.term_ranking import TermRanking, rank_terms

__all__ = [
    "Ablation",
    "Breakdown",
    "BucketCurve",
    "Elimination",
    "FeatureRanking",
    "Hashed",
    "SelectionCurve",
    "TermRanking",
    "ablation",
    "backward_elimination",
    "bucket_curve",
    "feature_breakdown",
    "hash_features",
    "rank_features",
    "rank_terms",
    "selection_curve",
]
