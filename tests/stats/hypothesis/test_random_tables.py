import numpy as np
from pytest import approx
from scipy import stats

from dscore.core.randomness import random_state
from dscore.stats.hypothesis.random_tables import random_tables


def test_each_table_comes_up_as_often_as_its_exact_chance():
    rows, columns = np.array([2, 3, 4]), np.array([4, 0, 1, 2, 2])
    drawn = random_tables(rows, columns, 40_000, random_state(0))
    tables, counts = np.unique(drawn, axis=0, return_counts=True)
    chances = stats.random_table.pmf(tables, rows, columns)
    assert chances.sum() == approx(1)
    assert stats.chisquare(counts, 40_000 * chances).pvalue > 0.001


def test_huge_counts_have_the_hypergeometric_spread():
    rows, columns = np.array([3, 6]) * 10**9, np.array([2, 3, 4]) * 10**9
    corners = random_tables(rows, columns, 4_000, random_state(0))[:, 0, 0]
    assert corners.std() == approx((3e9 * 2 / 9 * 7 / 9 * 6 / 9) ** 0.5, rel=0.05)
