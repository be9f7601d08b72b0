"""How often a 95% bootstrap interval holds the true value, on seeded simulated data.

Each cell is the coverage of BCa / percentile intervals, then the share of BCa results cautioned.
"""

import math

import numpy as np
import pandas as pd
from scipy import stats

import dscore

TRIALS, RESAMPLES = 1_000, 2_000
SIZES = (15, 50, 500)
SHAPES = {"normal": stats.norm(5, 1), "skewed": stats.expon()}
CLUSTER_ROWS = 5


def simulate(random, shape, size):
    """x and z are independent, and y = x + z. Rows that share a site share part of their value."""
    x, z, doubled = shape.rvs((3, size), random_state=random)
    sites = np.repeat(np.arange(size), CLUSTER_ROWS)
    return {
        "rows": {"x": x, "y": x + z, "above": x > shape.ppf(0.7)},
        "groups": {"x": np.append(2 * doubled, x), "arm": np.repeat([0, 1], size)},
        "clusters": {"x": x[sites] + random.normal(size=len(sites)), "site": sites},
    }


def cases(shape):
    """name: (table, options, true value)"""
    middle = shape.expect(lb=shape.ppf(0.2), ub=shape.ppf(0.8), conditional=True)
    arms = {"value": "x", "by": "arm"}

    def of_x(statistic, truth, **options):
        return "rows", {"value": "x", "statistic": statistic, **options}, truth

    return {
        "mean": of_x("mean", shape.mean()),
        "median": of_x("median", shape.median()),
        "90% quantile": of_x("quantile", shape.ppf(0.9), quantile=0.9),
        "20% trimmed mean": of_x("trimmed_mean", middle),
        "SD": of_x("sd", shape.std()),
        "variance": of_x("variance", shape.var()),
        "proportion (0.3)": of_x("proportion", 0.3, value="above", positive=True),
        "correlation": of_x("correlation", math.sqrt(0.5), other="y"),
        "ratio of totals": of_x("ratio", 0.5, other="y"),
        "difference of means": ("groups", arms, shape.mean()),
        "difference of medians": ("groups", {**arms, "statistic": "median"}, shape.median()),
        "ratio of means": ("groups", {**arms, "comparison": "ratio"}, 2),
        "paired difference": ("rows", {"columns": ["y", "x"]}, shape.mean()),
        "mean, by cluster": ("clusters", {"value": "x", "cluster": "site"}, shape.mean()),
        "slope": ("rows", {"x": "x", "y": "y"}, 1),
    }


def cell(tables, options, truth):
    function = dscore.bootstrap_regression if "x" in options else dscore.bootstrap
    outcomes = []
    for seed, table in enumerate(tables):
        try:
            bca, percentile = (
                function(table, method=method, resamples=RESAMPLES, seed=seed, **options)
                for method in ("bca", "percentile")
            )
        except dscore.InputError:  # a proportion with no successes: a miss, and the user is told
            outcomes.append([False, False, True])
            continue
        covered = [low <= truth <= high for low, high in (bca.interval, percentile.interval)]
        outcomes.append([*covered, bool(bca.cautions)])
    return "{:.1f} / {:.1f} ({:.0f}%)".format(*100 * np.mean(outcomes, axis=0))


def main():
    rows = {}
    for shape in SHAPES.values():
        for size in SIZES:
            random = np.random.default_rng(size)
            trials = [simulate(random, shape, size) for _ in range(TRIALS)]
            tables = {kind: [pd.DataFrame(trial[kind]) for trial in trials] for kind in trials[0]}
            for name, (kind, options, truth) in cases(shape).items():
                rows.setdefault(name, []).append(cell(tables[kind], options, truth))
    headings = [f"{name}, n = {size}" for name in SHAPES for size in SIZES]
    for name, cells in {"Statistic": headings, "---": ["---"] * len(headings), **rows}.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
