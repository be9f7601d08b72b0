import numpy as np
import pandas as pd

from dscore import count_levels, load_sample, spread


def test_groups_share_bins_and_keep_their_own_quartiles():
    data = load_sample("iris")
    result = spread(data, value="petal_length", by="species")
    assert [box.median for box in result.boxes] == [1.5, 4.35, 5.55]
    for name, bars in zip(result.groups, result.histograms, strict=True):
        values = data.loc[data["species"] == name, "petal_length"]
        assert bars.counts.tolist() == np.histogram(values, result.histograms[0].edges)[0].tolist()


def test_levels_are_counted_as_a_crosstab():
    data = load_sample("churn")
    result = count_levels(data, value="region", by="churned")
    assert (result.table.to_numpy() == pd.crosstab(data["region"], data["churned"])).all(axis=None)
    assert result.n_excluded == data["region"].isna().sum()


def test_only_the_commonest_of_many_levels_are_listed():
    result = count_levels(pd.DataFrame({"x": [*map(str, range(100)), "77"]}), value="x")
    assert (len(result.table), result.distinct, result.totals) == (30, 100, [101])
    assert result.table["count"].head(1).to_dict() == {"77": 2}


def test_dates_are_counted_by_period_with_the_empty_ones():
    dates = pd.to_datetime(["2020-01-05", "2020-01-31", None, "2020-06-01"])
    result = count_levels(pd.DataFrame({"x": dates}), value="x")
    assert (result.period, result.table["count"].tolist()) == ("month", [2, 0, 0, 0, 0, 1])
