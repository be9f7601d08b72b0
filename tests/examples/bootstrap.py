from dscore import bootstrap, bootstrap_regression
from tests.examples.example import Example

VARIANTS = {"by": "variant", "groups": ["new design", "old design"]}
SESSIONS = {"by": "session", "groups": ["day 3", "day 1"], "subject": "subject"}
DRAWS = {"method": "percentile", "confidence": 0.9, "resamples": 500, "seed": 3, "serial": False}

EXAMPLES = [
    Example(bootstrap, ["iris"], {"value": "sepal_width", "resamples": 500}),
    Example(
        bootstrap,
        ["ab_test"],
        {"value": "revenue", "comparison": "ratio", "keep_sizes": False, **VARIANTS, **DRAWS},
    ),
    Example(
        bootstrap,
        ["ab_test"],
        {"value": "returned", "statistic": "proportion", "positive": "no", **VARIANTS, **DRAWS},
    ),
    Example(
        bootstrap,
        ["iris"],
        {
            "value": "sepal_length",
            "statistic": "quantile",
            "quantile": 0.75,
            "strata": "species",
            "null_value": 6.0,
            "alternative": "greater",
            "resamples": 500,
        },
    ),
    Example(
        bootstrap,
        ["reaction_times"],
        {
            "value": "reaction_ms",
            "statistic": "correlation",
            "other": "errors",
            "cluster": "subject",
            "resamples": 500,
        },
    ),
    Example(
        bootstrap,
        ["reaction_times"],
        {"value": "reaction_ms", "statistic": "trimmed_mean", "trim": 0.1, **SESSIONS, **DRAWS},
    ),
    Example(
        bootstrap,
        ["iris"],
        {"columns": ["sepal_width", "petal_width"], "statistic": "sd", "resamples": 500},
    ),
    Example(
        bootstrap_regression, ["iris"], {"x": "petal_length", "y": "petal_width", "resamples": 500}
    ),
    Example(
        bootstrap_regression,
        ["reaction_times"],
        {
            "x": "errors",
            "y": "reaction_ms",
            "cluster": "subject",
            "strata": "group",
            "null_value": 2.0,
            "alternative": "less",
            **DRAWS,
        },
    ),
]
