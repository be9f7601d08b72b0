"""Held-out scores of `fit_forest` and scikit-learn on the same splits, averaged over seeds.

python -m benchmarks.forest_accuracy [table ...]
"""

import sys

import numpy as np
import pandas as pd

import dscore
from benchmarks.forest import TABLES, as_matrix, numeric_table, peer_forest, public_table, score

SEEDS = {"numeric": 2, "arrhythmia_wide": 40}  # a small table needs many splits to tell


def compare(name: str, table: pd.DataFrame, target: str) -> None:
    matrix, actual = as_matrix(table, target), table[target]
    scores = []
    for seed in range(SEEDS.get(name, 4)):
        test = np.random.default_rng(seed).permutation(len(table)) < len(table) // 5
        model = dscore.fit_forest(table[~test], target=target, seed=seed)
        peer = peer_forest(target, seed).fit(matrix[~test], np.asarray(actual[~test]))
        scores.append(
            (score(actual[test], model, table[test]), score(actual[test], peer, matrix[test]))
        )
    ours, theirs = np.mean(scores, axis=0)
    verdict = "met" if ours >= theirs - 0.005 else "MISSED"
    print(f"| {name} | {len(scores)} | {ours:.4f} | {theirs:.4f} | {verdict} |", flush=True)


def noise_category(levels: int) -> None:
    """What a meaningless category costs on telco_churn, as a mean over seeds."""
    table, changes = public_table("telco_churn"), []
    for seed in range(4):
        random = np.random.default_rng(seed)
        noisy = table.assign(noise=pd.Categorical(random.integers(0, levels, len(table))))
        test = random.permutation(len(table)) < len(table) // 5
        models = [dscore.fit_forest(each[~test], target="Churn") for each in (table, noisy)]
        found = [
            (score(table["Churn"][test], each, noisy[test]), each.oob_score) for each in models
        ]
        importance = dscore.permutation_importance(noisy, target="Churn", seed=seed).table
        changes.append((*np.subtract(found[1], found[0]), importance["importance"]["noise"]))
    auc, out_of_bag, importance = np.mean(changes, axis=0)
    print(f"| noise of {levels:,} levels | AUC {auc:+.4f} | out of bag {out_of_bag:+.4f} |", end="")
    print(f" importance {importance:.5f} |")


if __name__ == "__main__":
    for name in sys.argv[1:] or [*TABLES, "numeric", "noise"]:
        if name == "noise":
            for levels in (30, 300, 3_000):
                noise_category(levels)
            continue
        table = numeric_table(100_000) if name == "numeric" else public_table(name)
        compare(name, table, TABLES.get(name, "y"))
