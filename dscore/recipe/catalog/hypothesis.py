"""The analyses of the Hypothesis Tests page."""

from dscore.recipe.catalog.entry import Entry
from dscore.stats import hypothesis
from dscore.views.hypothesis.false_positives import card_guessing_view
from dscore.views.hypothesis.multiple_tests import drift_view, repeated_view
from dscore.views.hypothesis.power_analysis import plan_view
from dscore.views.hypothesis.single_test import hypothesis_view

ANALYSES: list[Entry] = [
    Entry(hypothesis.one_sample_t, hypothesis_view, "One-sample t-test"),
    Entry(hypothesis.two_sample_t, hypothesis_view, "Two-sample t-test"),
    Entry(hypothesis.paired_t, hypothesis_view, "Paired t-test"),
    Entry(hypothesis.anova, hypothesis_view, "One-way ANOVA"),
    Entry(hypothesis.two_way_anova, hypothesis_view, "Two-way ANOVA"),
    Entry(hypothesis.repeated_anova, hypothesis_view, "Repeated-measures ANOVA"),
    Entry(hypothesis.mixed_anova, hypothesis_view, "Mixed ANOVA"),
    Entry(hypothesis.mann_whitney, hypothesis_view, "Mann-Whitney (ranks)"),
    Entry(hypothesis.wilcoxon, hypothesis_view, "Wilcoxon (ranks)"),
    Entry(hypothesis.one_sample_wilcoxon, hypothesis_view, "One-sample Wilcoxon (ranks)"),
    Entry(hypothesis.kruskal_wallis, hypothesis_view, "Kruskal-Wallis (ranks)"),
    Entry(hypothesis.friedman, hypothesis_view, "Friedman (ranks)"),
    Entry(hypothesis.permutation_test, hypothesis_view, "Permutation test"),
    Entry(hypothesis.paired_permutation_test, hypothesis_view, "Paired permutation test"),
    Entry(hypothesis.binomial_test, hypothesis_view, "Binomial test"),
    Entry(hypothesis.two_proportions, hypothesis_view, "Two proportions"),
    Entry(hypothesis.mcnemar, hypothesis_view, "McNemar's test"),
    Entry(hypothesis.goodness_of_fit, hypothesis_view, "Chi-squared goodness of fit"),
    Entry(hypothesis.chi_squared, hypothesis_view, "Chi-squared independence"),
    Entry(hypothesis.fisher_exact, hypothesis_view, "Fisher's exact test"),
    Entry(hypothesis.typed_counts, hypothesis_view, "Test of typed-in counts"),
    Entry(hypothesis.correlation_test, hypothesis_view, "Correlation test"),
    Entry(hypothesis.ks_one_sample, hypothesis_view, "One-sample Kolmogorov-Smirnov"),
    Entry(hypothesis.ks_two_sample, hypothesis_view, "Kolmogorov-Smirnov"),
    Entry(hypothesis.drift, drift_view, "Drift between two files"),
    Entry(hypothesis.group_drift, drift_view, "Drift between two groups"),
    Entry(hypothesis.repeat_test, repeated_view, "Many tests"),
    Entry(hypothesis.card_guessing, card_guessing_view, "Card guessing"),
    Entry(hypothesis.plan_means, plan_view, "Plan for means"),
    Entry(hypothesis.plan_proportions, plan_view, "Plan for proportions"),
]
