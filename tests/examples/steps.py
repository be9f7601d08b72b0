"""Examples of the preparation steps."""

import dscore
from tests.examples.example import Example

EXAMPLES = [
    Example(
        dscore.compute_column,
        ["reaction_times"],
        {
            "name": "change",
            "expression": "errors - lag(errors)",
            "by": ["subject"],
            "order_by": "session",
        },
    ),
    Example(
        dscore.keep_correction,
        ["ab_test"],
        {"value": "revenue", "method": "box_cox", "name": "tamed", "by": "variant"},
    ),
    Example(dscore.filter_rows, ["churn"], {"condition": 'age < 30 and region != "east"'}),
    Example(dscore.filter_rows, ["ab_test"], {"condition": "revenue > 500", "remove": True}),
    Example(
        dscore.compute_column,
        ["churn"],
        {"name": "per call", "expression": "total_charged / support_calls", "blank_failures": True},
    ),
    Example(
        dscore.change_kind, ["churn"], {"column": "contract", "kind": "yes_no", "yes": "monthly"}
    ),
    Example(
        dscore.change_kind,
        ["churn"],
        {"column": "autopay", "kind": "number", "decimal": ",", "blank_failures": True},
    ),
    Example(
        dscore.change_kind,
        ["churn"],
        {"column": "joined", "kind": "date", "date_order": "day_first"},
    ),
    Example(dscore.change_kind, ["churn"], {"column": "support_calls", "kind": "category"}),
    Example(dscore.set_missing, ["churn"], {"columns": ["age", "region"], "codes": [18, "west"]}),
    Example(
        dscore.merge_levels,
        ["churn"],
        {"column": "contract", "levels": ["one year", "two years"], "into": "fixed term"},
    ),
    Example(dscore.merge_spellings, ["churn"], {"column": "region"}),
    Example(dscore.order_levels, ["churn"], {"column": "region", "order": ["west", "south"]}),
    Example(dscore.keep_columns, ["churn"], {"columns": ["region", "age"]}),
    Example(dscore.remove_columns, ["churn"], {"columns": ["age", "region"]}),
    Example(dscore.rename_column, ["churn"], {"column": "age", "name": "age in years"}),
    Example(dscore.remove_duplicates, ["reaction_times"], {"columns": ["subject"]}),
    Example(
        dscore.wide_to_long,
        ["iris"],
        {
            "columns": ["sepal_length", "petal_length"],
            "name": "part",
            "value": "length",
            "labels": ["sepal", "petal"],
        },
    ),
    Example(
        dscore.average_replicates,
        ["reaction_times"],
        {"by": ["subject"], "columns": ["reaction_ms"], "statistic": "median"},
    ),
    Example(
        dscore.long_to_wide,
        ["reaction_times"],
        {"by": ["subject"], "name": "session", "columns": ["errors"]},
    ),
    Example(dscore.fill_blanks, ["churn"], {"columns": ["region"], "value": "unknown"}),
    Example(
        dscore.fill_blanks,
        ["churn"],
        {"columns": ["age"], "method": "previous", "by": ["contract"], "order_by": "joined"},
    ),
    Example(
        dscore.correct_cell,
        ["churn"],
        {
            "column": "customer_id",
            "key": "customer_id",
            "row": "C00002",
            "value": "X",
            "was": "C00002",
        },
    ),
    Example(
        dscore.join_table,
        ["iris", "messages"],
        {
            "on": ["petal_length"],
            "other_on": ["stars"],
            "columns": ["mood"],
            "how": "inner",
            "duplicates": "first",
        },
    ),
    Example(
        dscore.append_rows, ["iris", "iris"], {"name": "visit", "labels": ["spring", "autumn"]}
    ),
]
