"""On samples from a known family: how often `identify` finds it, and how often it rejects it."""

import numpy as np
import pandas as pd
from scipy import stats

import dscore

SEEDS = 200
FAMILIES = {
    "normal": stats.norm(10, 3),
    "log_normal": stats.lognorm(0.7, scale=3),
    "exponential": stats.expon(scale=4),
    "gamma": stats.gamma(2.5, scale=3),
    "pareto": stats.pareto(2.2, scale=5),
    "poisson": stats.poisson(4),
    "negative_binomial": stats.nbinom(2, 0.25),
    "binomial": stats.binom(12, 0.6),
    "zipf": stats.zipf(2.2),
    "yule_simon": stats.yulesimon(1.8),
}


def shares(name: str, rows: int) -> str:
    outcomes = []
    for seed in range(SEEDS):
        data = pd.DataFrame({"x": FAMILIES[name].rvs(rows, random_state=seed)})
        # With 19 resamples, p is 0.05 when none lies as far out: an exact 5% test.
        table = dscore.identify(data, value="x", resamples=19, seed=seed).table
        within = table["delta_aic"].get(name, np.inf) <= 2
        outcomes.append((within, table["p_value"].get(name, 0) <= 0.05))
    return " | ".join(f"{share:.1%}" for share in np.mean(outcomes, axis=0))


def main() -> None:
    print("| Family | Within 2 AIC, 100 rows | Rejected at 5% | The same, 5,000 rows | Rejected |")
    for name in FAMILIES:
        print(f"| {name} | {shares(name, 100)} | {shares(name, 5_000)} |", flush=True)


if __name__ == "__main__":
    main()
