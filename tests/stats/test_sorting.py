import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from dscore.stats.radix_sort import radix_sorted
from dscore.stats.sorting import in_order

LONG = 300_000
EXTREMES = [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, 5e-324, -5e-324, 1.79e308, -1.79e308]
COLUMNS = {
    "normal": lambda random: random.normal(size=LONG),
    "every magnitude": lambda random: 10.0 ** random.uniform(-300, 300, LONG),
    "a tight cluster and an outlier": lambda random: np.append(
        1 + random.random(LONG) * 1e-12, -1e300
    ),
    "rounded": lambda random: random.lognormal(size=LONG).round(1),
    "extremes": lambda random: random.choice(EXTREMES, LONG),
    "constant": lambda _: np.full(LONG, 2.5),
    "blank": lambda _: np.full(LONG, np.nan),
    "falling": lambda _: np.arange(LONG)[::-1],
    "every int64": lambda random: random.integers(-(2**63), 2**63 - 1, LONG, endpoint=True),
    "piles just long enough to wait": lambda random: random.permutation(
        (np.arange(LONG) // 13 << 40) + np.arange(LONG) % 13
    ),
    "unsigned": lambda random: random.integers(0, 2**64 - 1, LONG, np.uint64),
    "single precision": lambda random: random.normal(size=LONG).astype(np.float32),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_a_long_column_comes_out_as_numpy_sorts_it_and_is_left_alone(name):
    values = COLUMNS[name](np.random.default_rng(0))
    before = values.copy()
    np.testing.assert_array_equal(in_order(values), np.sort(values), strict=True)
    np.testing.assert_array_equal(values, before)
    assert values.flags.writeable


@given(arrays(st.sampled_from([np.float64, np.int64, np.uint64]), st.integers(1, 200)))
def test_any_values_come_out_as_numpy_sorts_them(values):
    np.testing.assert_array_equal(radix_sorted(values), np.sort(values), strict=True)
