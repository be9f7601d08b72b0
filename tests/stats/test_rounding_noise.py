"""Decimals that were stored, shifted or rescaled in floats keep their ties and their order."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import rankdata

import dscore
from dscore import InputError
from dscore.stats.groups import varies

STEADY = pd.DataFrame({"a": [1.1, 2.2, 3.3, 4.4, 5.5, 6.6], "b": [1.2, 2.3, 3.4, 4.5, 5.6, 6.7]})
TIED = pd.DataFrame({"a": [0.1, 0.3, 1.2, 2.4, 3.1, 4.0], "b": [0.3, 0.1, 1.4, 2.6, 3.5, 4.5]})
CHANGES = {
    "float32": lambda x: x.astype("float32"),
    "float32, shifted": lambda x: (x + 9_000).astype("float32"),
    "to Fahrenheit": lambda x: x * 1.8 + 32,
    "from Fahrenheit": lambda x: (x + 30 - 32) / 1.8,
    "through Kelvin": lambda x: x + 273.15 - 273.15,
    "timestamps": lambda x: x + 1.7e9,
    "tiny": lambda x: x * 1e-9,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_equal_differences_stay_equal(change):
    for analysis in (dscore.paired_t, dscore.bootstrap, dscore.repeated_anova):
        with pytest.raises(InputError, match="no variation"):
            analysis(change(STEADY), columns=["a", "b"])
    assert dscore.wilcoxon(change(TIED), columns=["a", "b"]).p_value == approx(0.15625)


@pytest.mark.parametrize("offset", [0, 100])
def test_differences_taken_beforehand(offset):
    def changes(table):
        return pd.DataFrame({"d": (table.a + offset) - (table.b + offset)})

    for analysis in (dscore.one_sample_t, dscore.bootstrap):
        with pytest.raises(InputError, match="no variation"):
            analysis(changes(STEADY), value="d")
    assert dscore.one_sample_wilcoxon(changes(TIED), value="d").p_value == approx(0.15625)


@pytest.mark.parametrize("ends", [(1e12, 1e12 + 1), (1e12 + 0.3, 1e12 + 0.4), (1e-30, 2e-30)])
def test_small_real_differences_count(ends):
    assert varies(np.array(ends))


def test_large_pairs_do_not_blur_the_ranks_of_small_ones():
    pairs = pd.DataFrame({"a": [3e-20, 1e-20, 7e-20, 5e6], "b": [2e-20, 3e-20, 3e-20, 1e6]})
    assert dscore.wilcoxon(pairs, columns=["a", "b"]).statistic == 1 + 3 + 4


@pytest.mark.parametrize("method", ["box_cox", "yeo_johnson"])
def test_a_strong_power_does_not_merge_far_values(method):
    years = np.append([1, 2, 3], np.tile([2010, 2018, 2019, 2020, 2021, 2022], 60))
    values = dscore.transform(pd.DataFrame({"y": years}), value="y", method=method).values
    assert (rankdata(values) == rankdata(years)).all()
    assert np.isfinite(values.std())
