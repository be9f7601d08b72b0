"""Examples of the Hypothesis Tests page's analyses."""

from dscore.stats import testing
from tests.examples.example import Example

LEVEL = {"confidence": 0.9}
SIDED = LEVEL | {"alternative": "greater"}
RANDOM = {"resamples": 499, "seed": 3}
CHECKED = RANDOM | {"second_opinion": True}

FLOWERS = {"value": "sepal_width", "by": "species", "groups": ["virginica", "versicolor"]}
SPECIES = FLOWERS | {"groups": ["virginica", "setosa", "versicolor"]}
SESSIONS = {"value": "reaction_ms", "by": "session", "subject": "subject"}
TWO_DAYS = SESSIONS | {"groups": ["day 1", "day 3"]}
THREE_DAYS = SESSIONS | {"groups": ["day 2", "day 1", "day 3"]}
TWO_COLUMNS = {"columns": ["petal_length", "sepal_width"]}
THREE_COLUMNS = {"columns": ["petal_length", "sepal_width", "sepal_length"]}
CHURN = {"rows": "contract", "columns": "churned", "groups": ["two years", "one year"]}
CALLS = {"count": "support_calls"}
VARIANTS = {"by": "variant", "groups": ["old design", "new design"]}
ADJUSTED = LEVEL | {"adjustment": "benjamini_hochberg"}
PLAN = SIDED | {"power": 0.9, "design": "one_group"}


def on(sample, function, *options):
    merged = {name: value for part in options for name, value in part.items()}
    return Example(function, [sample] if sample else [], merged)


EXAMPLES = [
    on("iris", testing.one_sample_t, {"value": "sepal_width", "null_value": 3.0}, SIDED, CHECKED),
    on("iris", testing.one_sample_wilcoxon, {"value": "sepal_width", "null_value": 3.0}, SIDED),
    on("iris", testing.two_sample_t, FLOWERS, {"equal_var": True}, SIDED, CHECKED),
    on("iris", testing.mann_whitney, FLOWERS, SIDED),
    on("iris", testing.permutation_test, FLOWERS, SIDED, RANDOM),
    on("iris", testing.permutation_test, SPECIES, RANDOM),
    on("iris", testing.ks_two_sample, FLOWERS, SIDED, RANDOM),
    on(
        "iris",
        testing.ks_one_sample,
        {"value": "sepal_width", "distribution": "log_normal", "parameters": [1.1, 0.15]},
        SIDED,
    ),
    on("iris", testing.anova, SPECIES, {"equal_var": True}, LEVEL, CHECKED),
    on("iris", testing.anova, SPECIES, {"small_groups": True}),
    on("iris", testing.kruskal_wallis, SPECIES, LEVEL),
    on(
        "ab_test",
        testing.two_way_anova,
        {"value": "revenue", "by": "variant", "second_by": "device", "equal_var": True},
        LEVEL,
    ),
    on("reaction_times", testing.paired_t, TWO_DAYS, SIDED, CHECKED),
    on("iris", testing.paired_t, TWO_COLUMNS),
    on("reaction_times", testing.wilcoxon, TWO_DAYS, SIDED),
    on("iris", testing.wilcoxon, TWO_COLUMNS),
    on("reaction_times", testing.paired_permutation_test, TWO_DAYS, SIDED, RANDOM),
    on("iris", testing.paired_permutation_test, TWO_COLUMNS),
    on("reaction_times", testing.repeated_anova, THREE_DAYS, LEVEL),
    on("iris", testing.repeated_anova, THREE_COLUMNS),
    on("reaction_times", testing.friedman, THREE_DAYS, LEVEL),
    on("iris", testing.friedman, THREE_COLUMNS),
    on(
        "reaction_times",
        testing.mixed_anova,
        THREE_DAYS,
        {"between": "group", "equal_var": True},
        LEVEL,
    ),
    on(
        "iris",
        testing.mixed_anova,
        THREE_COLUMNS,
        {"between": "species", "between_groups": ["virginica", "setosa"]},
    ),
    on("reaction_times", testing.mcnemar, TWO_DAYS, {"value": "passed", "positive": "no"}, SIDED),
    on("churn", testing.mcnemar, {"columns": ["autopay", "churned"], "positive": "yes"}, CALLS),
    on(
        "churn",
        testing.binomial_test,
        {"value": "churned", "positive": "no", "probability": 0.7},
        CALLS,
        SIDED,
    ),
    on(
        "churn",
        testing.goodness_of_fit,
        {"value": "contract", "probabilities": {"monthly": 0.5, "one year": 0.3, "two years": 0.2}},
        CALLS,
        LEVEL,
    ),
    on(
        "ab_test",
        testing.two_proportions,
        VARIANTS,
        {"value": "returned", "positive": "no", "count": "pages_seen"},
        SIDED,
    ),
    on("churn", testing.chi_squared, CHURN, {"yates": True}, CALLS, LEVEL),
    on("churn", testing.fisher_exact, CHURN, {"positive": "yes"}, CALLS, SIDED),
    on("churn", testing.fisher_exact, {"rows": "region", "columns": "contract"}, RANDOM),
    on(
        "iris",
        testing.correlation_test,
        {"x": "sepal_width", "y": "petal_width", "method": "spearman", "permute": True},
        SIDED,
        RANDOM,
    ),
    on(
        "ab_test",
        testing.repeat_test,
        VARIANTS,
        {
            "test": "two_proportions",
            "outcomes": ["returned"],
            "subgroups": "device",
            "positive": "no",
        },
        ADJUSTED,
        SIDED,
    ),
    on(
        "reaction_times",
        testing.repeat_test,
        {
            "test": "paired_t",
            "outcomes": ["reaction_ms", "errors"],
            "by": "session",
            "groups": ["day 1", "day 3"],
            "subject": "subject",
        },
    ),
    on(
        "iris",
        testing.repeat_test,
        {"test": "one_sample_t", "outcomes": ["sepal_width"], "null_value": 3.0},
    ),
    on(
        "churn",
        testing.group_drift,
        {
            "by": "churned",
            "groups": ["yes", "no"],
            "columns": ["age", "joined", "contract"],
            "seed": 3,
        },
        ADJUSTED,
    ),
    Example(
        testing.drift, ["churn", "churn"], {"columns": ["age", "region"], "seed": 3} | ADJUSTED
    ),
    on(
        None,
        testing.typed_counts,
        {
            "counts": [[3, 1, 4], [0, 5, 2]],
            "test": "fisher_exact",
            "row_names": ["drug", "placebo"],
            "column_names": ["better", "same", "worse"],
        },
        LEVEL,
        RANDOM,
    ),
    on(
        None,
        testing.typed_counts,
        {"counts": [[10, 50]], "test": "binomial_test", "shares": [0.3, 0.7]},
        SIDED,
    ),
    on(None, testing.plan_means, {"difference": 2.0, "sd": 5.0}, PLAN),
    on(None, testing.plan_means, {"size": 30}),
    on(None, testing.plan_proportions, {"baseline": 0.19, "difference": 0.005}, PLAN),
    on(None, testing.plan_proportions, {"baseline": 0.19, "size": 5_000}),
    on(None, testing.card_guessing, {"people": 200, "cards": 8, "seed": 3}, ADJUSTED),
]
