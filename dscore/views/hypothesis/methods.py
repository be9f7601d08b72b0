"""What each test is called, what its numbers are called, and how it works."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    title: str
    symbol: str  # of the statistic
    estimate: str
    effect: str
    about: str

    @property
    def statistic(self) -> str:
        return f"{'Count' if self.symbol == 'k' else 'Test statistic'}, {self.symbol}"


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
_GAP = " D is the largest vertical gap, and responds to any difference in level, spread or shape."
_MEANS, _MEDIAN, _RANK_R = "Difference in means", "Typical difference", "Rank-biserial r"

METHODS = {
    "one_sample_t": Method(
        "One-sample t-test",
        "t",
        "Mean",
        "Cohen's d",
        "Measures the distance from the mean to the stated value in standard errors." + _D,
    ),
    "welch_t": Method(
        "Welch's t-test",
        "t",
        _MEANS,
        "Cohen's d",
        "Divides the difference in means by its standard error, letting each group have "
        "its own spread." + _D,
    ),
    "student_t": Method(
        "Student's t-test",
        "t",
        _MEANS,
        "Cohen's d",
        "Divides the difference in means by its standard error, taking both groups to "
        "have the same spread." + _D,
    ),
    "paired_t": Method(
        "Paired t-test",
        "t",
        "Mean difference",
        "Cohen's dz",
        "Takes each subject's own difference and tests whether their mean is zero. "
        "Cohen's dz is that mean in SDs of the differences.",
    ),
    "welch_anova": Method(
        "Welch's ANOVA",
        "F",
        "",
        "η²",
        "Compares how far apart the means are with how uncertain each is, letting each group have "
        "its own spread." + _ETA,
    ),
    "brown_forsythe_anova": Method(
        "Brown-Forsythe ANOVA",
        "F",
        "",
        "η²",
        "Compares the variance between the groups with what their own spreads would give by "
        "chance. Unlike Welch's, it stays fair with many small groups." + _ETA,
    ),
    "classic_anova": Method(
        "Classic ANOVA",
        "F",
        "",
        "η²",
        "Compares the variance between the groups with that within them, taking every group to "
        "have the same spread." + _ETA,
    ),
    "two_way_anova": Method("Two-way ANOVA", "F", "", "Partial η²", _TYPE_TWO),
    "welch_two_way_anova": Method(
        "Two-way ANOVA for unequal spreads",
        "F",
        "",
        "Partial η²",
        _TYPE_TWO + " Each combination keeps its own spread; the classic test is shown beside it.",
    ),
    "repeated_anova": Method(
        "Repeated-measures ANOVA",
        "F",
        "",
        "Partial η²",
        "Compares the conditions within each subject, so that differences between "
        "subjects drop out." + _SPHERICITY,
    ),
    "mixed_anova": Method(
        "Mixed ANOVA",
        "F",
        "",
        "Partial η²",
        _MIXED + _SPHERICITY,
    ),
    "welch_mixed_anova": Method(
        "Mixed ANOVA for unequal spreads",
        "F",
        "",
        "Partial η²",
        _MIXED + " Each group keeps its own spread, as in Welch's test." + _SPHERICITY,
    ),
    "mann_whitney": Method(
        "Mann-Whitney test",
        "U",
        _MEDIAN,
        _RANK_R,
        "Counts the pairs, one value from each group, in which the first is larger. The typical "
        "difference is the median over all such pairs (Hodges-Lehmann)." + _RANKS,
    ),
    "wilcoxon": Method(
        "Wilcoxon signed-rank test",
        "V",
        _MEDIAN,
        _RANK_R,
        "Ranks the subjects' differences by size and adds up the ranks of the positive ones. "
        "Subjects with no difference are not ranked." + _RANKS,
    ),
    "one_sample_wilcoxon": Method(
        "Wilcoxon signed-rank test",
        "V",
        "Pseudo-median",
        _RANK_R,
        "Ranks the distances from the stated value and adds up the ranks of those above it. Values "
        "equal to it are not ranked." + _RANKS,
    ),
    "kruskal_wallis": Method(
        "Kruskal-Wallis test",
        "H",
        "",
        "ε²",
        "Ranks all the values together and compares the groups' mean ranks. It is not a test of "
        "means. ε² is the share of the ranks' variance that the groups account for.",
    ),
    "friedman": Method(
        "Friedman test",
        "χ²",
        "",
        "Kendall's W",
        "Ranks each subject's own values and compares the conditions' mean ranks. It is not a test "
        "of means. Kendall's W is 1 when all subjects agree on the order.",
    ),
    "permutation": Method(
        "Permutation test",
        "t",
        _MEANS,
        "Cohen's d",
        "Shuffles the group labels and recomputes Welch's t each time, which stays fair when sizes "
        "and spreads differ." + _SHUFFLED + _D,
    ),
    "permutation_anova": Method(
        "Permutation test",
        "F",
        "",
        "η²",
        "Shuffles the group labels and recomputes Welch's F each time." + _ETA,
    ),
    "paired_permutation": Method(
        "Paired permutation test",
        "M",
        "Mean difference",
        "Cohen's dz",
        "Swaps the two conditions at random within subjects and recomputes the mean difference, M, "
        "each time." + _SHUFFLED,
    ),
    "binomial": Method(
        "Exact binomial test",
        "k",
        "Share",
        "Cohen's h",
        "Adds up the chances of every count, k, that is no likelier than this one at the stated "
        "share. The interval is Clopper and Pearson's.",
    ),
    "two_proportions": Method(
        "Two-proportion z-test",
        "z",
        "Difference in shares",
        "Cohen's h",
        "Divides the difference in shares by its standard error; z² is the table's "
        "chi-squared. The difference has Newcombe's interval. The ratios have intervals on the log "
        "scale, with a half added to every count if one is 0.",
    ),
    "mcnemar": Method(
        "Exact McNemar test",
        "k",
        "Difference in shares",
        "Cohen's g",
        "Looks only at the subjects whose answer changed, and tests whether they changed each way "
        "equally often. k of them said yes the first time only.",
    ),
    "goodness_of_fit": Method(
        "Chi-squared goodness of fit",
        "χ²",
        "",
        "Cohen's w",
        "Compares each count with what the stated shares predict. A residual beyond ±2 marks a "
        "level that stands out. By convention a Cohen's w of 0.1 is small and 0.5 large.",
    ),
    "chi_squared": Method("Chi-squared test of independence", "χ²", "", "Cramér's V", _PEARSON),
    "yates": Method("Chi-squared test with Yates's correction", "χ²", "", "Cramér's V", _PEARSON),
    "fisher": Method(
        "Fisher's exact test",
        "k",
        "Odds ratio",
        "Cramér's V",
        _FISHER + " k is the top left count.",
    ),
    "fisher_larger": Method(
        "Fisher's exact test",
        "-log P",
        "",
        "Cramér's V",
        _FISHER + " P is the chance of one table, so rarer tables lie to the right.",
    ),
    "pearson": Method(
        "Pearson correlation",
        "r",
        "",
        "Pearson's r",
        "r measures how closely the points follow a straight line, from -1 to 1. It does not show "
        "that one column causes the other.",
    ),
    "spearman": Method(
        "Spearman correlation",
        "ρ",
        "",
        "Spearman's ρ",
        "ρ is the correlation of the ranks, from -1 to 1, so any steady rise or fall counts and "
        "outliers do little harm. It does not show that one column causes the other.",
    ),
    "ks_two_sample": Method(
        "Two-sample Kolmogorov-Smirnov test",
        "D",
        "",
        "Largest gap, D",
        "Compares the two groups' cumulative distributions." + _GAP,
    ),
    "ks_one_sample": Method(
        "One-sample Kolmogorov-Smirnov test",
        "D",
        "",
        "Largest gap, D",
        "Compares the values' cumulative distribution with the stated one, whose parameters must "
        "not have been taken from these values." + _GAP,
    ),
}
