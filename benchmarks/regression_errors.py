"""How often regression's 95% interval covers the true effect, by default and with classic errors.

Run `python -m benchmarks.regression_errors`. Where the true effect is 0, the rest is the rate of
false alarms at the 5% level.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import dscore
from dscore.core.randomness import random_state

Random = np.random.RandomState
Case = tuple[dict[str, Any], float, dict[str, Any]]  # the columns, the true effect, the options


def uneven_spread(random: Random) -> Case:
    x = random.randn(40)
    return {"x": x, "y": random.randn(40) * (0.3 + np.abs(x))}, 0, {}


def overdispersed(random: Random) -> Case:
    x = random.randn(150)
    y = random.poisson(np.exp(1 + 0.3 * x) * random.gamma(1, size=150))
    return {"x": x, "y": y}, 0.3, {"family": "count"}


def shares(random: Random) -> Case:
    x = random.randn(200)
    return {"x": x, "y": random.logistic(size=200) < 0.5 * x - 1}, 0.5, {}


def often_separated(random: Random) -> Case:
    x = np.arange(40) % 2
    return {"x": x, "y": random.logistic(size=40) < 2 * x - 3}, 2, {}


def _dozen(random: Random) -> tuple[dict[str, Any], Any]:
    """Clusters of 5 to 38 rows, of which four are treated."""
    cluster = np.repeat(np.arange(12), 5 + 3 * np.arange(12))
    treated = (random.permutation(12) < 4)[cluster] * 1
    return {"x": treated, "subject": cluster + 1}, random.randn(12)[cluster]


def clusters(random: Random) -> Case:
    columns, shared = _dozen(random)
    return columns | {"y": shared + 1.5 * random.randn(len(shared))}, 0, {}


def clustered_shares(random: Random) -> Case:
    columns, shared = _dozen(random)
    return columns | {"y": random.logistic(size=len(shared)) < shared}, 0, {}


def serial(random: Random) -> Case:
    series = random.randn(250, 2)
    for step in range(1, len(series)):
        series[step] += 0.8 * series[step - 1]
    dates = pd.date_range("2020-01-01", periods=200)
    return {"x": series[50:, 0], "y": series[50:, 1], "date": dates}, 0, {}


def weighted(random: Random) -> Case:
    columns = {"x": random.randn(200), "y": random.randn(200), "w": random.lognormal(0, 0.8, 200)}
    return columns, 0, {"weights": "w"}


CASES: dict[str, Callable[[Random], Case]] = {
    "Linear, uneven spread, 40 rows": uneven_spread,
    "Counts, overdispersed, 150 rows": overdispersed,
    "Logistic, 200 rows": shares,
    "Logistic, 40 rows, separated in a third of the tables": often_separated,
    "Linear, 12 uneven clusters, 4 treated": clusters,
    "Logistic, the same clusters": clustered_shares,
    "Linear, two AR(1) series of 0.8, 200 rows": serial,
    "Linear, lognormal weights, 200 rows": weighted,
}


def coverage(case: Callable[[Random], Case], errors: Any, runs: int) -> float:
    covered = []
    for run in range(runs):
        random = random_state(run, 20)
        columns, truth, options = case(random)
        data = pd.DataFrame(columns).assign(z=random.randn(len(columns["y"])))
        if data["y"].nunique() > 1:
            found = dscore.regression(
                data, target="y", features=["x", "z"], errors=errors, **options
            )
            covered.append(found.table["low"]["x"] <= truth <= found.table["high"]["x"])
    return float(np.mean(covered))


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 1_000
    for name, case in CASES.items():
        usual = coverage(case, None, runs)
        classic = usual if case in (shares, often_separated) else coverage(case, "classic", runs)
        print(f"| {name} | {usual:.1%} | {classic:.1%} |", flush=True)
