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


if __name__ == "__main__":
    for name in sys.argv[1:] or [*TABLES, "numeric"]:
        table = numeric_table(100_000) if name == "numeric" else public_table(name)
        compare(name, table, TABLES.get(name, "y"))
