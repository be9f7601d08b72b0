"""What each test is called, what it compares, and what its numbers are called."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Quantity:
    """A number's names: as a heading, in APA style, and in the words that lead up to it."""

    label: str
    symbol: str
    lead_in: str = ""
    # APA style drops the zero before the point of a number that is bounded by 1.
    scale: Literal["plain", "bounded", "count", "units"] = "plain"


@dataclass(frozen=True)
class Method:
    title: str
    compares: Literal["means", "ranks", "shares", "counts", "correlation", "distributions"]
    statistic: Quantity
    estimate: Quantity | None
    effect: Quantity


_T, _F, _H, _Z, _CHI_SQUARED, _LOG_P = (
    Quantity(f"Test statistic, {symbol}", symbol) for symbol in ("t", "F", "H", "z", "χ²", "-log P")
)
_U, _V = (Quantity(f"Test statistic, {symbol}", symbol, scale="count") for symbol in "UV")
_K = Quantity("Count, k", "k", scale="count")
_M = Quantity("Test statistic, M", "M", scale="units")

_MEAN, _SHARE = Quantity("Mean", "mean"), Quantity("Share", "share")
_MEANS = Quantity("Difference in means", "difference in means", "a difference of ")
_SHARES = Quantity("Difference in shares", "difference in shares", "a difference of ")
_CHANGE = Quantity("Mean difference", "mean difference", "a mean difference of ")
_SHIFT = Quantity("Typical difference", "typical difference", "a typical difference of ")
_PSEUDO_MEDIAN = Quantity("Pseudo-median", "pseudo-median", "a pseudo-median of ")
_SLOPE = Quantity("Slope", "slope", "a slope of ")
_TAU = Quantity("Kendall's τ", "τ", "Kendall's τ = ", "bounded")
_LARGEST_T = Quantity("Largest t of any pair", "max t")
_ODDS_RATIO = Quantity("Odds ratio", "odds ratio", "an odds ratio of ")

_COHEN_D, _COHEN_DZ, _COHEN_H, _COHEN_W = (
    Quantity(f"Cohen's {symbol}", symbol, f"Cohen's {symbol} = ")
    for symbol in ("d", "dz", "h", "w")
)
_COHEN_G = Quantity("Cohen's g", "g", scale="bounded")
_ETA_SQUARED = Quantity("η²", "η²", "η² = ", "bounded")
_PARTIAL_ETA = Quantity("Partial η²", "ηp²", "partial η² = ", "bounded")
_EPSILON = Quantity("ε²", "ε²", "ε² = ", "bounded")
_RANK_R = Quantity("Rank-biserial r", "r_rb", "rank-biserial r = ", "bounded")
_KENDALL_W = Quantity("Kendall's W", "W", "Kendall's W = ", "bounded")
_CRAMER_V = Quantity("Cramér's V", "V", "Cramér's V = ", "bounded")
_R = Quantity("Pearson's r", "r", "Pearson's r = ", "bounded")
_RHO = Quantity("Spearman's ρ", "ρ", "Spearman's ρ = ", "bounded")
_KS_D = Quantity("Largest gap, D", "D", "D = ", "bounded")

TRENDS = ("trend", "jonckheere_terpstra", "cochran_armitage")

