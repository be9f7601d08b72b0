"""Hypothesis tests and planning."""

from dscore.stats.hypothesis.anovas import anova, two_way_anova
from dscore.stats.hypothesis.contingency import chi_squared, fisher_exact, goodness_of_fit
from dscore.stats.hypothesis.correlations import correlation_test
from dscore.stats.hypothesis.drift_detection import Drift, drift, group_drift
from dscore.stats.hypothesis.false_positives import CardGuessing, card_guessing
from dscore.stats.hypothesis.kolmogorov_smirnov import ks_one_sample, ks_two_sample
from dscore.stats.hypothesis.multiple_tests import RepeatedTests, repeat_test
from dscore.stats.hypothesis.permutation_tests import paired_permutation_test, permutation_test
from dscore.stats.hypothesis.power_analysis import Plan, plan_means, plan_proportions
from dscore.stats.hypothesis.proportions import binomial_test, mcnemar, two_proportions
from dscore.stats.hypothesis.rank_tests import (
    friedman,
    kruskal_wallis,
    mann_whitney,
    one_sample_wilcoxon,
    wilcoxon,
)
from dscore.stats.hypothesis.repeated_measures import mixed_anova, repeated_anova
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.stats.hypothesis.t_tests import one_sample_t, paired_t, two_sample_t
from dscore.stats.hypothesis.typed_tables import typed_counts

__all__ = [
    "CardGuessing",
    "Drift",
    "HypothesisTest",
    "Plan",
    "RepeatedTests",
    "anova",
    "binomial_test",
    "card_guessing",
    "chi_squared",
    "correlation_test",
    "drift",
    "fisher_exact",
    "friedman",
    "goodness_of_fit",
    "group_drift",
    "kruskal_wallis",
    "ks_one_sample",
    "ks_two_sample",
    "mann_whitney",
    "mcnemar",
    "mixed_anova",
    "one_sample_t",
    "one_sample_wilcoxon",
    "paired_permutation_test",
    "paired_t",
    "permutation_test",
    "plan_means",
    "plan_proportions",
    "repeat_test",
    "repeated_anova",
    "two_proportions",
    "two_sample_t",
    "two_way_anova",
    "typed_counts",
    "wilcoxon",
]
