from itertools import product

import numpy as np
import pandas as pd
import pytest

from dscore import sampling_distribution


def test_bias_and_variance_match_every_possible_sample():
    population = np.array([1.0, 2, 4, 8, 20])
    samples = np.array(list(product(population, repeat=4)))
    exact = [f(samples, axis=1) for f in (np.mean, np.median, np.min, np.max, np.var)]
    exact = np.array([*exact, samples.var(axis=1, ddof=1)])
    truths = [7, 4, 1, 20, 48, 48]
    options = {"size": 4, "resamples": 20_000, "confidence": 0.999}
    result = sampling_distribution(pd.DataFrame({"x": population}), value="x", **options)
    table, bias = result.table, exact.mean(axis=1) - truths
    assert table["population"].tolist() == pytest.approx(truths)
    assert ((table["low"] < bias) & (bias < table["high"])).all()
    np.testing.assert_allclose(table["variance"], exact.var(axis=1), rtol=0.15)
    assert result.standard_error == pytest.approx(exact[0].std())


def test_means_turn_normal_as_samples_grow():
    data = pd.DataFrame({"x": np.random.RandomState(0).exponential(size=50_000)})
    result = sampling_distribution(data, value="x", size=4, resamples=20_000)
    skews = {size: means.skew for size, means in result.means.items()}
    assert skews == pytest.approx(
        {size: 2 / size**0.5 for size in (1, 4, 30, 200)}, rel=0.1, abs=0.06
    )
    assert not result.near_normal
    assert sampling_distribution(data, value="x", size=100).near_normal
