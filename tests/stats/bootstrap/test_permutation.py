from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats

from dscore import InputError
from dscore.stats.bootstrap import permutation, subset_sums
from dscore.stats.bootstrap.permutation import (
    permute_correlation,
    permute_groups,
    permute_signs,
    permute_two_groups,
)

DRAWS = {"resamples": 20_000, "seed": 1}
SIDES = ["two_sided", "greater", "less"]


def share_as_extreme(statistics, alternative):
    """Exact numbers, the observed one first."""
    key = {"two_sided": abs, "greater": lambda s: s, "less": lambda s: -s}[alternative]
    return np.mean([key(statistic) >= key(statistics[0]) for statistic in statistics])


def exact_signed_square_of_t(first, second):
    means = [Fraction(sum(group), len(group)) for group in (first, second)]
    variance = sum(
        sum((value - mean) ** 2 for value in group) / (len(group) * (len(group) - 1))
        for group, mean in zip((first, second), means, strict=True)
    )
    gap = means[0] - means[1]
    return gap * abs(gap) / variance if variance else gap * np.inf


@pytest.mark.parametrize("alternative", SIDES)
@pytest.mark.parametrize("offset", [0, 1e6])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([1, 2, 3, 3, 7, 4], [2, 3, 5, 6]),
        ([1, 2, 3, 4], [3, 4, 5, 6]),
        ([1, 1, 2], [2, 2, 2, 1, 2]),
        ([1, 2, 3], [10**9 + 1, 10**9 + 2, 10**9 + 4]),
    ],
)
def test_two_groups_match_exact_arithmetic_on_tied_tenths(first, second, offset, alternative):
    pooled = first + second
    statistics = [
        exact_signed_square_of_t(
            [pooled[i] for i in chosen], [v for i, v in enumerate(pooled) if i not in chosen]
        )
        for chosen in combinations(range(len(pooled)), len(first))
    ]
    tenths = [offset + np.array(group) / 10 for group in (first, second)]
    result = permute_two_groups(*tenths, alternative=alternative, **DRAWS)
    assert result.exact
    assert result.p_value == pytest.approx(share_as_extreme(statistics, alternative))
    assert result.statistic * abs(result.statistic) == pytest.approx(statistics[0], rel=1e-5)


@pytest.mark.parametrize("alternative", SIDES)
def test_signs_match_exact_arithmetic(alternative):
    before, after = np.array([1, 3, 12, 24, 31, 40, 7]), np.array([3, 1, 14, 26, 35, 45, 7])
    sums = [(before - after) @ signs for signs in product([1, -1], repeat=7)]
    result = permute_signs(
        before / 10 - after / 10, magnitude=4.5, alternative=alternative, **DRAWS
    )
    assert result.p_value == pytest.approx(share_as_extreme(sums, alternative))
    assert result.statistic == pytest.approx(sums[0] / 70)


@pytest.mark.parametrize("alternative", SIDES)
def test_correlation_matches_exact_arithmetic(alternative):
    x, y = np.array([1, 2, 2, 4, 5, 7]), np.array([2, 1, 3, 3, 6, 4])
    sums = [6 * (x @ order) - x.sum() * y.sum() for order in permutations(y)]
    result = permute_correlation(x / 10 + 500, y / 10, alternative=alternative, **DRAWS)
    assert result.p_value == pytest.approx(share_as_extreme(sums, alternative))
    assert result.statistic == pytest.approx(stats.pearsonr(x, y).statistic)


def test_several_groups_match_scipy():
    random = np.random.default_rng(0)
    groups = [random.normal(mean, 1, size) for mean, size in [(0, 4), (1, 2), (2, 3)]]

    def welch(*groups, axis):
        return stats.f_oneway(*groups, equal_var=False, axis=axis).statistic

    expected = stats.permutation_test(groups, welch, alternative="greater")
    result = permute_groups(groups, **DRAWS)
    assert (result.statistic, result.p_value) == pytest.approx(
        (expected.statistic, expected.pvalue)
    )


TIED = np.array([1, 2, 2, 3, 1, 4, 2, 3, 3, 5, 2, 4, 4, 3, 5, 1, 3, 4]) / 10


@pytest.mark.parametrize(
    "test",
    [
        lambda **draws: permute_two_groups(TIED[:11], TIED[11:], alternative="less", **draws),
        lambda **draws: permute_groups([TIED[:5], TIED[5:9], TIED[9:13]], **draws),
        lambda **draws: permute_signs(TIED[:16] - 0.2, magnitude=1, alternative="less", **draws),
        lambda **draws: permute_correlation(TIED[:8], TIED[8:16], alternative="less", **draws),
    ],
)
def test_random_arrangements_agree_with_all_of_them(test, monkeypatch):
    exact = test(**DRAWS)
    monkeypatch.setattr(permutation, "MOST_ENUMERATED", 0)
    drawn = test(resamples=4_000, seed=0)
    assert exact.exact
    assert not drawn.exact
    assert abs(drawn.p_value - exact.p_value) < 4 * drawn.p_error


def test_ties_survive_long_sums():
    first = np.repeat([0.1, 0.7], [5_020, 4_980])
    second = np.repeat([0.1, 0.7], [4_980, 5_020])
    result = permute_two_groups(first, second, alternative="less", **DRAWS)
    tied = np.isclose(result.replicates, result.statistic, rtol=1e-6)
    extreme = np.count_nonzero(tied | (result.replicates < result.statistic))
    assert tied.sum() > 100
    assert result.p_value == (extreme + 1) / 20_001
    assert abs(result.p_value - stats.hypergeom.cdf(4_980, 20_000, 10_000, 10_000)) < 0.013


@pytest.mark.parametrize(("rows", "size"), [(7, 3), (9, 2), (8, 4)])
def test_every_subset_is_equally_likely(rows, size):
    sums = subset_sums.subset_sums(
        subset_sums.padded(2.0 ** np.arange(rows)), rows, size, 0, 0, 50_000
    )
    found, counts = np.unique(sums[:, 0], return_counts=True)
    assert set(found) == {sum(2**i for i in rows) for rows in combinations(range(rows), size)}
    assert stats.chisquare(counts).pvalue > 0.001


def test_p_is_never_zero():
    values = np.arange(100.0)
    result = permute_two_groups(values, values + 1e3, alternative="two_sided", **DRAWS)
    assert result.p_value == 1 / 20_001


def test_rounding_noise_is_not_variation():
    with pytest.raises(InputError, match="no variation"):
        permute_two_groups(np.full(10, 0.1), np.full(30, 0.1), alternative="less", **DRAWS)
