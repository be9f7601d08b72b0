"""Examples of the Tree/Forest page's analyses."""

import dscore
from dscore.learn.trees.settings import DEFAULT_SETTINGS
from tests.examples.example import Example

FEATURES = ["contract", "joined", "region", "support_calls", "age"]
CHURN = {"target": "churned", "features": FEATURES, "seed": 3}
SPECIES = {"target": "species", "settings": DEFAULT_SETTINGS}
CHARGE = {"target": "total_charged", "features": ["joined", "monthly_charge", "contract"]}


def settings(**changed):
    return {"settings": DEFAULT_SETTINGS | {"trees": 12} | changed}


EXAMPLES = [
    Example(dscore.evaluate_model, ["iris"], SPECIES | {"positive": "setosa"}),
    Example(
        dscore.evaluate_model,
        ["churn"],
        CHURN
        | settings(criterion="gini", voting="hard", class_weights="balanced", max_depth=4)
        | {"model": "forest", "positive": "no", "compare": ["tree"], "confidence": 0.9}
        | {"threshold": 0.4}
        | {"costs": {"no": {"yes": 1.0}, "yes": {"no": 5.0}}},
    ),
    Example(dscore.evaluate_model, ["churn"], CHARGE | settings(split="time", split_by="joined")),
    Example(
        dscore.evaluate_model,
        ["reaction_times"],
        {"target": "errors", "model": "linear"}
        | settings(split="k_fold", split_by="subject", folds=3, task="numeric", min_leaf=2),
    ),
    Example(
        dscore.explain_tree,
        ["churn"],
        CHURN | settings(max_depth=5) | {"levels": 2, "branch": 1, "row": 3},
    ),
    Example(dscore.explain_tree, ["churn"], CHARGE | settings() | {"levels": 3}),
    Example(
        dscore.permutation_importance,
        ["churn"],
        CHURN | settings() | {"model": "tree", "positive": "no", "confidence": 0.9},
    ),
    Example(dscore.permutation_importance, ["churn"], CHARGE | settings(split="k_fold")),
    Example(
        dscore.partial_dependence,
        ["churn"],
        CHURN | settings() | {"feature": "contract", "model": "boosting", "positive": "no"},
    ),
    Example(dscore.partial_dependence, ["churn"], CHARGE | settings() | {"feature": "joined"}),
    Example(
        dscore.explain_row,
        ["churn"],
        CHURN
        | settings()
        | {"row": 7, "model": "linear", "positive": "no"}
        | {"changes": {"age": 30.0, "contract": "monthly", "joined": "2024-01-31"}},
    ),
    Example(dscore.explain_row, ["churn"], CHARGE | settings()),
    Example(
        dscore.explain_new_row,
        ["churn", "churn"],
        CHURN
        | settings()
        | {"row": 2, "model": "tree", "positive": "no", "changes": {"age": None}},
    ),
    Example(
        dscore.forest_votes,
        ["churn"],
        CHURN
        | settings(features_per_split=3)
        | {"row": 3, "tree": 5, "levels": 1, "positive": "no"},
    ),
    Example(dscore.forest_votes, ["churn"], CHARGE | settings()),
    Example(dscore.depth_curve, ["churn"], CHURN | settings() | {"model": "forest"}),
    Example(dscore.depth_curve, ["churn"], CHARGE | settings()),
    Example(dscore.out_of_bag_curve, ["churn"], CHURN | settings()),
    Example(dscore.out_of_bag_curve, ["churn"], CHARGE | settings()),
    Example(dscore.explore_split, ["iris"], {"target": "species", "feature": "petal_length"}),
    Example(
        dscore.explore_split,
        ["churn"],
        {"target": "churned", "feature": "region", "criterion": "gini"},
    ),
    Example(
        dscore.explore_split,
        ["churn"],
        {"target": "support_calls", "feature": "joined", "task": "numeric"},
    ),
    Example(dscore.decision_regions, ["iris"], SPECIES | {"x": "petal_length", "y": "sepal_width"}),
    Example(
        dscore.decision_regions,
        ["churn"],
        {"target": "total_charged", "x": "joined", "y": "contract", "model": "forest", "seed": 3}
        | settings(),
    ),
    Example(
        dscore.predict_rows,
        ["churn", "churn"],
        CHURN | settings() | {"model": "tree", "positive": "no", "ranked": True, "reasons": 3},
    ),
    Example(dscore.predict_rows, ["churn", "churn"], CHARGE | settings()),
]
