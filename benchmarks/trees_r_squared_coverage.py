"""How often the 95% interval of a held-out R-squared covers, beside a symmetric normal interval.

Run with `python -m benchmarks.trees_r_squared_coverage`.
"""

import numpy as np

from dscore.learn.scoring import held_out_score
from dscore.learn.target import Target
from dscore.stats.intervals import critical_z

RUNS = 2_000


def coverage(rows: int, truth: float, noise: str) -> tuple[float, float]:
    """The shares of runs in which dscore's interval, and the symmetric one, hold the truth."""
    random, covered = np.random.RandomState(0), []
    every, z = np.arange(rows), critical_z(0.95)
    for _ in range(RUNS):
        predicted = random.normal(size=rows) * truth**0.5
        errors = random.normal(size=rows) if noise == "normal" else random.exponential(1, rows) - 1
        target = Target("y", [], predicted + errors * (1 - truth) ** 0.5, every)
        found = held_out_score(target, every, predicted[:, None], 0.95)
        symmetric = abs(found.score - truth) < z * found.standard_error
        covered.append((found.low < truth < found.high, symmetric))
    ours, other = np.mean(covered, axis=0)
    return float(ours), float(other)


if __name__ == "__main__":
    print("noise   rows  R-squared  dscore  symmetric")
    for noise in ("normal", "skewed"):
        for rows in (30, 100, 500):
            for truth in (0.2, 0.5, 0.9):
                ours, other = coverage(rows, truth, noise)
                print(f"{noise}  {rows:4}  {truth:9}  {ours:6.1%}  {other:9.1%}")
