"""Examples of the Upload & Describe page's analyses."""

import dscore
from tests.examples.example import Example

EXAMPLES = [
    Example(dscore.describe, ["churn"], {}),
    Example(dscore.describe, ["churn"], {"by": "region", "confidence": 0.9}),
    Example(dscore.spread, ["ab_test"], {"value": "revenue"}),
    Example(dscore.spread, ["iris"], {"value": "petal_width", "by": "species", "bins": 12}),
    Example(dscore.count_levels, ["churn"], {"value": "region", "by": "churned"}),
    Example(dscore.count_levels, ["churn"], {"value": "joined"}),
    Example(dscore.fit_line, ["ab_test"], {"x": "pages_seen", "y": "revenue", "confidence": 0.9}),
    Example(dscore.fit_line, ["iris"], {"x": "sepal_length", "y": "sepal_width", "by": "species"}),
    Example(dscore.correlations, ["churn"], {}),
    Example(
        dscore.correlations,
        ["churn"],
        {"columns": ["total_charged", "age"], "method": "spearman", "confidence": 0.9},
    ),
]
