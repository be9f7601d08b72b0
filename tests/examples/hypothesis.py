"""Examples of the Hypothesis Tests page's analyses."""

import dscore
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


APART = RANDOM | {"serial": False}
REVENUE = VARIANTS | {"value": "revenue"}
DEVICES = {"value": "revenue", "by": "device"}
SETOSA = {"control": "setosa"}

EXAMPLES = [
    on("ab_test", dscore.compare_groups, REVENUE, SIDED, APART),
    on("ab_test", dscore.compare_groups, DEVICES, {"control": "laptop"}),
    on("iris", dscore.compare_groups, SPECIES, {"compare": "ranks"}),
    on("iris", dscore.compare_groups, FLOWERS, {"compare": "ranks"}),
    on("iris", dscore.compare_to_value, {"value": "petal_width", "null_value": 1.0}, SIDED, APART),
    on("reaction_times", dscore.compare_pairs, TWO_DAYS, SIDED, APART),
    on("iris", dscore.compare_pairs, TWO_COLUMNS),
    on("iris", dscore.brunner_munzel, FLOWERS, SIDED),
    on("iris", dscore.trend_test, SPECIES, {"scores": [0.0, 1.0, 5.0]}, SIDED, APART),
    on("iris", dscore.trend_test, SPECIES, {"compare": "ranks"}),
    on("churn", dscore.trend_test, {"value": "churned", "by": "contract", "positive": "no"}),
    on("iris", dscore.equivalence_test, FLOWERS, {"margin": 0.5}, LEVEL, APART),
    on("iris", dscore.equivalence_test, TWO_COLUMNS, {"margin": 0.5}),
    on("reaction_times", dscore.equivalence_test, TWO_DAYS, {"margin": 50.0}),
    on("iris", dscore.equivalence_test, {"value": "sepal_width", "null_value": 3.0, "margin": 0.2}),
    on("iris", dscore.correlation_test, {"x": "sepal_width", "y": "petal_width"}),
    on("churn", dscore.chi_squared, {"rows": "region", "columns": "churned", "control": "west"}),
    on("iris", dscore.one_sample_t, {"value": "sepal_width", "null_value": 3.0}, SIDED, CHECKED),
    on("iris", dscore.one_sample_wilcoxon, {"value": "sepal_width", "null_value": 3.0}, SIDED),
    on("iris", dscore.two_sample_t, FLOWERS, {"equal_var": True}, SIDED, CHECKED),
    on("iris", dscore.mann_whitney, FLOWERS, SIDED),
    on("iris", dscore.permutation_test, FLOWERS, SIDED, RANDOM),
    on("iris", dscore.permutation_test, SPECIES, SETOSA, RANDOM),
    on("iris", dscore.ks_two_sample, FLOWERS, SIDED, RANDOM),
    on(
        "iris",
        dscore.ks_one_sample,
        {"value": "sepal_width", "distribution": "log_normal", "parameters": [1.1, 0.15]},
        SIDED,
    ),
    on("iris", dscore.anova, SPECIES, {"equal_var": True}, LEVEL, CHECKED),
    on("iris", dscore.anova, SPECIES, SETOSA, {"small_groups": True}),
    on("iris", dscore.kruskal_wallis, SPECIES, SETOSA, LEVEL),
    on(
        "ab_test",
        dscore.two_way_anova,
        {"value": "revenue", "by": "variant", "second_by": "device", "equal_var": True},
        LEVEL,
    ),
    on("reaction_times", dscore.paired_t, TWO_DAYS, SIDED, CHECKED),
    on("iris", dscore.paired_t, TWO_COLUMNS),
    on("reaction_times", dscore.wilcoxon, TWO_DAYS, SIDED),
    on("iris", dscore.wilcoxon, TWO_COLUMNS),
    on("reaction_times", dscore.paired_permutation_test, TWO_DAYS, SIDED, RANDOM),
    on("iris", dscore.paired_permutation_test, TWO_COLUMNS),
    on("reaction_times", dscore.repeated_anova, THREE_DAYS, {"control": "day 1"}, LEVEL),
    on("iris", dscore.repeated_anova, THREE_COLUMNS),
    on("reaction_times", dscore.friedman, THREE_DAYS, {"control": "day 1"}, LEVEL),
    on("iris", dscore.friedman, THREE_COLUMNS),
    on(
        "reaction_times",
        dscore.mixed_anova,
        THREE_DAYS,
        {"between": "group", "equal_var": True},
        LEVEL,
    ),
    on(
        "iris",
        dscore.mixed_anova,
        THREE_COLUMNS,
        {"between": "species", "between_groups": ["virginica", "setosa"]},
    ),
    on("reaction_times", dscore.mcnemar, TWO_DAYS, {"value": "passed", "positive": "no"}, SIDED),
    on("churn", dscore.mcnemar, {"columns": ["autopay", "churned"], "positive": "yes"}, CALLS),
    on(
        "churn",
        dscore.binomial_test,
        {"value": "churned", "positive": "no", "probability": 0.7},
        CALLS,
        SIDED,
    ),
    on(
        "churn",
        dscore.goodness_of_fit,
        {"value": "contract", "probabilities": {"monthly": 0.5, "one year": 0.3, "two years": 0.2}},
        CALLS,
        LEVEL,
    ),
    on(
        "ab_test",
        dscore.two_proportions,
        VARIANTS,
        {"value": "returned", "positive": "no", "count": "pages_seen", "serial": False},
        SIDED,
    ),
    on("churn", dscore.chi_squared, CHURN, {"yates": True}, CALLS, LEVEL),
    on("churn", dscore.fisher_exact, CHURN, {"positive": "yes"}, CALLS, SIDED),
    on(
        "churn",
        dscore.fisher_exact,
        {"rows": "region", "columns": "contract", "control": "west"},
        RANDOM,
    ),
    on(
        "iris",
        dscore.correlation_test,
        {"x": "sepal_width", "y": "petal_width", "method": "spearman", "permute": True},
        {"equal_var": True, "serial": False},
        SIDED,
        RANDOM,
    ),
    on(
        "ab_test",
        dscore.repeat_test,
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
        dscore.repeat_test,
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
        dscore.repeat_test,
        {"test": "one_sample_t", "outcomes": ["sepal_width"], "null_value": 3.0},
    ),
    on(
        "ab_test",
        dscore.repeat_test,
        {"test": "compare_groups", "outcomes": ["revenue", "pages_seen"], "by": "device"},
    ),
    on(
        "iris",
        dscore.repeat_test,
        {"test": "pearson", "outcomes": ["sepal_width"], "by": "petal_width"},
        {"equal_var": True, "serial": False},
    ),
    on(
        "churn",
        dscore.group_drift,
        {
            "by": "churned",
            "groups": ["yes", "no"],
            "columns": ["age", "joined", "contract"],
            "seed": 3,
        },
        ADJUSTED,
    ),
    Example(dscore.drift, ["churn", "churn"], {"columns": ["age", "region"], "seed": 3} | ADJUSTED),
    on(
        None,
        dscore.typed_counts,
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
        dscore.typed_counts,
        {"counts": [[10, 50]], "test": "binomial_test", "shares": [0.3, 0.7]},
        SIDED,
    ),
    on(None, dscore.plan_means, {"difference": 2.0, "sd": 5.0}, PLAN),
    on(None, dscore.plan_means, {"size": 30}),
    on(None, dscore.plan_proportions, {"baseline": 0.19, "difference": 0.005}, PLAN),
    on(None, dscore.plan_proportions, {"baseline": 0.19, "size": 5_000}),
    on(None, dscore.card_guessing, {"people": 200, "cards": 8, "seed": 3}, ADJUSTED),
]
