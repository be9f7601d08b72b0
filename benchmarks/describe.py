"""`describe` and `correlations` beside pandas."""

import numpy as np
import pandas as pd

import dscore
from benchmarks.timing import report, seconds

ROWS = 1_000_000


def numbers(rows: int, columns: int) -> pd.DataFrame:
    """Symmetric, skewed, rounded with blanks, and counted columns in turn."""
    random = np.random.default_rng(0)
    makers = [
        lambda: random.normal(size=rows),
        lambda: random.lognormal(size=rows),
        lambda: np.where(random.random(rows) < 0.05, np.nan, random.gamma(2, 30, rows).round(2)),
        lambda: random.poisson(20, rows),
    ]
    return pd.DataFrame({f"x{index}": makers[index % 4]() for index in range(columns)})


def mixed(text_dtype: str) -> pd.DataFrame:
    """12 numbers, 6 columns of 2 to 100,000 levels, a flag and a date."""
    random, data = np.random.default_rng(1), numbers(ROWS, 12)
    for levels in 2, 5, 12, 50, 1_000, 100_000:
        names = np.array([f"level {index}" for index in range(levels)], dtype=object)
        data[f"of {levels}"] = pd.Series(random.choice(names, ROWS)).astype(text_dtype)
    seconds_in = random.integers(0, 10**8, ROWS).astype("timedelta64[s]")
    return data.assign(
        flag=random.random(ROWS) < 0.3, date=np.datetime64("2020-01-01") + seconds_in
    )


def main() -> None:
    ids = pd.Series(np.random.default_rng(2).permutation(ROWS)).astype("str")
    tables = {
        "1,000,000 x 20 numbers": lambda: numbers(ROWS, 20),
        "1,000,000 x 20 mixed, with categories": lambda: mixed("category"),
        "1,000,000 x 20 mixed, with strings": lambda: mixed("str"),
        "1,000,000 x 20 mixed, with a text ID": lambda: mixed("category").assign(x0="C" + ids),
        "1,000 x 20 numbers": lambda: numbers(1_000, 20),
        "500 x 5,000 numbers": lambda: numbers(500, 5_000),
    }
    for name, build in tables.items():
        data = build()
        ours = seconds(lambda data=data: dscore.describe(data))
        theirs = seconds(lambda data=data: data.describe(include="all"), 2)
        report(f"describe, {name}", ours, "pandas", theirs, 2)
    data = numbers(200_000, 20)
    for method in "pearson", "spearman":
        ours = seconds(lambda method=method: dscore.correlations(data, method=method))
        theirs = seconds(lambda method=method: data.corr(method), 1)
        report(f"{method.title()} matrix, 200,000 x 20 with blanks", ours, "pandas", theirs, 2)


if __name__ == "__main__":
    main()
