import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dscore import InputError, identify
from dscore.stats.distributions.count_families import COUNT_FAMILIES
from dscore.stats.distributions.measurement_families import MEASUREMENT_FAMILIES

# Our parameters, and the same distribution in SciPy.
TRUTHS = {
    "normal": ((10, 3), stats.norm(10, 3)),
    "log_normal": ((1, 0.7), stats.lognorm(0.7, scale=np.e)),
    "exponential": ((4,), stats.expon(scale=4)),
    "gamma": ((2.5, 3), stats.gamma(2.5, scale=3)),
    "pareto": ((2.2, 5), stats.pareto(2.2, scale=5)),
    "poisson": ((4,), stats.poisson(4)),
    "negative_binomial": ((6, 2), stats.nbinom(2, 0.25)),
    "binomial": ((12, 0.6), stats.binom(12, 0.6)),
    "zipf": ((2.2,), stats.zipf(2.2)),
    "yule_simon": ((1.8,), stats.yulesimon(1.8)),
}


def fit(values, resamples=10, **options):
    return identify(pd.DataFrame({"x": values}), value="x", resamples=resamples, **options)


@pytest.mark.parametrize("name", TRUTHS)
def test_each_family_is_scipys(name):
    family, (parameters, truth) = (MEASUREMENT_FAMILIES | COUNT_FAMILIES)[name], TRUTHS[name]
    x = np.arange(5.0, 12)
    log_density = truth.logpmf if name in COUNT_FAMILIES else truth.logpdf
    np.testing.assert_allclose(family.log_density(x, *parameters), log_density(x))
    x = np.arange(-2.0, 15)
    np.testing.assert_allclose(family.survival(x, *parameters), truth.sf(x), atol=1e-12)
    drawn = family.draw(np.random.RandomState(0), 20_000, *parameters)
    np.testing.assert_allclose((drawn[:, None] > x).mean(axis=0), truth.sf(x), atol=0.012)


@pytest.mark.parametrize("name", TRUTHS)
def test_the_true_family_is_within_two_aic_of_the_best(name):
    results = [fit(TRUTHS[name][1].rvs(500, random_state=seed)) for seed in range(20)]
    assert sum(each.table["delta_aic"].get(name, np.inf) <= 2 for each in results) >= 18
    fitted = [list(each.table["parameters"][name].values()) for each in results]
    np.testing.assert_allclose(np.median(fitted, axis=0), TRUTHS[name][0], rtol=0.06)


def test_fits_agree_with_r(r):
    for values, fits in (
        (r["powers"]["y"], r["fits"]["y"]),
        (r["fits"]["counts"], r["fits"]["of_counts"]),
    ):
        found = fit(values).table["aic"]
        assert {name: found[name] for name in fits} == pytest.approx(
            {name: each["aic"] for name, each in fits.items()}, abs=1e-4
        )


def test_the_simpler_family_wins_a_tie():
    results = [fit(stats.expon.rvs(size=100, random_state=seed)) for seed in range(30)]
    ties = [
        r
        for r in results
        if r.table.index[0] == "gamma" and r.table["delta_aic"]["exponential"] <= 2
    ]
    assert ties
    assert {result.best for result in ties} == {"exponential"}


def test_the_p_value_allows_for_the_fit():
    """For the normal family this is Lilliefors's test: 0.011, where the plain K-S gives 0.27."""
    table = fit([1, 1.01, 2, 2.01, 3, 3.001, 4, 5, 9, 20], 2_000).table
    assert table["p_value"]["normal"] == pytest.approx(0.011, abs=0.006)


def test_rounding_is_not_taken_for_misfit():
    values = stats.norm(10, 1).rvs(2_000, random_state=0)
    assert fit((values * 2).round() / 2, 99).table["p_value"]["normal"] > 0.05


def test_families_that_cannot_hold_every_value_are_not_ranked():
    result = fit([0, 1, 1, 2, 3, 5, 9, 40])
    assert set(result.table.index) == {"poisson", "negative_binomial"}
    assert set(result.obstacles) == {"binomial", "zipf", "yule_simon"}


def test_known_trials_are_not_charged_for():
    values = [3, 5, 4, 6, 5, 7]
    expected = 2 - 2 * stats.binom(10, 0.5).logpmf(values).sum()
    assert fit(values, trials=10).table["aic"]["binomial"] == pytest.approx(expected)
    with pytest.raises(InputError, match="trials"):
        fit(values, trials=6)


def test_prices_in_whole_dollars_are_measurements(public_data):
    result = fit(pd.read_csv(public_data / "tables" / "diamonds.csv")["price"])
    assert (result.treated_as, result.best) == ("measurements", "log_normal")
    assert result.rank_frequency is not None


@pytest.mark.parametrize(("mean", "sd"), [(100, 15), (170, 8), (30, 7)])
def test_a_rounded_normal_is_found_among_whole_numbers(mean, sd):
    samples = [stats.norm(mean, sd).rvs(500, random_state=seed).round() for seed in range(20)]
    assert sum(fit(values).best == "normal" for values in samples) >= 18
    assert "normal" not in fit(samples[0], treat_as="counts").table.index


def test_a_rounded_normal_is_ranked_by_the_chance_of_each_whole_number():
    values = stats.norm(100, 15).rvs(200, random_state=0).round()
    row = fit(values).table.loc["normal"]
    cdf = stats.norm(*row["parameters"].values()).cdf
    assert row["log_likelihood"] == pytest.approx(
        np.log(cdf(values + 0.5) - cdf(values - 0.5)).sum()
    )


def test_large_counts_are_still_counts():
    samples = [stats.poisson(100).rvs(300, random_state=seed) for seed in range(20)]
    assert sum(fit(values).best == "poisson" for values in samples) >= 16
