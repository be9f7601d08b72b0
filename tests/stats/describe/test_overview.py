import re

import numpy as np
import pandas as pd
import pytest

from dscore import InputError, describe, load_sample

NIST = ["PiDigits.txt", *(f"{name}.dat" for name in ("Lew", "Lottery", "Mavro", "Michelso"))]
NIST += [f"NumAcc{number}.dat" for number in range(1, 5)]


def line(values, **options):
    return describe(pd.DataFrame({"x": values}), **options).table.loc["x"]


@pytest.mark.parametrize("name", NIST)
def test_nist_means_and_sds_to_eight_digits(public_data, name):
    text = (public_data / "nist" / name).read_text()
    values = [float(word) for word in text.rsplit("Data:", 1)[1].split()[2:]]
    certified = re.findall(r"^Sample (?:Mean|Standard Deviation).*:\s+(\S+)", text, re.MULTILINE)
    mean, sd = map(float, certified)
    found = line(values)
    assert found["mean"] == pytest.approx(mean, rel=1e-14)
    assert found["sd"] == pytest.approx(sd, rel=1e-8)


def test_numbers_agree_with_r(r, gappy):
    found = line(gappy["x"], confidence=0.9)
    assert found[["count", "missing"]].tolist() == [38, 2]
    assert found[["mean", "sd"]].tolist() == pytest.approx([r["x"]["mean"], r["x"]["sd"]])
    assert found[["low", "high"]].tolist() == pytest.approx(r["x"]["interval"])
    assert found[["min", "q1", "median", "q3", "max"]].tolist() == pytest.approx(
        r["x"]["quantiles"]
    )
    assert found["skew"] == pytest.approx(gappy["x"].skew())
    assert found["distinct"] == gappy["x"].nunique()


def test_outliers_lie_beyond_the_fences():
    assert line([-20, 1, 2, 3, 4, 5, 6, 12, 13])["outliers"] == 2  # the fences are -4 and 12


@pytest.mark.parametrize("pair", [(True, False), (1, 0), ("Yes", "No")])
def test_a_share_of_yes_has_wilsons_interval(r, pair):
    found = line([pair[0]] * 7 + [pair[1]] * 13)
    assert found[["mean", "low", "high"]].tolist() == pytest.approx([0.35, *r["wilson"]])


@pytest.mark.parametrize("dtype", ["Int64", "Float64", "float32", object, "int64[pyarrow]"])
def test_any_dtype_of_numbers(dtype):
    found = line(pd.Series([1, 2, None, 9], dtype=dtype, index=list("abca")))
    assert found[["count", "missing", "mean", "median"]].tolist() == [3, 1, 4, 2]


@pytest.mark.parametrize("dtype", ["category", "str", object])
def test_levels(dtype):
    found = line(pd.Series(["b", "a", "b", None, "c", "b", "a", "d"], dtype=dtype))
    assert found[["kind", "count", "missing", "distinct"]].tolist() == ["category", 7, 1, 4]
    assert found["top"] == [("b", 3), ("a", 2), ("c", 1)]


def test_dates():
    found = line(pd.to_datetime(["2024-03-01", None, "2021-12-31", "2024-03-01"]))
    assert found[["earliest", "latest", "distinct"]].tolist() == ["2021-12-31", "2024-03-01", 2]


def test_long_ids_stay_distinct():
    assert line(2**60 + np.arange(50))["distinct"] == 50


def test_a_constant_has_no_spread():
    assert line([0.1] * 30)[["mean", "sd"]].tolist() == [0.1, 0]


@pytest.mark.parametrize("unit", [1e300, 1e-300])
def test_extreme_magnitudes(unit):
    found = line(np.array([1.0, 2, 6]) * unit)
    assert (found[["mean", "sd", "median"]] / unit).tolist() == pytest.approx([3, 7**0.5, 2])


def test_infinite_values_are_counted_and_not_measured():
    result = describe(pd.DataFrame({"x": [1, 3, np.inf, -np.inf]}))
    assert result.table.loc["x", ["count", "infinite", "mean"]].tolist() == [4, 2, 2]
    assert result.cautions


def test_split_by_a_group():
    data = load_sample("churn")
    result = describe(data, by="region")
    expected = data.groupby("region")["age"].agg(["count", "mean", "std", "median"])
    found = result.table.loc["age", ["count", "mean", "sd", "median"]]
    np.testing.assert_allclose(found, expected)
    assert list(found.index) == list(expected.index)
    assert result.n_excluded == data["region"].isna().sum()


def test_refusals():
    with pytest.raises(InputError, match="empty"):
        describe(pd.DataFrame())
    with pytest.raises(InputError, match="Several columns"):
        describe(pd.DataFrame([[1, 2]], columns=["a", "a"]))
