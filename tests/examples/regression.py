import dscore
from tests.examples.example import Example

CHURN = {"target": "churned", "features": ["autopay", "monthly_charge", "contract"]}
REVENUE = {"target": "revenue", "features": ["minutes_on_site", "variant", "device"]}
BY_CONTRACT = {"interactions": [["autopay", "contract"]], "positive": "yes"}
CURVED = {"splines": ["minutes_on_site"], "log_target": True}

EXAMPLES = [
    Example(
        dscore.regression,
        ["churn"],
        CHURN
        | BY_CONTRACT
        | {"family": "logistic", "reference": {"contract": "one year"}, "errors": "robust"}
        | {"weights": "age", "independent": True, "serial": False, "confidence": 0.9},
    ),
    Example(dscore.regression, ["ab_test"], REVENUE | CURVED | {"cluster": "pages_seen"}),
    Example(
        dscore.regression,
        ["ab_test"],
        {"target": "pages_seen", "features": ["variant"], "exposure": "minutes_on_site"},
    ),
    Example(
        dscore.adjusted_effect, ["churn"], CHURN | {"feature": "autopay", "settings": BY_CONTRACT}
    ),
    Example(
        dscore.adjusted_effect,
        ["ab_test"],
        REVENUE | {"feature": "minutes_on_site", "per": 5.0, "confidence": 0.9},
    ),
    Example(
        dscore.adjusted_predictions,
        ["ab_test"],
        REVENUE
        | {"feature": "minutes_on_site", "by": "variant", "fan": 10, "settings": CURVED}
        | {"confidence": 0.9, "seed": 3},
    ),
    Example(
        dscore.adjusted_predictions,
        ["churn"],
        CHURN | {"feature": "contract", "by": "autopay", "settings": BY_CONTRACT},
    ),
    Example(
        dscore.compare_regressions,
        ["churn"],
        CHURN | {"without": ["monthly_charge", ["autopay", "contract"]], "settings": BY_CONTRACT},
    ),
    Example(dscore.check_regression, ["ab_test"], REVENUE | {"settings": {"errors": "classic"}}),
    Example(
        dscore.regression_predictions,
        ["ab_test", "ab_test"],
        REVENUE | {"settings": CURVED, "confidence": 0.9},
    ),
    Example(
        dscore.add_regression_scores,
        ["churn"],
        CHURN | {"name": "score", "settings": BY_CONTRACT, "seed": 3},
    ),
]
