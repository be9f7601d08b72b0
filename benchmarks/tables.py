"""Grouped means beside Polars, a cross-tab beside pandas, and Table 1 beside `tableone`."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import scipy
from tableone import TableOne

import dscore
from benchmarks.describe import numbers
from benchmarks.timing import report, seconds

ROWS = 1_000_000
LEVELS = {"arm": 2, "site": 5, "month": 12, "sex": 2, "stage": 4, "region": 8}


def cohort() -> pd.DataFrame:
    """8 numbers and 6 categories, typed as the reader types them."""
    random, data = np.random.default_rng(1), numbers(ROWS, 8)
    for name, count in LEVELS.items():
        labels = [f"{name} {index}" for index in range(count)]
        data[name] = pd.Categorical.from_codes(random.integers(0, count, ROWS), pd.Index(labels))
    return data


def polars_means(data: pl.DataFrame, by: list[str]) -> object:
    value = pl.col("x0")
    found = data.group_by(by).agg(n=value.count(), mean=value.mean(), sd=value.std()).sort(by)
    count = found["n"].to_numpy()
    margin = scipy.special.stdtrit(count - 1, 0.975) * found["sd"].to_numpy() / np.sqrt(count)
    return found.with_columns(low=found["mean"] - margin, high=found["mean"] + margin)


def main() -> None:
    data, by = cohort(), ["site", "month"]
    for kind in ("category", "str"):
        own = data[["x0", *by]].astype(dict.fromkeys(by, kind))
        ours = seconds(partial(dscore.summarize, own, value="x0", by=by), 15)
        theirs = seconds(partial(polars_means, pl.from_pandas(own), by), 15)
        report(f"Means of 60 groups, {kind}", ours, "Polars", theirs, 2)
        ours = seconds(partial(dscore.crosstab, own, rows="site", columns="month"), 15)
        theirs = seconds(partial(pd.crosstab, own["site"], own["month"]), 5)
        report(f"Cross-tab of 5 x 12, {kind}", ours, "pandas", theirs, 10)
    categories = [name for name in LEVELS if name != "arm"]
    layout = {"categorical": categories, "groupby": "arm", "nonnormal": ["x1", "x2", "x5", "x6"]}
    for p_values in (False, True):
        ours = seconds(partial(dscore.table_one, data, by="arm", p_values=p_values))
        theirs = seconds(partial(TableOne, data, smd=True, pval=p_values, **layout), 1)
        work = f"Table 1 of 13 columns, {'with' if p_values else 'no'} p-values"
        report(work, ours, "tableone", theirs, 50)


if __name__ == "__main__":
    main()
