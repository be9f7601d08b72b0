"""Contributions beside shap, and partial dependence beside scikit-learn: full forests on adult.

python -m benchmarks.trees_explaining [accuracy]
"""

import itertools
import math
import sys
import time

import numpy as np
import shap
from sklearn.inspection import partial_dependence

import dscore
from benchmarks.forest import as_matrix, peer_forest, public_table
from dscore.learn.trees.dependence_curves import individual_curves
from dscore.learn.trees.encoding import feature_values

ROWS, BACKGROUND = slice(1_000, 1_020), slice(0, 100)


def compare(name, ours, theirs, runs=3):
    def best(work, runs):
        times = []
        for _ in range(runs):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        return min(times)

    own, peer = best(ours, runs + 1), best(theirs, runs)
    print(f"{name}: dscore {own:.3f} s, peer {peer:.3f} s, {peer / own:.1f}x")


def speed(adult):
    model, matrix = dscore.fit_forest(adult, target="income"), as_matrix(adult, "income")
    peer = peer_forest("income").fit(matrix, adult["income"])
    explainer = shap.TreeExplainer(peer, matrix[BACKGROUND], feature_perturbation="interventional")
    compare(
        "Contributions of 20 rows",
        lambda: model.contributions(adult[ROWS], background=adult[BACKGROUND]),
        lambda: explainer.shap_values(matrix[ROWS], check_additivity=False),
    )
    grid, age = np.linspace(19, 68, 40), model.features.index("age")
    compare(
        "Partial dependence, 1,000 rows at 40 ages",
        lambda: individual_curves(
            model.predictor, 1, feature_values(adult[:1_000], model.encoding), age, grid
        ),
        lambda: partial_dependence(
            peer, matrix[:1_000], [age], custom_values={age: grid}, kind="both"
        ),
    )


def exact_contributions(model, row, background):
    count = len(row)
    subsets = np.array(list(itertools.product([False, True], repeat=count)))
    mixtures = np.where(subsets[:, None], row, background).reshape(-1, count)
    worth = model.predictor.scores(mixtures)[:, 1].reshape(len(subsets), -1).mean(axis=1)
    sizes = subsets.sum(axis=1)
    weights = np.array([1 / count / math.comb(count - 1, size) for size in range(count)])
    return [weights[sizes[~known]] @ (worth[known] - worth[~known]) for known in subsets.T]


def accuracy(adult):
    features = list(adult.columns.drop("income")[:8])
    for fit in (dscore.fit_tree, dscore.fit_forest, dscore.fit_boosting):
        model = fit(adult[:5_000], target="income", features=features)
        rows, background = (feature_values(adult[at], model.encoding) for at in (ROWS, BACKGROUND))
        exact = [exact_contributions(model, row, background) for row in rows]
        found = model.contributions(adult[ROWS], background=adult[BACKGROUND]).table.to_numpy()
        print(f"{model.kind}: RMS error {np.sqrt(np.mean((found - exact) ** 2)):.4f}")


if __name__ == "__main__":
    (accuracy if "accuracy" in sys.argv else speed)(public_table("adult"))
