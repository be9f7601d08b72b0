"""The same data, as different people's DataFrames hold it, must give the same answers."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import dscore

RANDOM = np.random.default_rng(3)
TABLE = pd.DataFrame(
    {
        "y": (RANDOM.gamma(4, 2, 24) + 1).round(1),
        "x": RANDOM.normal(9, 2, 24).round(1),
        "arm": np.repeat(["a", "b"], 12),
        "site": np.tile(["p", "q", "r"], 8),
        "subject": np.tile(np.arange(12), 2),
        "won": RANDOM.choice(["yes", "no"], 24),
        "also": RANDOM.choice(["yes", "no"], 24),
        "n": RANDOM.integers(1, 5, 24),
    }
)
TWO = {"value": "y", "by": "arm", "groups": ["b", "a"]}
LONG, WIDE = TWO | {"subject": "subject"}, {"columns": ["y", "x"]}
COUNTS = {"rows": "arm", "columns": "won", "count": "n"}
CALLS = [
    ("one_sample_t", {"value": "y", "null_value": 8.3}),
    ("one_sample_wilcoxon", {"value": "y", "null_value": 8.3}),
    *[(name, TWO) for name in ("two_sample_t", "mann_whitney", "ks_two_sample", "bootstrap")],
    *[(name, at) for name in ("paired_t", "wilcoxon", "bootstrap") for at in (LONG, WIDE)],
    *[(name, at) for name in ("repeated_anova", "friedman") for at in (LONG, WIDE)],
    *[(name, {"value": "y", "by": "site"}) for name in ("anova", "kruskal_wallis", "normality")],
    *[(name, COUNTS) for name in ("chi_squared", "fisher_exact")],
    *[(name, {"x": "x", "y": "y"}) for name in ("correlation_test", "bootstrap_regression")],
    ("permutation_test", TWO),
    ("two_way_anova", {"value": "y", "by": "arm", "second_by": "site"}),
    ("mixed_anova", WIDE | {"between": "site"}),
    ("two_proportions", TWO | {"value": "won", "count": "n"}),
    ("mcnemar", LONG | {"value": "won"}),
    ("mcnemar", {"columns": ["won", "also"], "count": "n"}),
    ("repeat_test", {"outcomes": ["y", "x"], "by": "arm", "groups": ["b", "a"]}),
    ("group_drift", {"by": "arm", "columns": ["y", "x"]}),
    ("correlations", WIDE),
    ("transform", {"value": "y", "method": "box_cox"}),
]


def renamed(options, names):
    def rename(value):
        return [rename(v) for v in value] if isinstance(value, list) else names.get(value, value)

    return {option: rename(value) for option, value in options.items()}


def numbered(first):
    names = {name: place for place, name in enumerate(dict.fromkeys([first, *TABLE]))}
    return lambda options: (TABLE.rename(columns=names), renamed(options, names))


def relabelled(a, b):
    labels = {"a": a, "b": b}
    return lambda options: (TABLE.assign(arm=TABLE.arm.map(labels)), renamed(options, labels))


def listed_as(kind):
    return lambda options: (
        TABLE,
        {name: kind(v) if isinstance(v, list) else v for name, v in options.items()},
    )


def held_as(table):
    return lambda options: (table, options)


DISGUISES = {
    "nullable": held_as(TABLE.convert_dtypes()),
    "arrow": held_as(TABLE.convert_dtypes(dtype_backend="pyarrow")),
    "objects": held_as(TABLE.astype(object)),
    "float32": held_as(TABLE.astype({"x": "float32", "y": "float32", "n": "uint8"})),
    "decimals": held_as(TABLE.assign(y=TABLE.y.astype(str).map(Decimal))),
    "repeated index": held_as(TABLE.set_axis(["k"] * 24)),
    "two-level index": held_as(TABLE.set_index(["arm", "site"], drop=False)),
    "unused levels": held_as(TABLE.assign(arm=pd.Categorical(TABLE.arm, ["z", "a", "b"]))),
    **{f"{name} is column 0": numbered(name) for name in ("y", "arm", "subject", "won", "n")},
    "boolean labels": relabelled(False, True),
    "float labels": relabelled(0.0, 0.5),
    "date labels": relabelled(pd.Timestamp("2024-01-01"), pd.Timestamp("2024-02-01")),
    "tuples": listed_as(tuple),
    "arrays": listed_as(np.array),
    "indexes": listed_as(pd.Index),
}


def answer(result):
    found = [getattr(result, name, None) for name in ("statistic", "p_value", "estimate", "power")]
    table = getattr(result, "table", pd.DataFrame())
    found += [result.n_used, result.n_excluded, *table.get("p_value", ())]
    return [number for number in found if number is not None]


@pytest.mark.parametrize("disguise", DISGUISES)
def test_every_analysis_sees_through(disguise):
    for name, options in CALLS:
        table, changed = DISGUISES[disguise](options)
        analysis = getattr(dscore, name)
        expected = answer(analysis(TABLE, **options))
        assert answer(analysis(table, **changed)) == approx(expected, rel=1e-5), name


@pytest.mark.parametrize("disguise", ["nullable", "arrow", "objects", "decimals", "y is column 0"])
def test_describe_sees_through(disguise):
    table, options = DISGUISES[disguise]({"value": "y"})
    line = dscore.describe(table).table.loc[options["value"], ["count", "mean", "sd", "median"]]
    assert line.tolist() == approx(TABLE.y.agg(["count", "mean", "std", "median"]).tolist())
