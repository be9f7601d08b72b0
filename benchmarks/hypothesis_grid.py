"""Error rates of the recommended tests, beside those of the textbook ones.

`python -m benchmarks.hypothesis_grid [runs] [word]` prints three tables: false positives at 5%,
coverage of 95% intervals, and power on normal data. `word` keeps the cells whose name has it.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import scipy

import dscore

POINTS = np.arange(1.0, 6)
CEILING, POLARISED, CENTRED = (
    [0.02, 0.03, 0.05, 0.15, 0.75],
    [0.4, 0.08, 0.04, 0.08, 0.4],
    [0.03, 0.17, 0.6, 0.17, 0.03],
)


def series(random, n, rho):
    """AR(1) values, which at a `rho` of 1 are a random walk."""
    return scipy.signal.lfilter([1], [1, -rho], random.normal(size=n + 50))[50:]


# How to draw each shape, and its mean.
SHAPES = {
    "normal": (lambda random, n: random.normal(size=n), 0),
    "exponential": (lambda random, n: random.exponential(size=n), 1),
    "log-normal": (lambda random, n: random.lognormal(size=n), np.exp(0.5)),
    "ceiling": (lambda random, n: random.choice(POINTS, n, p=CEILING), POINTS @ CEILING),
    "polarised": (lambda random, n: random.choice(POINTS, n, p=POLARISED), 3),
    "centred": (lambda random, n: random.choice(POINTS, n, p=CENTRED), 3),
    "3% buyers": (
        lambda random, n: (random.random(n) < 0.03) * random.lognormal(size=n),
        0.03 * np.exp(0.5),
    ),
    "centred exponential": (lambda random, n: random.exponential(size=n) - 1, 0),
}


@dataclass(frozen=True)
class Cell:
    table: str
    draw: Callable
    default: Callable
    textbook: Callable
    truth: float = 0.0


def dated(table):
    return table.assign(date=pd.date_range("2020-01-01", periods=len(table)))


def groups(shape, sizes, *, others=None, spread=1, shift=0.0):
    """The first group has `spread` times the SD, and is moved by `shift`."""

    def draw(random):
        parts = [
            SHAPES[others if others and g else shape][0](random, n) for g, n in enumerate(sizes)
        ]
        parts[0] = parts[0] * spread + shift
        return pd.DataFrame({"y": np.concatenate(parts), "g": np.repeat(range(len(sizes)), sizes)})

    return draw


def periods(count, rows):
    return lambda random: dated(
        pd.DataFrame({"y": series(random, count * rows, 0.6), "g": np.repeat(range(count), rows)})
    )


def means(table, draw, many=False, truth=0.0):
    textbook = dscore.anova if many else dscore.two_sample_t
    return Cell(
        table,
        draw,
        partial(dscore.compare_groups, value="y", by="g"),
        partial(textbook, value="y", by="g"),
        truth,
    )


def ranks(table, draw, many=False):
    textbook = dscore.kruskal_wallis if many else dscore.mann_whitney
    default = partial(dscore.compare_groups, value="y", by="g", compare="ranks")
    return Cell(table, draw, default, partial(textbook, value="y", by="g"))


def one_mean(table, draw, mean):
    tests = dscore.compare_to_value, dscore.one_sample_t
    return Cell(table, draw, *(partial(test, value="y", null_value=mean) for test in tests))


def paired(table, draw):
    tests = dscore.compare_pairs, dscore.paired_t
    return Cell(table, draw, *(partial(test, columns=["x", "y"]) for test in tests))


def correlation(table, draw, method="pearson", truth=0.0):
    test = partial(dscore.correlation_test, x="x", y="y", method=method)
    return Cell(table, draw, test, partial(test, equal_var=True), truth)


def two_columns(shape, n, y_of):
    def draw(random):
        x = random.gamma(4, size=n) if shape == "gamma" else SHAPES[shape][0](random, n)
        return pd.DataFrame({"x": x, "y": y_of(random, x)})

    return draw


def fanning(random, x):
    return x * random.normal(size=len(x))


def correlated(r):
    return lambda random, x: r * x + np.sqrt(1 - r * r) * random.normal(size=len(x))


def two_series(n, rho):
    return lambda random: dated(pd.DataFrame({name: series(random, n, rho) for name in "xy"}))


FALSE, COVERAGE, POWER = "False positives", "Coverage", "Power"
SIX = [10, 20, 40, 80, 120, 160]
SKEWED = "centred exponential"

CELLS = {
    "Means: normal, 10 and 10": means(FALSE, groups("normal", [10, 10])),
    "Means: normal, 10 and 40, SDs 3 and 1": means(FALSE, groups("normal", [10, 40], spread=3)),
    "Means: ceiling, 12 and 200": means(FALSE, groups("ceiling", [12, 200])),
    "Means: log-normal, 10 and 100": means(FALSE, groups("log-normal", [10, 100])),
    "Means: exponential, 10 and 40, SDs 3 and 1": means(FALSE, groups(SKEWED, [10, 40], spread=3)),
    "Means: 3% buyers, 1,000 and 9,000": means(FALSE, groups("3% buyers", [1_000, 9_000])),
    "Means: AR(0.6), 60 days and 60": means(FALSE, periods(2, 60)),
    "Means: normal, 8 groups of 10": means(FALSE, groups("normal", [10] * 8), True),
    "Means: normal, 10, 20, 40, SDs 3, 1, 1": means(
        FALSE, groups("normal", SIX[:3], spread=3), True
    ),
    "Means: exponential, 10, 20, 40, SDs 3, 1, 1": means(
        FALSE, groups(SKEWED, SIX[:3], spread=3), True
    ),
    "Means: log-normal, 6 groups of 10 to 160": means(FALSE, groups("log-normal", SIX), True),
    "Means: 3% buyers, 8 groups of 1,000": means(FALSE, groups("3% buyers", [1_000] * 8), True),
    "Means: AR(0.6), 3 periods of 50 days": means(FALSE, periods(3, 50), True),
    "Ranks: normal, 10 and 10": ranks(FALSE, groups("normal", [10, 10])),
    "Ranks: polarised 30, centred 150": ranks(
        FALSE, groups("polarised", [30, 150], others="centred")
    ),
    "Ranks: ceiling, 12 and 200": ranks(FALSE, groups("ceiling", [12, 200])),
    "Ranks: normal, 4 groups of 10": ranks(FALSE, groups("normal", [10] * 4), True),
    "Ranks: polarised 10, centred 40, 40, 40": ranks(
        FALSE, groups("polarised", [10, 40, 40, 40], others="centred"), True
    ),
    "Ranks: AR(0.6), 60 days and 60": ranks(FALSE, periods(2, 60)),
    **{
        f"One mean: {shape}, {n:,}": one_mean(FALSE, groups(shape, [n]), SHAPES[shape][1])
        for shape, n in [
            ("normal", 10),
            ("exponential", 15),
            ("log-normal", 10),
            ("log-normal", 60),
            ("ceiling", 20),
            ("3% buyers", 1_000),
        ]
    },
    "One mean: AR(0.6), 100 days": one_mean(FALSE, periods(1, 100), 0),
    **{
        f"Pairs: {name} changes, {n}": paired(
            FALSE,
            two_columns(
                "normal",
                n,
                lambda random, x, shape=shape: (
                    x + SHAPES[shape][0](random, len(x)) - SHAPES[shape][1]
                ),
            ),
        )
        for name, shape, n in [
            ("exponential", "exponential", 10),
            ("exponential", "exponential", 30),
            ("log-normal", "log-normal", 30),
        ]
    },
    **{
        f"Correlation: spread grows with x, {n}": correlation(
            FALSE, two_columns("gamma", n, fanning)
        )
        for n in (10, 30, 200)
    },
    "Correlation: spread grows both ways, 15": correlation(
        FALSE, two_columns("normal", 15, fanning)
    ),
    "Correlation: spread grows both ways, 50": correlation(
        FALSE, two_columns("normal", 50, fanning)
    ),
    "Correlation, Spearman: spread grows with x, 100": correlation(
        FALSE, two_columns("exponential", 100, fanning), "spearman"
    ),
    "Correlation: two AR(0.6) series, 100 days": correlation(FALSE, two_series(100, 0.6)),
    "Correlation: two random walks, 200 days": correlation(FALSE, two_series(200, 1)),
    "Difference of 2: log-normal, 10 and 100": means(
        COVERAGE, groups("log-normal", [10, 100], shift=2), truth=2
    ),
    "Difference of 2: exponential, 15 and 15, SDs 3 and 1": means(
        COVERAGE, groups("exponential", [15, 15], spread=3), truth=2
    ),
    "Correlation of 0.6: normal, 15": correlation(
        COVERAGE, two_columns("normal", 15, correlated(0.6)), truth=0.6
    ),
    "Correlation of 0.71: exponential, 50": correlation(
        COVERAGE,
        two_columns("exponential", 50, lambda random, x: x + random.exponential(size=len(x))),
        truth=0.5**0.5,
    ),
    "Means: 10 and 10": means(POWER, groups("normal", [10, 10], shift=1.1)),
    "Means: 4 groups of 15": means(POWER, groups("normal", [15] * 4, shift=0.9), True),
    "Ranks: 15 and 15": ranks(POWER, groups("normal", [15, 15], shift=0.9)),
    "Ranks: 4 groups of 15": ranks(POWER, groups("normal", [15] * 4, shift=0.9), True),
    "One mean: 10": one_mean(POWER, groups("normal", [10], shift=0.8), 0),
    **{
        f"Correlation: {n}": correlation(POWER, two_columns("normal", n, correlated(r)))
        for n, r in [(10, 0.7), (20, 0.5), (30, 0.42), (50, 0.33), (400, 0.115)]
    },
}
QUICK = [
    "Means: ceiling, 12 and 200",
    "Means: log-normal, 6 groups of 10 to 160",
    "Means: AR(0.6), 60 days and 60",
    "Ranks: polarised 30, centred 150",
    "One mean: log-normal, 60",
    "Correlation: spread grows with x, 200",
    "Correlation: two random walks, 200 days",
]


def rate(cell, test, runs):
    """Among the tables that `test` does not refuse. Every test meets the same tables."""
    random, outcomes = np.random.default_rng(5), []
    for _ in range(runs):
        with suppress(dscore.InputError):
            result = test(cell.draw(random))
            low, high = result.interval or (np.nan, np.nan)
            outcomes.append(
                low <= cell.truth <= high if cell.table == COVERAGE else result.significant
            )
    return np.mean(outcomes)


def main(runs=2_000, word=""):
    for table in FALSE, COVERAGE, POWER:
        print(f"\n| {table} | Default | Textbook |\n|---|---|---|")
        for name, cell in CELLS.items():
            if cell.table == table and word in name:
                default = rate(cell, cell.default, int(runs))
                # Only the comparison of power needs the textbook test's rate precisely.
                textbook = rate(cell, cell.textbook, int(runs) // (1 if table == POWER else 4))
                print(f"| {name} | {default:.1%} | {textbook:.1%} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