METHODS = {
    "several_means": Method("Recommended test of several means", "means", _F, None, _ETA_SQUARED),
    "brunner_munzel": Method("Brunner-Munzel test", "ranks", _T, None, _RANK_R),
    "brunner_munzel_pairs": Method(
        "Brunner-Munzel test of each pair", "ranks", _LARGEST_T, None, _RANK_R
    ),
    "equivalence": Method("Equivalence test (TOST)", "means", _T, _MEANS, _COHEN_D),
    "one_sample_equivalence": Method("Equivalence test (TOST)", "means", _T, _MEAN, _COHEN_D),
    "trend": Method("Test for a linear trend", "means", _T, _SLOPE, _COHEN_D),
    "jonckheere_terpstra": Method("Jonckheere-Terpstra test", "ranks", _Z, None, _TAU),
    "cochran_armitage": Method("Cochran-Armitage test", "shares", _Z, _SLOPE, _COHEN_D),
    "one_sample_t": Method("One-sample t-test", "means", _T, _MEAN, _COHEN_D),
    "welch_t": Method("Welch's t-test", "means", _T, _MEANS, _COHEN_D),
    "student_t": Method("Student's t-test", "means", _T, _MEANS, _COHEN_D),
    "paired_t": Method("Paired t-test", "means", _T, _CHANGE, _COHEN_DZ),
    "welch_anova": Method("Welch's ANOVA", "means", _F, None, _ETA_SQUARED),
    "brown_forsythe_anova": Method("Brown-Forsythe ANOVA", "means", _F, None, _ETA_SQUARED),
    "classic_anova": Method("Classic ANOVA", "means", _F, None, _ETA_SQUARED),
    "two_way_anova": Method("Two-way ANOVA", "means", _F, None, _PARTIAL_ETA),
    "welch_two_way_anova": Method(
        "Two-way ANOVA for unequal spreads", "means", _F, None, _PARTIAL_ETA
    ),
    "repeated_anova": Method("Repeated-measures ANOVA", "means", _F, None, _PARTIAL_ETA),
    "mixed_anova": Method("Mixed ANOVA", "means", _F, None, _PARTIAL_ETA),
    "welch_mixed_anova": Method("Mixed ANOVA for unequal spreads", "means", _F, None, _PARTIAL_ETA),
    "mann_whitney": Method("Mann-Whitney test", "ranks", _U, _SHIFT, _RANK_R),
    "wilcoxon": Method("Wilcoxon signed-rank test", "ranks", _V, _SHIFT, _RANK_R),
    "one_sample_wilcoxon": Method(
        "Wilcoxon signed-rank test", "ranks", _V, _PSEUDO_MEDIAN, _RANK_R
    ),
    "kruskal_wallis": Method("Kruskal-Wallis test", "ranks", _H, None, _EPSILON),
    "friedman": Method("Friedman test", "ranks", _CHI_SQUARED, None, _KENDALL_W),
    "permutation": Method("Permutation test", "means", _T, _MEANS, _COHEN_D),
    "permutation_anova": Method("Permutation test", "means", _F, None, _ETA_SQUARED),
    "paired_permutation": Method("Paired permutation test", "means", _M, _CHANGE, _COHEN_DZ),
    "binomial": Method("Exact binomial test", "shares", _K, _SHARE, _COHEN_H),
    "two_proportions": Method("Two-proportion z-test", "shares", _Z, _SHARES, _COHEN_H),
    "mcnemar": Method("Exact McNemar test", "shares", _K, _SHARES, _COHEN_G),
    "goodness_of_fit": Method(
        "Chi-squared goodness of fit", "counts", _CHI_SQUARED, None, _COHEN_W
    ),
    "chi_squared": Method(
        "Chi-squared test of independence", "counts", _CHI_SQUARED, None, _CRAMER_V
    ),
    "yates": Method(
        "Chi-squared test with Yates's correction", "counts", _CHI_SQUARED, None, _CRAMER_V
    ),
    "fisher": Method("Fisher's exact test", "counts", _K, _ODDS_RATIO, _CRAMER_V),
    "fisher_larger": Method("Fisher's exact test", "counts", _LOG_P, None, _CRAMER_V),
    "pearson": Method("Pearson correlation", "correlation", _R, None, _R),
    "spearman": Method("Spearman correlation", "correlation", _RHO, None, _RHO),
    "ks_two_sample": Method(
        "Two-sample Kolmogorov-Smirnov test", "distributions", _KS_D, None, _KS_D
    ),
    "ks_one_sample": Method(
        "One-sample Kolmogorov-Smirnov test", "distributions", _KS_D, None, _KS_D
    ),
}
