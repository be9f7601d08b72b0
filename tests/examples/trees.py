"""Examples of the Tree/Forest page's analyses."""

from dscore.learn import trees
from dscore.learn.trees.settings import DEFAULT_SETTINGS
from tests.examples.example import Example

FEATURES = ["contract", "joined", "region", "support_calls", "age"]
CHURN = {"target": "churned", "features": FEATURES, "seed": 3}
SPECIES = {"target": "species", "settings": DEFAULT_SETTINGS}
CHARGE = {"target": "total_charged", "features": ["joined", "monthly_charge", "contract"]}


def settings(**changed):
    return {"settings": DEFAULT_SETTINGS | {"trees": 12} | changed}


EXAMPLES = [
    Example(trees.evaluate_model, ["iris"], SPECIES | {"positive": "setosa"}),
    Example(
        trees.evaluate_model,
        ["churn"],
        CHURN
        | settings(criterion="gini", voting="hard", class_weights="balanced", max_depth=4)
        | {"model": "forest", "positive": "no", "compare": False, "confidence": 0.9}
        | {"costs": {"no": {"yes": 1.0}, "yes": {"no": 5.0}}},
    ),
    Example(trees.evaluate_model, ["churn"], CHARGE | settings(split="time", split_by="joined")),
    Example(
        trees.evaluate_model,
        ["reaction_times"],
        {"target": "errors", "model": "linear"}
        | settings(split="k_fold", split_by="subject", folds=3, task="numeric", min_leaf=2),
    ),
    Example(
        trees.explain_tree,
        ["churn"],
        CHURN | settings(max_depth=5) | {"levels": 2, "branch": 1, "row": 3},
    ),
    Example(trees.explain_tree, ["churn"], CHARGE | settings() | {"levels": 3}),
    Example(
        trees.permutation_importance,
        ["churn"],
        CHURN | settings() | {"model": "tree", "confidence": 0.9},
    ),
    Example(trees.permutation_importance, ["churn"], CHARGE | settings(split="k_fold")),
    Example(trees.depth_curve, ["churn"], CHURN | settings() | {"model": "forest"}),
    Example(trees.depth_curve, ["churn"], CHARGE | settings()),
    Example(trees.out_of_bag_curve, ["churn"], CHURN | settings()),
    Example(trees.out_of_bag_curve, ["churn"], CHARGE | settings()),
    Example(trees.explore_split, ["iris"], {"target": "species", "feature": "petal_length"}),
    Example(
        trees.explore_split,
        ["churn"],
        {"target": "churned", "feature": "region", "criterion": "gini"},
    ),
    Example(
        trees.explore_split,
        ["churn"],
        {"target": "support_calls", "feature": "joined", "task": "numeric"},
    ),
    Example(trees.decision_regions, ["iris"], SPECIES | {"x": "petal_length", "y": "sepal_width"}),
    Example(
        trees.decision_regions,
        ["churn"],
        {"target": "total_charged", "x": "joined", "y": "contract", "model": "forest", "seed": 3}
        | settings(),
    ),
    Example(
        trees.predict_rows,
        ["churn", "churn"],
        CHURN | settings() | {"model": "tree", "positive": "no", "ranked": True},
    ),
    Example(trees.predict_rows, ["churn", "churn"], CHARGE | settings()),
]
