import numpy as np
import pytest

from dscore.stats import summaries

RANDOM = np.random.RandomState(0)
COLUMNS = {
    "normal": RANDOM.randn(5_000),
    "rounded": RANDOM.randn(5_000).round(1),
    "counts": RANDOM.poisson(3, 500).astype(float),
    "offset": 1.7e9 + RANDOM.rand(300),
    "last digit": 1 + np.arange(3) * 2.0**-52,
    "tiny": RANDOM.rand(100) * 1e-50,
    "constant": np.full(9, 0.1),
    "one": np.array([0.0]),
    "outlier": np.append(RANDOM.rand(999), 1e6),
}


@pytest.mark.parametrize("bins", [None, 7])
@pytest.mark.parametrize("name", COLUMNS)
def test_histograms_count_as_numpy_does(name, bins):
    values = COLUMNS[name]
    whole = summaries.histogram(values, bins)
    assert whole.counts.sum() == len(values)
    for found in whole, summaries.sorted_histogram(np.sort(values), bins):
        assert found.counts.tolist() == np.histogram(values, found.edges)[0].tolist()
        assert found.counts.sum() + found.beyond == len(values)


def test_rounded_values_fill_bins_evenly():
    assert set(summaries.histogram(np.tile(np.arange(100) / 10, 100)).counts) == {200}


def test_one_far_value_does_not_squash_the_histogram():
    found = summaries.sorted_histogram(np.sort(COLUMNS["outlier"]))
    assert found.edges[-1] < 2
    assert 1 <= found.beyond <= 10


def test_a_thinned_ecdf_lies_on_the_full_one():
    values = np.sort(COLUMNS["rounded"])
    found = summaries.ecdf(values, 20)
    assert found.share[1:].tolist() == [np.mean(values <= x) for x in found.x[1:]]
    assert (found.share[0], found.share[-1]) == (0, 1)


def test_the_band_holds_most_of_a_normal_sample_and_not_a_skewed_one():
    def inside(values):
        plot = summaries.quantile_plot(np.sort(values))
        return np.mean((plot.low <= plot.values) & (plot.values <= plot.high))

    assert inside(COLUMNS["normal"]) > 0.9
    assert inside(np.exp(COLUMNS["normal"])) < 0.3


def test_a_density_counts_every_row_and_keeps_the_stray():
    x, y = np.append(COLUMNS["normal"], 30), np.append(COLUMNS["rounded"], -20)
    found = summaries.cloud(x, y)
    expected = np.histogram2d(y, x, [found.density.y_edges, found.density.x_edges])[0]
    assert (found.density.counts == expected).all()
    assert 30 in found.x


def test_values_on_a_grid_get_a_bin_each():
    assert summaries.sorted_histogram(np.repeat(np.arange(9) / 7, 500)).counts.tolist() == [500] * 9
