"""Names, units, row order and layout change no conclusion, and swapping groups flips the sign."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import dscore

TWO = {"value": "y", "by": "g", "groups": ["a", "b"]}
LONG = {"value": "y", "by": "visit", "subject": "who"}
PAIR = LONG | {"groups": ["t1", "t2"]}
CALLS = {
    "one_sample_t": {"value": "y"},
    "one_sample_wilcoxon": {"value": "y"},
    "two_sample_t": TWO,
    "mann_whitney": TWO,
    "ks_two_sample": TWO,
    "permutation_test": TWO,
    "two_proportions": TWO | {"value": "won"},
    "anova": {"value": "y", "by": "g"},
    "kruskal_wallis": {"value": "y", "by": "g"},
    "two_way_anova": {"value": "y", "by": "g", "second_by": "visit"},
    "paired_t": PAIR,
    "wilcoxon": PAIR,
    "paired_permutation_test": PAIR,
    "mcnemar": PAIR | {"value": "won"},
    "repeated_anova": LONG,
    "friedman": LONG,
    "mixed_anova": LONG | {"between": "g"},
    "binomial_test": {"value": "won"},
    "goodness_of_fit": {"value": "g"},
    "chi_squared": {"rows": "g", "columns": "won"},
    "fisher_exact": {"rows": "g", "columns": "won"},
    "correlation_test": {"x": "x", "y": "y"},
}
NEW_NAMES = {
    "y": "$score$",
    "g": "arm <b>",
    "a": "z",
    "b": "m",
    "c": "1",
    "t1": "late",
    "t2": "early",
}

every_call = pytest.mark.parametrize("name", CALLS)


@pytest.fixture(params=[0, 1])
def table(request):
    random, who = np.random.default_rng(request.param), np.repeat(np.arange(16), 3)
    y = random.normal(0.2, 1, 16)[who] + random.normal(np.tile([0, 0.3, 0.1], 16))
    return pd.DataFrame(
        {
            "who": who,
            "g": np.repeat(list("abc"), [12, 21, 15]),
            "visit": np.tile(["t1", "t2", "t3"], 16),
            "y": y.round(1),
            "x": random.normal(y / 4).round(1),
            "won": random.random(48) < 0.4,
        }
    )


def run(name, table, **changes):
    return getattr(dscore, name)(table, **CALLS[name] | changes)


def assert_same_conclusion(result, other, sign=1):
    assert other.p_value == approx(result.p_value, abs=0.02 if result.resamples else 1e-9)
    assert other.effect_size == approx(sign * result.effect_size, abs=1e-9)


@every_call
def test_renaming(name, table):
    renamed = table.replace(NEW_NAMES).rename(columns=NEW_NAMES)
    options = {
        key: [NEW_NAMES[level] for level in value]
        if key == "groups"
        else NEW_NAMES.get(value, value)
        for key, value in CALLS[name].items()
    }
    assert_same_conclusion(run(name, table), run(name, renamed, **options))


@every_call
def test_units(name, table):
    shift = 0 if name.startswith("one_sample") else 1_000
    for unit in (2.54, 1e-40, 1e40):
        assert_same_conclusion(
            run(name, table), run(name, table.assign(y=(table.y + shift) * unit))
        )


@every_call
def test_row_order_and_dtypes(name, table):
    shuffled = table.sample(frac=1, random_state=1)
    for other in (shuffled, shuffled.convert_dtypes(), shuffled.astype(object)):
        assert_same_conclusion(run(name, table), run(name, other))


@pytest.mark.parametrize("name", [name for name in CALLS if "subject" in CALLS[name]])
def test_long_and_wide(name, table):
    options = CALLS[name]
    wide = table.pivot(index=["who", "g"], columns="visit", values=options["value"]).reset_index()
    columns = options.get("groups", ["t1", "t2", "t3"])
    other = run(name, wide, columns=columns, value=None, by=None, groups=None, subject=None)
    assert_same_conclusion(run(name, table), other)


@pytest.mark.parametrize("name", [name for name in CALLS if "groups" in CALLS[name]])
def test_swapping_groups(name, table):
    result = run(name, table, alternative="greater")
    swapped = run(name, table, alternative="less", groups=CALLS[name]["groups"][::-1])
    assert_same_conclusion(result, swapped, 1 if name == "ks_two_sample" else -1)
    if result.estimate is not None:
        assert swapped.estimate == approx(-result.estimate)
        assert swapped.interval == approx((-result.interval[1], -result.interval[0]))


@every_call
def test_blanks_are_counted_and_change_nothing(name, table):
    blank = table.head(2).assign(who=[98, 99], y=np.nan, won=None, g=None)
    result, other = run(name, table), run(name, pd.concat([table, blank]))
    assert_same_conclusion(result, other)
    assert (other.n_used, other.n_excluded) == (result.n_used, result.n_excluded + 2)


@every_call
def test_the_shaded_tail_is_the_p_value(name, table):
    result = run(name, table)
    null = result.null
    area = null.tail.sum() if null.bars else np.trapezoid(null.tail, null.x)
    assert area == approx(result.p_value, abs=0.04)
