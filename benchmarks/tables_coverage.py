"""How often the weighted 95% intervals cover, in samples that favour high values."""

import numpy as np
import pandas as pd
import scipy

import dscore

SAMPLES = 1_000
ITEMS = ["q1", "q2", "q3"]
# y and each item are a standard normal trait plus standard normal noise.
TRUTH = {"mean": 0.0, "median": 0.0, "share": 0.2, "alpha": 0.75}


def sample(rows: int, random: np.random.Generator) -> pd.DataFrame:
    """The chance of being drawn rises with the trait, and the weight undoes that."""
    trait = random.normal(0.5, 1, rows)
    data = pd.DataFrame(trait[:, None] + random.normal(size=(rows, 4)), columns=["y", *ITEMS])
    high = data["y"] > np.sqrt(2) * scipy.special.ndtri(1 - TRUTH["share"])
    return data.assign(high=high, w=np.exp(-0.5 * trait))


def interval(data: pd.DataFrame, statistic: str) -> tuple[float, float]:
    if statistic == "alpha":
        return dscore.scale_reliability(data, columns=ITEMS, weights="w").interval
    value = "high" if statistic == "share" else "y"
    found = dscore.summarize(data, value=value, statistic=statistic, weights="w").table
    return found["low"][0], found["high"][0]


def main() -> None:
    random = np.random.default_rng(0)
    print("| Rows |", " | ".join(TRUTH), "|")
    for rows in (30, 300):
        covered = dict.fromkeys(TRUTH, 0)
        for _ in range(SAMPLES):
            data = sample(rows, random)
            for statistic, truth in TRUTH.items():
                low, high = interval(data, statistic)
                covered[statistic] += low <= truth <= high
        print(f"| {rows} |", " | ".join(f"{n / SAMPLES:.1%}" for n in covered.values()), "|")


if __name__ == "__main__":
    main()
