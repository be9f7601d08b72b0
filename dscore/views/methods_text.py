"""An analysis in a sentence or two, for the methods section of a paper."""

from collections.abc import Mapping
from typing import Any

from dscore.stats.bootstrap.estimates import Bootstrap
from dscore.stats.hypothesis.multiple_tests import RepeatedTests
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.views import formats
from dscore.views.bootstrap.estimates import STATISTIC_NAMES
from dscore.views.bootstrap.replicates import METHOD_NAMES
from dscore.views.hypothesis.methods import METHODS
from dscore.views.hypothesis.phrases import full_title
from dscore.views.hypothesis.tables import shown_pairs
from dscore.views.wording import adjustment_name, capital, joined, quoted

_MOST_COLUMNS_NAMED = 12
_COLUMN_OPTIONS = ("target", "value", "y", "x", "rows", "columns", "outcomes", "feature", "other")
_GROUP_OPTIONS = ("by", "second_by", "between")
# The names of tests and effect sizes start with one of these, or with a person's name.
_COMMON_WORDS = {
    *("Chi-squared", "Classic", "Equivalence", "Exact", "Mixed", "One-sample", "Paired"),
    *("Permutation", "Recommended", "Repeated-measures", "Test", "Two-proportion", "Two-sample"),
    *("Two-way", "Largest", "Partial", "Rank-biserial"),
}

_MODELS = {"tree": "decision tree", "forest": "random forest", "boosting": "gradient-boosted model"}

# By function. `columns` stands for all that the analysis names, and `target` for that one.
_DONE = {
    "describe": "Each column was described by its summary statistics",
    "spread": "The distribution of {columns} was shown by a histogram and a box plot",
    "count_levels": "The levels of {columns} were counted",
    "fit_line": "A straight line was fitted to {y} against {x} by least squares",
    "summarize": "Summaries of {columns} were computed",
    "crosstab": "{columns} were cross-tabulated",
    "correlations": "{method} correlations were computed for each pair of columns",
    "compare_corrections": "Transformations of {columns} towards a normal shape were compared",
    "normality": "The normality of {columns} was assessed",
    "identify": "Families of distributions were fitted to {columns} and compared",
    "sampling_distribution": "The sampling distribution for {columns} was found by resampling",
    "drift": "The distribution of each column was compared between two tables",
    "group_drift": "The distribution of each column was compared",
    "card_guessing": "Guessing cards by chance was simulated",
    "plan_means": "A power analysis was done for a test of means",
    "plan_proportions": "A power analysis was done for a test of proportions",
    "bootstrap_regression": "A linear regression of {y} on {x} was bootstrapped",
    "rank_features": "Features were ranked by their mutual information with {target}",
    "ablation": "Each feature was dropped in turn from a random forest that predicts {target}",
    "backward_elimination": "Features that predict {target} were chosen by backward elimination",
    "evaluate_model": "A {model} that predicts {target} was scored on rows not used to fit it",
    "feature_breakdown": "{target} was summarised at each level or range of {feature}",
    "selection_curve": "Prediction of {target} was cross-validated for each number of features",
    "rank_terms": "Terms in the text were ranked by their association with {target}",
    "hash_features": "The text in {columns} was turned into hashed features",
    "bucket_curve": "Prediction of {target} was cross-validated for each number of hash buckets",
    "partial_dependence": "Partial dependence of {target} on {feature} was computed from a {model}",
    "explain_row": "One prediction of {target} by a {model} was split into Shapley values",
    "explain_new_row": "One prediction of {target} by a {model} was split into Shapley values",
    "depth_curve": "A {model} that predicts {target} was scored at each depth",
    "out_of_bag_curve": "The out-of-bag error of a random forest for {target} was computed",
    "predict_rows": "A {model} was fitted to {target}, and applied to a second table",
    "ranked_rows": "Rows were ranked by their score for {target}",
    "action_list": "The rows of a second table were ranked by their score for {target}",
    "explain_tree": "A decision tree was fitted to predict {target}",
    "permutation_importance": "Permutation importance was computed for a {model} of {target}",
    "roc": "Discrimination of {target} was measured by the area under the ROC curve",
    "roc_and_lift": "Discrimination of {target} was measured by the ROC curve and by lift",
    "lift": "Lift and cumulative gains were computed for {target}",
    "precision_recall": "Precision and recall were computed for {target} at every threshold",
    "calibration": "Predicted probabilities of {target} were compared with observed shares",
    "choose_threshold": "A threshold for {target} was chosen from the stated costs and gains",
}


