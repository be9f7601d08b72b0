"""Examples of the Distribution Correction page's analyses."""

import dscore
from tests.examples.example import Example

EXAMPLES = [
    Example(dscore.compare_corrections, ["ab_test"], {"value": "revenue"}),
    Example(
        dscore.compare_corrections,
        ["iris"],
        {"value": "petal_length", "by": "species", "method": "histogram", "bins": 9},
    ),
    Example(dscore.normality, ["churn"], {"value": "age"}),
    Example(
        dscore.normality, ["iris"], {"value": "sepal_width", "method": "shapiro", "by": "species"}
    ),
    Example(dscore.identify, ["messages"], {"value": "reply_hours", "resamples": 20}),
    Example(
        dscore.identify,
        ["churn"],
        {"value": "support_calls", "treat_as": "counts", "trials": 20, "resamples": 20, "seed": 1},
    ),
    Example(
        dscore.sampling_distribution,
        ["ab_test"],
        {"value": "revenue", "size": 10, "resamples": 500, "confidence": 0.9, "seed": 1},
    ),
    Example(
        dscore.keep_correction, ["ab_test"], {"value": "revenue", "method": "log", "name": "a"}
    ),
    Example(
        dscore.keep_correction,
        ["iris"],
        {"value": "petal_width", "method": "histogram", "name": "a", "bins": 5},
    ),
    Example(
        dscore.keep_correction,
        ["iris"],
        {"value": "petal_width", "method": "box_cox", "name": "a", "power": 0.3, "unit": 2.0},
    ),
]
