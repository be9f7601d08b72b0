import numpy as np
import pandas as pd
import pytest
import scipy.stats

from dscore import InputError, compare_corrections, transform

N = 2_000
CASES = {
    "normal": (lambda r: r.normal(50, 5, N), None, "normal"),
    "log-normal": (lambda r: r.lognormal(3, 0.8, N), "log", "good_enough"),
    "squared": (lambda r: r.normal(4, 1, N) ** 2, "sqrt", "good_enough"),
    "times": (lambda r: 1 / r.normal(5, 1.2, N).clip(1), "reciprocal", "good_enough"),
    "ceiling": (lambda r: 100 - r.gamma(4, 3, N), "box_cox", "good_enough"),
    "both signs": (lambda r: r.gamma(3, 1, N) - 2, "yeo_johnson", "good_enough"),
    "two peaks": (lambda r: r.normal(10, 1, N) + 5 * (r.rand(N) < 0.4), None, "two_peaks"),
    "skewed peaks": (lambda r: r.lognormal(4 * (r.rand(N) < 0.4), 0.7), None, "two_peaks"),
    "mostly zeros": (lambda r: r.lognormal(3, 1, N) * (r.rand(N) < 0.3), None, "piled"),
    "ratings": (lambda r: r.randint(1, 6, N), None, "piled"),
    "uniform": (lambda r: r.uniform(10, 20, N), None, "harmless"),
    "heavy tails": (lambda r: r.standard_t(2, N), "rank_normal", "ranks_only"),
    "a typo": (lambda r: np.append(r.normal(170, 9, N), 1_700), None, "outliers"),
}


def advise(values, **options):
    return compare_corrections(pd.DataFrame({"x": values}), value="x", **options)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CASES)
def test_textbook_shapes_get_textbook_advice(name, seed):
    draw, method, reason = CASES[name]
    result = advise(draw(np.random.RandomState(seed)))
    assert (result.recommended, result.reason) == (method, reason)


def test_diamond_prices_are_logged(public_data):
    data = pd.read_csv(public_data / "tables" / "diamonds.csv")
    result = compare_corrections(data, value="price")
    assert (result.recommended, result.reason) == ("log", "helps")


def test_game_rounds_have_zeros_and_get_log1p(public_data):
    data = pd.read_csv(public_data / "tables" / "cookie_cats.csv")
    result = compare_corrections(data, value="sum_gamerounds")
    assert result.recommended == "log1p"
    assert "49,854" in result.cautions[0]
    assert "3,994 are zero. Use log(1 + x)" in result.obstacles["log"]


def test_small_normal_samples_are_mostly_left_alone():
    samples = np.random.RandomState(0).normal(20, 3, (60, 25))
    assert sum(advise(sample).reason == "normal" for sample in samples) >= 53


@pytest.mark.parametrize("unit", [1e-6, 1e9])
def test_units_leave_the_advice_alone(unit):
    for name in "log-normal", "squared", "ceiling":
        draw, method, _ = CASES[name]
        assert advise(draw(np.random.RandomState(0)) * unit).recommended == method


def test_groups_explain_two_peaks():
    random = np.random.RandomState(0)
    group = random.rand(N) < 0.5
    data = pd.DataFrame({"x": random.lognormal(4 * group, 0.6), "group": group})
    assert compare_corrections(data, value="x", by="group").recommended == "log"


def test_the_table_ranks_what_transform_gives():
    data = pd.DataFrame({"x": np.random.RandomState(0).gamma(2, size=300).round(1) + 0.1})
    table = compare_corrections(data, value="x").table
    scores = scipy.stats.norm.ppf((np.arange(1, 301) - 3 / 8) / 300.25)
    assert table["distance"].is_monotonic_increasing
    assert len(table) == 10
    for method, line in table.drop("none").iterrows():
        values = transform(data, value="x", method=method).values
        gaps = scipy.stats.zscore(np.sort(values)) - scipy.stats.zscore(scores)
        expected = [np.sqrt(np.mean(gaps**2)), values.skew(), values.kurt()]
        assert line[["distance", "skew", "kurtosis"]].tolist() == pytest.approx(expected, abs=1e-5)


def test_asking_for_a_correction_that_cannot_apply():
    with pytest.raises(InputError, match="above zero"):
        advise([0, 1, 2, 3, 9], method="log")


def test_two_clear_clusters_are_seen_in_a_small_sample():
    for sample in np.random.RandomState(0).normal(10, 1, (10, 30)):
        assert advise(sample + 8 * (np.arange(30) % 2)).reason == "two_peaks"