def methods_text(
    function: str, title: str, options: Mapping[str, Any], result: Any, labels: Mapping[str, str]
) -> str:
    """`labels` are those of the table's columns."""

    def named(*keys: str) -> str:
        values = [options[key] for key in keys if options.get(key)]
        names = [x for value in values for x in (value if isinstance(value, list) else [value])]
        return joined([quoted(labels.get(str(x), x)) for x in names], _MOST_COLUMNS_NAMED)

    columns, groups = named(*_COLUMN_OPTIONS), named(*_GROUP_OPTIONS)
    by = groups and f" by {groups}"
    if isinstance(result, HypothesisTest):
        return _test_text(result, f"{columns or 'the counts'}{by}")
    if isinstance(result, Bootstrap):
        clusters = named("cluster") and f", resampling whole clusters of {named('cluster')}"
        return (
            f"The {STATISTIC_NAMES[result.estimand.statistic]} of {columns}{by} was estimated with "
            f"a {formats.level(options['confidence'])} bootstrap interval "
            f"({METHOD_NAMES[result.method]}; {len(result.replicates):,} resamples{clusters})."
        )
    if isinstance(result, RepeatedTests):
        test = METHODS[result.method].title
        return (
            f"One test ({test}) was repeated for {columns}{by}{_settings(options, result, labels)}."
        )
    words = {key: named(key) for key in ("target", "feature", "x", "y")}
    words["method"] = str(options.get("method", ""))
    words["model"] = _MODELS.get(options.get("model", ""), "model")
    usual = f"The analysis “{title}” was run" + " on {columns}" * bool(columns)
    done = _DONE.get(function, usual).format(columns=columns or "the rows", **words)
    return f"{capital(done)}{by}{_settings(options, result, labels)}."


def _settings(options: Mapping[str, Any], result: Any, labels: Mapping[str, str]) -> str:
    settings = []
    # The result knows, since a column that is marked as the weight needs no option.
    if isinstance(weights := getattr(result, "weights", None), str):
        settings.append(f"weights from {quoted(labels.get(weights, weights))}")
    if options.get("adjustment"):
        settings.append(f"{adjustment_name(options['adjustment'])} for multiple comparisons")
    if options.get("confidence"):
        settings.append(f"a confidence level of {formats.level(options['confidence'])}")
    where = f", in the rows where {options['where']}" if options.get("where") else ""
    return where + (f", with {joined(settings)}" if settings else "")


def _test_text(result: HypothesisTest, subject: str) -> str:
    method = METHODS[result.method]
    details = [
        "one-sided" * (result.alternative != "two_sided"),
        f"margin {formats.number(result.margin)}" if result.margin is not None else "",
        f"{result.resamples:,} resamples" if result.resamples else "",
        f"α = {1 - result.confidence:.4g}",
        f"n = {result.n_used:,}",
    ]
    text = f"{_test_name(result)} was used for {subject} ({'; '.join(filter(None, details))})."
    if result.effect_size is not None:
        text += f" Effect size is given as {_in_a_sentence(method.effect.label)}."
    if (pairs := shown_pairs(result)) is not None:
        kind, family = pairs["kind"].iloc[0], pairs["family"].iloc[0]
        how = f" by the {family} method" if kind in ("all_pairs", "control", "mean_ranks") else ""
        holm = "" if kind in ("all_pairs", "control") else ", with Holm-adjusted p-values"
        text += f" Pairs were then compared{how}{holm}."
    return text


def _test_name(result: HypothesisTest) -> str:
    """As the subject of a sentence: "Welch's t-test", "The paired t-test"."""
    title = full_title(result)
    if not title.split()[0].endswith("'s"):
        title = f"The {_in_a_sentence(title)}"
    return title + "," * ("," in title)


def _in_a_sentence(name: str) -> str:
    return name[0].lower() + name[1:] if name.split()[0] in _COMMON_WORDS else name
