"""How each test works, in plain words."""

P_VALUES = (
    "The p-value is the chance of a result at least this extreme if there were nothing to find: "
    "the shaded part of the null distribution. A large p-value does not show that there is no "
    "effect. The interval shows which sizes of effect still fit the data."
)

_D = " Cohen's d is the difference in SDs: by convention 0.2 is small and 0.8 large."
_ETA = " η² is the share of the variance that the groups account for."
_RANKS = (
    " It is not a test of means. The rank-biserial r runs from -1 to 1, and is 0 when neither side "
    "tends to be larger."
)
_SHUFFLED = " The interval is the classical one."
_TYPE_TWO = (
    "Tests each factor after allowing for the other (Type II), then whether the effect of one "
    "depends on the other. Where it does, read the follow-ups and not the overall effects."
)
_MIXED = (
    "Tests the groups on each subject's overall level, the conditions within subjects, and "
    "whether the groups change differently (Type II)."
)
_SPHERICITY = (
    " The Greenhouse-Geisser correction shrinks the degrees of freedom by ε, because some pairs of "
    "conditions are more alike than others. Only subjects with every condition are used."
)
_PEARSON = (
    "Compares each count with what it would be if rows and columns were unrelated. A residual "
    "beyond ±2 marks a cell that stands out. Cramér's V runs from 0 (unrelated) to 1."
)
_FISHER = (
    "Among all tables with the same totals, adds up the chances of those no likelier than this "
    "one. It holds however small the counts are."
)
_SPREAD = (
    " Unless the textbook test is chosen, the p-value and interval allow for a spread that "
    "changes from one end to the other, and for long tails."
)
_GAP = " D is the largest vertical gap, and responds to any difference in level, spread or shape."

_TOST = (
    "A large p-value never shows that there is no difference. This turns the question round: it "
    "tests that the difference is above the lower margin, and that it is below the upper one. Both "
    "pass just when the 90% interval (at the usual 5%) lies within the margins."
)

CALIBRATED = (
    "These values are too skewed, too tied or too few for the usual tables. So the statistic was "
    "judged against data simulated in the same shape, with no difference. The p-value and the "
    "interval both come from that, and are never bolder than the tables would make them."
)

EXPLANATIONS = {
    "several_means": "Welch's ANOVA, or where the values' shape would mislead it, Brown and "
    "Forsythe's judged against simulated data." + _ETA,
    "brunner_munzel": "Estimates how often a value from the first group exceeds one from the "
    "second, and tests whether that is half the time. Each group keeps its own spread." + _RANKS,
    "brunner_munzel_pairs": "Runs the Brunner-Munzel test on each pair of groups, adjusting for "
    "their number. The groups differ if any pair does, so the p-value and the effect are those of "
    "the clearest pair." + _RANKS,
    "equivalence": _TOST,
    "one_sample_equivalence": _TOST,
    "trend": "Fits a straight line to the groups' means, letting each group have its own spread. "
    "The slope is per step from one group to the next, or per unit of the groups' scores.",
    "jonckheere_terpstra": "Counts the pairs of rows in which the later group has the larger "
    "value. Kendall's τ runs from -1 (always smaller) to 1. It is not a test of means.",
    "cochran_armitage": "Fits a straight line to the groups' shares. The slope is per step from "
    "one group to the next, or per unit of the groups' scores.",
    "one_sample_t": "Measures the distance from the mean to the stated value in standard "
    f"errors.{_D}",
    "welch_t": "Divides the difference in means by its standard error, letting each group have "
    f"its own spread.{_D}",
    "student_t": "Divides the difference in means by its standard error, taking both groups to "
    f"have the same spread.{_D}",
    "paired_t": "Takes each subject's own difference and tests whether their mean is zero. "
    "Cohen's dz is that mean in SDs of the differences.",
    "welch_anova": "Compares how far apart the means are with how uncertain each is, letting "
    f"each group have its own spread.{_ETA}",
    "brown_forsythe_anova": "Compares the variance between the groups with what their own "
    f"spreads would give by chance. Unlike Welch's, it stays fair with many small groups.{_ETA}",
    "classic_anova": "Compares the variance between the groups with that within them, taking "
    f"every group to have the same spread.{_ETA}",
    "two_way_anova": _TYPE_TWO,
    "welch_two_way_anova": f"{_TYPE_TWO} Each combination keeps its own spread; the classic test "
    "is shown beside it.",
    "repeated_anova": "Compares the conditions within each subject, so that differences between "
    f"subjects drop out.{_SPHERICITY}",
    "mixed_anova": f"{_MIXED}{_SPHERICITY}",
    "welch_mixed_anova": f"{_MIXED} Each group keeps its own spread, as in Welch's "
    f"test.{_SPHERICITY}",
    "mann_whitney": "Counts the pairs, one value from each group, in which the first is larger. "
    f"The typical difference is the median over all such pairs (Hodges-Lehmann).{_RANKS}",
    "wilcoxon": "Ranks the subjects' differences by size and adds up the ranks of the positive "
    f"ones. Subjects with no difference are not ranked.{_RANKS}",
    "one_sample_wilcoxon": "Ranks the distances from the stated value and adds up the ranks of "
    f"those above it. Values equal to it are not ranked.{_RANKS}",
    "kruskal_wallis": "Ranks all the values together and compares the groups' mean ranks. It is "
    "not a test of means. ε² is the share of the ranks' variance that the groups account for.",
    "friedman": "Ranks each subject's own values and compares the conditions' mean ranks. It is "
    "not a test of means. Kendall's W is 1 when all subjects agree on the order.",
    "permutation": "Shuffles the group labels and recomputes Welch's t each time, which stays "
    f"fair when sizes and spreads differ.{_SHUFFLED}{_D}",
    "permutation_anova": f"Shuffles the group labels and recomputes Welch's F each time.{_ETA}",
    "paired_permutation": "Swaps the two conditions at random within subjects and recomputes the "
    f"mean difference, M, each time.{_SHUFFLED}",
    "binomial": "Adds up the chances of every count, k, that is no likelier than this one at the "
    "stated share. The interval is Clopper and Pearson's.",
    "two_proportions": "Divides the difference in shares by its standard error; z² is the "
    "table's chi-squared. The difference has Newcombe's interval. The ratios have intervals on "
    "the log scale, with a half added to every count if one is 0.",
    "mcnemar": "Looks only at the subjects whose answer changed, and tests whether they changed "
    "each way equally often. k of them said yes the first time only.",
    "goodness_of_fit": "Compares each count with what the stated shares predict. A residual "
    "beyond ±2 marks a level that stands out. By convention a Cohen's w of 0.1 is small and 0.5 "
    "large.",
    "chi_squared": _PEARSON,
    "yates": _PEARSON,
    "fisher": f"{_FISHER} k is the top left count.",
    "fisher_larger": f"{_FISHER} P is the chance of one table, so rarer tables lie to the right.",
    "pearson": "r measures how closely the points follow a straight line, from -1 to 1. It does "
    "not show that one column causes the other." + _SPREAD,
    "spearman": "ρ is the correlation of the ranks, from -1 to 1, so any steady rise or fall "
    "counts and outliers do little harm. It does not show that one column causes the other."
    + _SPREAD,
    "ks_two_sample": f"Compares the two groups' cumulative distributions.{_GAP}",
    "ks_one_sample": "Compares the values' cumulative distribution with the stated one, whose "
    f"parameters must not have been taken from these values.{_GAP}",
}
