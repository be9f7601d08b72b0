import numpy as np
import pytest

from dscore.stats.hypothesis.pairwise_sums import smallest_sum


@pytest.mark.parametrize("digits", [0, 1, 12])
@pytest.mark.parametrize("sizes", [(1, 1), (1, 9), (14, 11)])
def test_every_rank_matches_the_listed_sums(digits, sizes):
    random = np.random.default_rng(digits)
    first, second = (np.sort(random.standard_cauchy(size).round(digits)) for size in sizes)
    sums = np.sort(np.add.outer(first, second), axis=None)
    assert [smallest_sum(first, second, k + 1) for k in range(len(sums))] == sums.tolist()
    own = np.sort(np.add.outer(first, first)[np.triu_indices(len(first))])
    assert [
        smallest_sum(first, first, k + 1, triangle=True) for k in range(len(own))
    ] == own.tolist()


@pytest.mark.parametrize("digits", [0, 2, 12])
@pytest.mark.parametrize("sizes", [(700, 900), (3, 40_000), (260, 130)])
def test_too_many_sums_to_list_are_searched(digits, sizes):
    random = np.random.default_rng(digits)
    first, second = (np.sort(random.standard_cauchy(size).round(digits)) for size in sizes)
    table = np.add.outer(first, first)[np.triu_indices(len(first))]
    for other, sums in ((second, np.add.outer(first, second)), (first, table)):
        sums = np.sort(sums, axis=None)
        for rank in np.linspace(1, len(sums), 9).astype(int).tolist():
            assert smallest_sum(first, other, rank, triangle=other is first) == sums[rank - 1]
