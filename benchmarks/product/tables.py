"""Tables with a sample's columns and fresh values, in the shapes that users bring."""

import numpy as np
import pandas as pd

import dscore

# name: (rows, columns, distinct levels in one added column)
SHAPES = {
    "1k": (1_000, 20, 0),
    "100k": (100_000, 20, 0),
    "1M": (1_000_000, 20, 0),
    "wide": (500, 5_000, 0),
    "levels": (300_000, 20, 100_000),
}
_OUTCOMES = ("churned", "species")
_IDENTIFIERS = ("subject", "customer_id", "user_id")


def grown(sample, shape, seed=20):
    rows, columns, levels = SHAPES[shape]
    random, small = np.random.default_rng(seed), dscore.load_sample(sample)
    copy, row = np.divmod(np.arange(rows), len(small))
    data = small.iloc[row].reset_index(drop=True)
    for name, values in data.select_dtypes("float").items():
        data[name] = (values * random.uniform(0.9, 1, rows)).round(5)
    # Trees would otherwise learn the repeated rows by heart, and stay unrealistically small.
    for name in data.columns.intersection(_OUTCOMES):
        swapped = np.where(random.random(rows) < 0.2, random.permutation(rows), np.arange(rows))
        data[name] = data[name].array.take(swapped)
    for name in data.columns.intersection(_IDENTIFIERS):
        data[name] = data[name].astype("str") + "-" + pd.Series(copy).astype("str")
    if levels:
        data["postcode"] = pd.Categorical(
            np.char.add("P", random.integers(0, levels, rows).astype(str))
        )
    draws = (random.normal, random.exponential, lambda size: random.poisson(30, size))
    extra = {f"x{i}": draws[i % 3](size=rows).round(4) for i in range(columns - data.shape[1])}
    return pd.concat([data, pd.DataFrame(extra)], axis=1)
