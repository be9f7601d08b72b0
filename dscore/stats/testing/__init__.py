"""Hypothesis tests and planning."""

from dscore.stats.testing.anovas import anova, two_way_anova
from dscore.stats.testing.contingency import chi_squared, fisher_exact, goodness_of_fit
from dscore.stats.testing.correlations import correlation_test
from dscore.stats.testing.drifting import Drift, drift, group_drift
from dscore.stats.testing.kolmogorov import ks_one_sample, ks_two_sample
from dscore.stats.testing.luck import CardGuessing, card_guessing
from dscore.stats.testing.many import RepeatedTests, repeat_test
from dscore.stats.testing.permutations import paired_permutation_test, permutation_test
from dscore.stats.testing.planning import Plan, plan_means, plan_proportions
from dscore.stats.testing.proportions import binomial_test, mcnemar, two_proportions
from dscore.stats.testing.ranks import (
    friedman,
    kruskal_wallis,
    mann_whitney,
    one_sample_wilcoxon,
    wilcoxon,
)
from dscore.stats.testing.repeated import mixed_anova, repeated_anova
from dscore.stats.testing.result import HypothesisTest
from dscore.stats.testing.t_tests import one_sample_t, paired_t, two_sample_t
from dscore.stats.testing.typed import typed_counts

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
