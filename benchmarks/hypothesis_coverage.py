"""How often the 95% intervals that R has no match for hold the true value.

`python -m benchmarks.hypothesis_coverage [runs]`. The truth is the estimate on 400,000 rows.
"""

import sys

import numpy as np
import pandas as pd

import dscore

TWO, WIDE = {"value": "y", "by": "arm"}, {"columns": ["y", "x"]}
INTERVALS = [
    ("Spearman's rho", dscore.correlation_test, {"x": "x", "y": "y", "method": "spearman"}),
    ("Rank-biserial r, two groups", dscore.mann_whitney, TWO),
    ("Rank-biserial r, pairs", dscore.wilcoxon, WIDE),
    ("Epsilon squared", dscore.kruskal_wallis, {"value": "y", "by": "site"}),
    ("Kendall's W", dscore.friedman, {"columns": ["y", "x", "z"]}),
    ("Cramér's V", dscore.chi_squared, {"rows": "site", "columns": "high"}),
    ("K-S D", dscore.ks_two_sample, TWO),
    ("Hodges-Lehmann shift", dscore.mann_whitney, TWO),
    ("Pseudo-median", dscore.wilcoxon, WIDE),
    ("McNemar's difference", dscore.mcnemar, {"columns": ["high", "was_high"]}),
]
OF_ESTIMATES = ("Hodges-Lehmann shift", "Pseudo-median", "McNemar's difference")
CASES = [(rows, effect) for rows in (30, 120) for effect in (0.4, 1.5)]


def draw(rows, effect, random):
    place, (x, z, noise) = random.integers(0, 6, rows), random.normal(size=(3, rows))
    y = (effect * x + noise) / np.hypot(1, effect) + effect * (place % 2 + place % 3 / 2)
    columns = {"arm": place % 2, "site": place % 3, "x": x, "y": y, "z": z}
    return pd.DataFrame(columns | {"high": y > effect, "was_high": x > effect})


def coverage(name, test, options, rows, effect, runs):
    random, hits = np.random.default_rng(9), []
    fields = (
        ("estimate", "interval") if name in OF_ESTIMATES else ("effect_size", "effect_interval")
    )
    truth = getattr(test(draw(400_000, effect, random), **options), fields[0])
    for _ in range(runs):
        ends = getattr(test(draw(rows, effect, random), **options), fields[1])
        hits += [ends[0] <= truth <= ends[1]] if ends else []
    return f"{np.mean(hits):.1%}"


def main(runs):
    heads = [f"{rows} rows, {'large' if effect > 1 else 'small'} effect" for rows, effect in CASES]
    print(f"| Interval | {' | '.join(heads)} |\n{'|---' * (len(heads) + 1)}|")
    for name, test, options in INTERVALS:
        cells = [coverage(name, test, options, *case, runs) for case in CASES]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000)
