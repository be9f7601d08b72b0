from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest

from dscore import InputError, keep_correction, transform
from dscore.stats.distributions.corrections import NAMES
from dscore.table.inference.marks import is_logged

YEARS = np.array([2010, 2018, 2019, 2020, 2020, 2021, 2021, 2022])


def apply(values, method, **options):
    return transform(pd.DataFrame({"x": values}), value="x", method=method, **options)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("log", np.log([4, 1, 4])),
        ("log1p", np.log([5, 2, 5])),
        ("sqrt", [2, 1, 2]),
        ("anscombe", [17.5**0.5, 5.5**0.5, 17.5**0.5]),
        ("reciprocal", [0.25, 1, 0.25]),
        ("rank_normal", [NormalDist().inv_cdf((rank - 3 / 8) / 3.25) for rank in (2.5, 1, 2.5)]),
    ],
)
def test_formulas(method, expected):
    assert apply([4, 1, 4], method).values.tolist() == pytest.approx(expected)


@pytest.mark.parametrize("method", NAMES)
def test_rows_stay_aligned_and_ties_stay_tied(method):
    values = pd.Series([5, None, 1, 2, 2, 30], index=[9, 9, 3, 0, 7, 1], dtype="Int64")
    result = apply(values, method)
    assert result.values.index.equals(values.index)
    ranks = result.values.rank(ascending=method != "reciprocal").fillna(0)
    assert ranks.tolist() == [4, 0, 1, 2.5, 2.5, 5]
    assert (result.n_used, result.n_excluded) == (5, 1)


def test_powers_agree_with_r(r):
    expected = r["powers"]
    result = apply(expected["y"], "box_cox")
    assert result.power == pytest.approx(expected["box_cox"], abs=1e-4)
    np.testing.assert_allclose(
        result.values, (np.power(expected["y"], result.power) - 1) / result.power
    )
    data = pd.DataFrame({"y": expected["y"], "group": expected["group"]})
    grouped = transform(data, value="y", method="box_cox", by="group")
    assert grouped.power == pytest.approx(expected["box_cox_by_group"], abs=1e-4)
    for name, power in expected["yeo_johnson"].items():
        assert apply(expected[name], "yeo_johnson").power == pytest.approx(power, abs=1e-4)


def test_a_given_power_is_not_refitted(r):
    data = pd.DataFrame({"x": r["powers"]["mixed"]})
    kept = keep_correction(data, value="x", method="yeo_johnson", name="y", power=0.5)
    np.testing.assert_allclose(kept["y"], r["powers"]["yeo_johnson_at_half"], atol=1e-12)


@pytest.mark.parametrize("method", ["box_cox", "yeo_johnson"])
@pytest.mark.parametrize(
    "values", [YEARS, 4032 - YEARS, YEARS + 1.7e9, YEARS * 1e50, YEARS * 1e-50]
)
def test_a_power_neither_overflows_nor_merges_values(method, values):
    corrected = apply(values, method).values
    assert corrected.rank().tolist() == pd.Series(values).rank().tolist()
    assert 0 < corrected.std() < 1e30


def test_square_roots_steady_the_spread_of_counts():
    counts = np.random.RandomState(0).poisson(50, 20_000)
    assert apply(counts, "sqrt").values.std() == pytest.approx(0.5, abs=0.01)
    assert apply(counts, "anscombe").values.std() == pytest.approx(1, abs=0.02)


def test_histogram_normalisation_gives_each_bin_its_share():
    values = np.random.RandomState(0).exponential(size=10_000)
    counts = apply(values, "histogram", bins=6).values.value_counts().sort_index()
    # The normal table: 2.28% lie beyond 2 SD, 13.59% from 1 to 2, and 34.13% from 0 to 1.
    assert counts.tolist() == pytest.approx([228, 1359, 3413, 3413, 1359, 228], abs=1)
    assert counts.index.tolist() == [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]


@pytest.mark.parametrize(
    ("method", "lowest", "instead"),
    [
        ("log", 0, r"log\(1 \+ x\)"),
        ("log", -3, "Yeo-Johnson"),
        ("log1p", -1, "Yeo-Johnson"),
        ("sqrt", -0.1, "Yeo-Johnson"),
        ("anscombe", -0.1, "Yeo-Johnson"),
        ("reciprocal", 0, r"log\(1 \+ x\)"),
        ("reciprocal", -2, "Yeo-Johnson"),
        ("box_cox", 0, "Yeo-Johnson"),
    ],
)
def test_a_correction_that_cannot_apply_names_another(method, lowest, instead):
    with pytest.raises(InputError, match=f"1 is .*Use {instead}"):
        apply([lowest, 1, 2, 3, None], method)


def test_only_the_plain_log_is_marked_as_logged():
    data = pd.DataFrame({"x": [1.0, 2, 4]})
    kept = keep_correction(data, value="x", method="log", name="a")
    kept = keep_correction(kept, value="x", method="log1p", name="b")
    assert [is_logged(kept, name) for name in kept] == [False, True, False]
    assert list(data) == ["x"]
    with pytest.raises(InputError, match="name of its own"):
        keep_correction(data, value="x", method="log", name="x")
