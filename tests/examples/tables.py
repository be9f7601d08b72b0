"""Examples of the tables of the Charts & Tables page."""

import dscore
from tests.examples.example import Example

_ROWS = {"weights": "monthly_charge", "where": "row() <= 200"}
_SHARED = _ROWS | {"confidence": 0.9}
_GROUPS = {"period": "year", "top": 2, "bins": 3, "blanks": True}
_SHARE = {"value": "churned", "statistic": "share", "positive": "no"}
_SIZES = ["sepal_length", "sepal_width", "petal_length"]
_SCALE = {"columns": _SIZES, "reverse": ["sepal_width"]}
_ENDS = {"lowest": 0.0, "highest": 10.0}

EXAMPLES = [
    Example(dscore.summarize, ["churn"], {"value": "age", "by": ["region"], "statistic": "mean"}),
    Example(
        dscore.summarize,
        ["churn"],
        {"by": ["joined", "age", "region"]} | _SHARE | _GROUPS | _SHARED,
    ),
    Example(
        dscore.pivot,
        ["churn"],
        {"rows": ["region"], "columns": ["contract"], "value": "age", "statistic": "median"},
    ),
    Example(
        dscore.pivot,
        ["churn"],
        {"rows": ["joined", "age"], "columns": ["region"], "totals": False}
        | (_SHARE | _GROUPS | _SHARED),
    ),
    Example(
        dscore.crosstab,
        ["churn"],
        {"rows": "autopay", "columns": "churned", "positive": "no", "control": "no"} | _SHARED,
    ),
    Example(
        dscore.crosstab,
        ["churn"],
        {"rows": "joined", "columns": "age", "percent": "column"} | _GROUPS,
    ),
    Example(
        dscore.crosstab,
        ["churn"],
        {"rows": "region", "columns": "contract", "count": "support_calls"},
    ),
    Example(dscore.table_one, ["churn"], {"by": "churned"}),
    Example(
        dscore.table_one,
        ["churn"],
        {"by": "autopay", "columns": ["age", "region"], "numbers": "median", "p_values": False}
        | ({"top": 2} | _ROWS),
    ),
    Example(dscore.rating_items, ["messages"], {"columns": ["stars"]}),
    Example(
        dscore.rating_items,
        ["churn"],
        {"columns": ["support_calls"], "by": "region", "sort": False} | _ENDS | _SHARED,
    ),
    Example(dscore.scale_reliability, ["iris"], _SCALE),
    Example(
        dscore.scale_reliability, ["iris"], _SCALE | _ENDS | _SHARED | {"weights": "petal_width"}
    ),
    Example(
        dscore.ticked_options,
        ["churn"],
        {"columns": ["autopay", "churned"], "by": "region", "positive": "no", "base": "all"}
        | _SHARED,
    ),
    Example(
        dscore.ticked_options, ["churn"], {"columns": ["contract"], "separator": " ", "top": 2}
    ),
    Example(dscore.scale_score, ["iris"], _SCALE | {"name": "size"}),
    Example(
        dscore.scale_score,
        ["iris"],
        _SCALE | _ENDS | {"name": "size", "statistic": "sum", "fewest": 2},
    ),
]
