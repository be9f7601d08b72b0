"""How often each test finds something where there is nothing, at a significance level of 5%.

Every group has the same mean. `python -m benchmarks.testing_errors [runs]` prints the rates, and
in brackets the rate of false positives that come with no caution.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

import dscore
from dscore.stats.testing.advice import counts_are_small, has_wild_values, spreads_are_unknown

LOG_NORMAL_MEAN = np.exp(0.5)
# Each draws values around 10. `wide` marks the rows of the smallest group.
SHAPES = {
    "normal": lambda random, wide: random.normal(10, 1, len(wide)),
    "tied": lambda random, wide: np.clip(random.normal(10, 1, len(wide)).round(), 8, 12),
    "unequal variance": lambda random, wide: random.normal(10, np.where(wide, 3, 1)),
    "skewed": lambda random, wide: random.lognormal(size=len(wide)),
}
ONE_WAY = {"value": "y", "by": "g"}
VISITS = ["y", "second", "third"]


def draw(shape, sizes, random):
    """A row per subject, with three visits."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    y, second, third = (SHAPES[shape](random, group == 0) for _ in VISITS)
    return pd.DataFrame({"g": group, "y": y, "second": second, "third": third})


def one_sample(data, shape):
    return dscore.one_sample_t(
        data, value="y", null_value=LOG_NORMAL_MEAN if shape == "skewed" else 10
    )


def one_way(data, shape):
    return dscore.anova(data, **ONE_WAY, equal_var=spreads_are_unknown(data, "y", "g", None, None))


def two_way(data, shape):
    data = data.assign(g=data.g // 2, h=data.g % 2)
    classic = spreads_are_unknown(data, "y", "g", None, "h")
    return dscore.two_way_anova(data, **ONE_WAY, second_by="h", equal_var=classic)


def repeated(data, shape):
    if shape == "unequal variance":
        data = data.assign(third=4 * data.third - 30)
    return dscore.repeated_anova(data, columns=VISITS)


def correlation(data, shape):
    wild = has_wild_values(data, "y") or has_wild_values(data, "second")
    return dscore.correlation_test(
        data, x="second", y="y", method="spearman" if wild else "pearson"
    )


def shares(data, shape):
    data = data.assign(yes=data.y > (2 if shape == "skewed" else 10))
    if counts_are_small(data, "g", "yes", None, None, None):
        return dscore.fisher_exact(data, rows="g", columns="yes")
    return dscore.chi_squared(data, rows="g", columns="yes")


def call(function, **options):
    return lambda data, shape: function(data, **options)


# The test, the group sizes, and whether a difference in spread alone makes its null false.
TESTS = {
    "One-sample t": (one_sample, [10], False),
    "One-sample t, larger": (one_sample, [60], False),
    "Welch's t": (call(dscore.two_sample_t, **ONE_WAY), [8, 32], False),
    "Paired t": (call(dscore.paired_t, columns=VISITS[:2]), [10], False),
    "One-way ANOVA": (one_way, [8, 16, 32], False),
    "Two-way ANOVA, interaction": (two_way, [6, 12, 12, 18], False),
    "Repeated-measures ANOVA": (repeated, [12], False),
    "Mixed ANOVA, interaction": (
        call(dscore.mixed_anova, columns=VISITS, between="g"),
        [6, 14],
        False,
    ),
    "Two proportions": (shares, [30, 60], False),
    "Correlation": (correlation, [20], False),
    "Permutation": (call(dscore.permutation_test, **ONE_WAY, resamples=199), [8, 32], False),
    "Mann-Whitney": (call(dscore.mann_whitney, **ONE_WAY), [8, 32], True),
    "Wilcoxon": (call(dscore.wilcoxon, columns=VISITS[:2]), [15], False),
    "Kolmogorov-Smirnov": (call(dscore.ks_two_sample, **ONE_WAY), [20, 30], True),
}


def rates(name, shape, runs):
    """The share of false positives, and of those with no caution."""
    test, sizes, _ = TESTS[name]
    random, found = np.random.default_rng(5), []
    while len(found) < runs:
        try:
            result = test(draw(shape, sizes, random), shape)
        except dscore.InputError:
            continue
        found.append((result.significant, result.significant and not result.cautions))
    return np.mean(found, axis=0)


def row(name, runs):
    _, sizes, senses_spread = TESTS[name]
    cells = [
        "not a null"
        if senses_spread and shape == "unequal variance"
        else "{:.1%} ({:.1%})".format(*rates(name, shape, runs))
        for shape in SHAPES
    ]
    return f"| {name} | {', '.join(map(str, sizes))} | {' | '.join(cells)} |"


def main(runs):
    print(f"| Test | Sizes | {' | '.join(SHAPES)} |\n{'|---' * (len(SHAPES) + 2)}|")
    with ProcessPoolExecutor() as workers:
        for line in workers.map(row, TESTS, [runs] * len(TESTS)):
            print(line, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
