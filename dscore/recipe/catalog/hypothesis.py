"""The analyses of the Hypothesis Tests page."""

from dscore.recipe.catalog.entry import Entry
from dscore.stats import testing
from dscore.views.testing.luck import card_guessing_view
from dscore.views.testing.many import drift_view, repeated_view
from dscore.views.testing.planning import plan_view
from dscore.views.testing.single import hypothesis_view

ANALYSES: list[Entry] = [
    Entry(testing.one_sample_t, hypothesis_view, "One-sample t-test"),
    Entry(testing.two_sample_t, hypothesis_view, "Two-sample t-test"),
    Entry(testing.paired_t, hypothesis_view, "Paired t-test"),
    Entry(testing.anova, hypothesis_view, "One-way ANOVA"),
    Entry(testing.two_way_anova, hypothesis_view, "Two-way ANOVA"),
    Entry(testing.repeated_anova, hypothesis_view, "Repeated-measures ANOVA"),
    Entry(testing.mixed_anova, hypothesis_view, "Mixed ANOVA"),
    Entry(testing.mann_whitney, hypothesis_view, "Mann-Whitney (ranks)"),
    Entry(testing.wilcoxon, hypothesis_view, "Wilcoxon (ranks)"),
    Entry(testing.one_sample_wilcoxon, hypothesis_view, "One-sample Wilcoxon (ranks)"),
    Entry(testing.kruskal_wallis, hypothesis_view, "Kruskal-Wallis (ranks)"),
    Entry(testing.friedman, hypothesis_view, "Friedman (ranks)"),
    Entry(testing.permutation_test, hypothesis_view, "Permutation test"),
    Entry(testing.paired_permutation_test, hypothesis_view, "Paired permutation test"),
    Entry(testing.binomial_test, hypothesis_view, "Binomial test"),
    Entry(testing.two_proportions, hypothesis_view, "Two proportions"),
    Entry(testing.mcnemar, hypothesis_view, "McNemar's test"),
    Entry(testing.goodness_of_fit, hypothesis_view, "Chi-squared goodness of fit"),
    Entry(testing.chi_squared, hypothesis_view, "Chi-squared independence"),
    Entry(testing.fisher_exact, hypothesis_view, "Fisher's exact test"),
    Entry(testing.typed_counts, hypothesis_view, "Test of typed-in counts"),
    Entry(testing.correlation_test, hypothesis_view, "Correlation test"),
    Entry(testing.ks_one_sample, hypothesis_view, "One-sample Kolmogorov-Smirnov"),
    Entry(testing.ks_two_sample, hypothesis_view, "Kolmogorov-Smirnov"),
    Entry(testing.drift, drift_view, "Drift between two files"),
    Entry(testing.group_drift, drift_view, "Drift between two groups"),
    Entry(testing.repeat_test, repeated_view, "Many tests"),
    Entry(testing.card_guessing, card_guessing_view, "Card guessing"),
    Entry(testing.plan_means, plan_view, "Plan for means"),
    Entry(testing.plan_proportions, plan_view, "Plan for proportions"),
]
