"""Examples of the ROC & Lift page's analyses."""

import dscore
from dscore.learn.trees.settings import DEFAULT_SETTINGS
from tests.examples.example import Example

COLUMN = {"target": "churned", "positive": "yes", "score": "risk_score"}
MODELS = {
    **COLUMN,
    "models": ["forest", "linear"],
    "features": ["contract", "support_calls", "monthly_charge"],
    "settings": DEFAULT_SETTINGS | {"trees": 10, "max_depth": 4},
    "seed": 3,
}
AT_90 = {**MODELS, "confidence": 0.9}
PAYOFFS = {"cost": 10.0, "gain": 120.0, "success_rate": 0.3, "miss_cost": 2.0}
SPECIES = {
    "target": "species",
    "positive": "versicolor",
    "models": ["tree"],
    "settings": DEFAULT_SETTINGS | {"split": "k_fold", "folds": 3},
}

EXAMPLES = [
    Example(dscore.roc_and_lift, ["churn"], COLUMN),
    Example(dscore.roc_and_lift, ["churn"], {**AT_90, "threshold": 0.3}),
    Example(dscore.roc, ["churn"], {**AT_90, "method": "bootstrap", "resamples": 200}),
    Example(dscore.roc, ["iris"], SPECIES),
    Example(
        dscore.lift,
        ["churn"],
        {**AT_90, "points": 1_000, "over": "false_positive_rate", "against": "risk_score"},
    ),
    Example(dscore.precision_recall, ["churn"], AT_90),
    Example(dscore.calibration, ["churn"], {**AT_90, "bins": 5}),
    Example(dscore.choose_threshold, ["churn"], AT_90 | PAYOFFS),
    Example(dscore.choose_threshold, ["churn"], {**COLUMN, "threshold": 0.4}),
    Example(dscore.ranked_rows, ["churn"], MODELS | {"reasons": 2}),
    Example(dscore.action_list, ["churn", "churn"], AT_90 | PAYOFFS | {"reasons": 2}),
    Example(dscore.action_list, ["churn", "churn"], {**COLUMN, "threshold": 0.4}),
]
