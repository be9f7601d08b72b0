"""Examples of the Feature Selection page's analyses."""

from dscore.learn import selection
from tests.examples.example import Example

CALLS = {"target": "support_calls", "task": "numeric", "confidence": 0.9}
STARS = {"target": "stars", "task": "numeric", "confidence": 0.9}
FEW = ["contract", "joined", "age"]
SMALL = {"drop_leaks": True, "trees": 3, "max_rows": 300, "seed": 3}
REFITS = {**CALLS, **SMALL, "features": FEW, "resamples": 4}
SPECIES = {"target": "species", "resamples": 5, "trees": 3}

EXAMPLES = [
    Example(selection.rank_features, ["churn"], {"target": "churned"}),
    Example(
        selection.rank_features,
        ["churn"],
        {**CALLS, "features": [*FEW, "customer_id"], "bins": 4, "adjustment": "benjamini_hochberg"},
    ),
    Example(selection.feature_breakdown, ["churn"], {**CALLS, "feature": "joined", "bins": 4}),
    Example(selection.ablation, ["iris"], SPECIES),
    Example(selection.ablation, ["churn"], REFITS),
    Example(selection.backward_elimination, ["iris"], SPECIES),
    Example(selection.backward_elimination, ["churn"], REFITS),
    Example(selection.selection_curve, ["iris"], {"target": "species", "trees": 3}),
    Example(selection.selection_curve, ["churn"], {**CALLS, **SMALL, "features": FEW, "folds": 2}),
    Example(selection.rank_terms, ["messages"], {"target": "mood", "columns": ["text"]}),
    Example(
        selection.rank_terms,
        ["messages"],
        {**STARS, "columns": ["text", "channel"], "interactions": "columns", "cut": "words"}
        | {"min_rows": 3, "top": 20, "adjustment": "none"},
    ),
    Example(
        selection.hash_features,
        ["messages"],
        {"columns": ["text"], "buckets": 64, "interactions": "all", "cut": "words"}
        | {"sentence": "not bad at all"},
    ),
    Example(
        selection.bucket_curve,
        ["messages"],
        {**STARS, "columns": ["text"], "bucket_counts": [16, 256], "interactions": "all"}
        | {"cut": "words", "folds": 2, "max_rows": 300, "seed": 3},
    ),
]
