"""False positives at 5% of the tests that hypothesis_grid.py does not cover.

`python -m benchmarks.hypothesis_errors [runs]` prints the rates, and in brackets the rate of false
positives that come with no caution. Where the page chooses between forms of a test, so does this.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

import dscore
from dscore.stats.hypothesis import recommendation

# `wide` marks the rows with three times the spread.
SHAPES = {
    "normal": lambda random, wide: random.normal(10, 1, len(wide)),
    "tied": lambda random, wide: np.clip(random.normal(10, 1, len(wide)).round(), 8, 12),
    "unequal variance": lambda random, wide: random.normal(10, np.where(wide, 3, 1)),
    "skewed": lambda random, wide: random.lognormal(size=len(wide)),
}
ALL = list(SHAPES)
SAME_SPREAD = ["normal", "tied", "skewed"]  # to these tests, another spread is a real difference
ONLY_COUNTS = ["tied"]
ONE_WAY = {"value": "y", "by": "g"}
VISITS = ["y", "second", "third"]


def draw(shape, sizes, random):
    """A row per subject. The wide rows are the smallest group, or half of a lone group's `y`."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    if len(sizes) > 1:
        wide = [group == 0] * 3
    else:
        wide = [np.arange(sizes[0]) % 2 == 0, group < 0, group < 0]
    visits = {name: SHAPES[shape](random, rows) for name, rows in zip(VISITS, wide, strict=True)}
    return pd.DataFrame({"g": group, **visits})


def two_way(data, shape):
    data = data.assign(g=data.g // 2, h=data.g % 2)
    return dscore.two_way_anova(data, **ONE_WAY, second_by="h")


def mixed(data, shape):
    layout = {"columns": VISITS, "between": "g"}
    return dscore.mixed_anova(
        data, **layout, equal_var=recommendation.suits_classic_mixed_anova(data, **layout)
    )


def independence(data, shape):
    data = data.assign(yes=data.y > 10)
    small = recommendation.counts_are_small(data, "g", "yes", None, None, None)
    return (dscore.fisher_exact if small else dscore.chi_squared)(data, rows="g", columns="yes")


def binomial(data, shape):
    return dscore.binomial_test(data, value="y", positive=10, probability=0.382925)


def fit(data, shape):
    shares = {"9": 0.3085375, "10": 0.382925, "11": 0.3085375}
    return dscore.goodness_of_fit(data.clip(9, 11), value="y", probabilities=shares)


def call(function, **options):
    return lambda data, shape: function(data, **options)


TESTS = [
    ("Two-way ANOVA", two_way, [6, 12, 12, 18], ALL),
    ("Two-way ANOVA", two_way, [3, 3, 3, 3, 4, 4, 4, 4], ["normal", "unequal variance"]),
    ("Repeated-measures ANOVA", call(dscore.repeated_anova, columns=VISITS), [12], ALL),
    ("Mixed ANOVA", mixed, [6, 14], ALL),
    ("Mixed ANOVA", mixed, [7, 8], ["unequal variance"]),
    ("Kolmogorov-Smirnov", call(dscore.ks_two_sample, **ONE_WAY), [20, 30], SAME_SPREAD),
    ("Chi-squared, two proportions", independence, [30, 60], ONLY_COUNTS),
    ("Goodness of fit", fit, [40], ONLY_COUNTS),
    ("Binomial", binomial, [40], ONLY_COUNTS),
    ("McNemar", call(dscore.mcnemar, columns=VISITS[:2], positive=10), [40], ONLY_COUNTS),
    ("Permutation", call(dscore.permutation_test, **ONE_WAY, resamples=199), [8, 32], ALL),
    ("Mann-Whitney", call(dscore.mann_whitney, **ONE_WAY), [8, 32], SAME_SPREAD),
]


def rates(test, sizes, shape, runs):
    """False positives, and those with no caution. Of several effects, the worst is given."""
    random, passes, silent = np.random.default_rng(5), [], []
    for _ in range(runs):
        result = test(draw(shape, sizes, random), shape)
        p_values = [result.p_value] if result.terms is None else result.terms["p_value"]
        passes.append(np.asarray(p_values) < 0.05)
        silent.append(passes[-1] & (not result.cautions))
    return f"{np.mean(passes, axis=0).max():.1%} ({np.mean(silent, axis=0).max():.1%})"


def row(place, runs):
    name, test, sizes, shapes = TESTS[place]
    cells = [rates(test, sizes, shape, runs) if shape in shapes else "" for shape in SHAPES]
    return f"| {name} | {', '.join(map(str, sizes))} | {' | '.join(cells)} |"


def main(runs):
    print(f"| Test | Sizes | {' | '.join(SHAPES)} |\n{'|---' * (len(SHAPES) + 2)}|")
    with ProcessPoolExecutor() as workers:
        for line in workers.map(row, range(len(TESTS)), [runs] * len(TESTS)):
            print(line, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
