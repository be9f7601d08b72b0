"""How often the 95% intervals of the curves hold the true value, in simulated tables."""

import sys

import numpy as np
import pandas as pd
from scipy import integrate, optimize, stats

import dscore

# rows, share of positives, and how many SDs higher a positive row scores
DESIGNS = [(60, 0.3, 1.0), (300, 0.3, 1.0), (300, 0.3, 3.0), (2_000, 0.02, 1.5), (50_000, 0.3, 1.0)]
WEAKER = 0.5  # the second score's shift, as a share of the first's
OPTIONS = {"target": "y", "positive": True}


def simulate(random, rows, share, shift):
    y, shared = random.random(rows) < share, random.normal(size=rows)
    other = 0.6 * shared + 0.8 * random.normal(size=rows)
    return pd.DataFrame({"y": y, "a": shared + shift * y, "b": other + WEAKER * shift * y})


def true_gain(fraction, share, shift):
    def flagged(cut):
        return share * stats.norm.sf(cut - shift) + (1 - share) * stats.norm.sf(cut)

    return stats.norm.sf(optimize.brentq(lambda cut: flagged(cut) - fraction, -9, 19) - shift)


def true_values(share, shift):
    def precision(cut):
        hits = share * stats.norm.sf(cut - shift)
        return stats.norm.pdf(cut - shift) * hits / (hits + (1 - share) * stats.norm.sf(cut))

    auc, gain = stats.norm.cdf(shift / 2**0.5), true_gain(0.1, share, shift)
    return {
        "AUC": auc,
        "AUC difference": auc - stats.norm.cdf(WEAKER * shift / 2**0.5),
        "ROC at 10%": stats.norm.sf(stats.norm.isf(0.1) - shift),
        "lift at 10%": gain / 0.1,
        "lift against a score": gain / true_gain(0.1, share, WEAKER * shift),
        "average precision": integrate.quad(precision, -8, 12)[0],
    }


def intervals(table, seed):
    curve = dscore.roc(table, **OPTIONS, score=["a", "b"], method="delong", seed=seed)
    alone = dscore.lift(table, **OPTIONS, score="a", points=10, seed=seed)
    against = dscore.lift(table, **OPTIONS, score="a", against="b", points=10, seed=seed)
    return [
        curve.interval,
        curve.comparisons.loc[0, ["low", "high"]],
        curve.lines[0].band[:, 10],
        alone.table.loc[0, ["low", "high"]],
        against.table.loc[0, ["low", "high"]],
        dscore.precision_recall(table, **OPTIONS, score="a", seed=seed).interval,
    ]


def main(tables=200):
    random = np.random.default_rng(0)
    print(f"| rows | positives | true AUC | {' | '.join(true_values(0.5, 1))} |")
    for rows, share, shift in DESIGNS:
        truth = np.array(list(true_values(share, shift).values()))
        ends = np.array([intervals(simulate(random, rows, share, shift), n) for n in range(tables)])
        covered = ((ends[..., 0] <= truth) & (truth <= ends[..., 1])).mean(axis=0)
        cells = " | ".join(f"{each:.1%}" for each in covered)
        print(f"| {rows:,} | {share:.0%} | {truth[0]:.2f} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
