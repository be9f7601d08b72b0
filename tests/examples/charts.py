"""Examples of the charts."""

import dscore
from tests.examples.example import Example

_CHARGED = {"x": "contract", "y": "total_charged"}
_PETALS = {"x": "petal_length", "y": "petal_width", "colour": "species"}

EXAMPLES = [
    Example(dscore.chart, ["churn"], _CHARGED | {"colour": "region", "confidence": 0.9}),
    Example(
        dscore.chart,
        ["churn"],
        {"x": "region", "y": "age", "mark": "bars", "statistic": "median", "sort": "largest"}
        | {"top": 2, "where": "row() <= 400"},
    ),
    Example(
        dscore.chart,
        ["churn"],
        {"x": "joined", "y": "churned", "positive": "no", "period": "quarter", "weights": "age"},
    ),
    Example(dscore.chart, ["churn"], {"x": "region", "y": "contract", "facet": "autopay"}),
    Example(dscore.chart, ["churn"], {"x": "region", "y": "contract", "mark": "heatmap"}),
    Example(dscore.chart, ["churn"], _CHARGED | {"mark": "violin", "colour": "region"}),
    Example(dscore.chart, ["iris"], {"x": "petal_length", "bins": 12, "log_x": True}),
    Example(dscore.chart, ["iris"], _PETALS | {"mark": "smooth", "log_y": True}),
    Example(dscore.chart, ["iris"], _PETALS | {"mark": "pairs", "columns": ["sepal_width"]}),
]
