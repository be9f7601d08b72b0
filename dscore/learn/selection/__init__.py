"""Which columns matter."""

from dscore.learn.selection.breakdown import Breakdown, feature_breakdown
from dscore.learn.selection.buckets import BucketCurve, bucket_curve
from dscore.learn.selection.hashing import Hashed, hash_features
from dscore.learn.selection.ranking import Ranking, rank_features
from dscore.learn.selection.term_ranking import TermRanking, rank_terms

__all__ = [
    "Breakdown",
    "BucketCurve",
    "Hashed",
    "Ranking",
    "TermRanking",
    "bucket_curve",
    "feature_breakdown",
    "hash_features",
    "rank_features",
    "rank_terms",
]
