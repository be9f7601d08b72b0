import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import dscore
from dscore.stats.hypothesis.rank_sums import rank_groups, rank_signs
from tests.stats.hypothesis.conftest import grouped


def test_the_rank_biserial_has_brunner_and_munzels_error():
    random = np.random.default_rng(0)
    first, second = np.sort(random.normal(1, 3, 15).round()), np.sort(random.poisson(2, 40) * 1.0)
    ranked, theirs = rank_groups(first, second), stats.brunnermunzel(second, first)
    t = ranked.rank_biserial / ranked.standard_error
    assert (t, 2 * stats.t.sf(abs(t), ranked.dof)) == approx((theirs.statistic, theirs.pvalue))


def test_the_signed_rank_biserial_has_the_error_of_its_pairs():
    gaps = np.sort(np.random.default_rng(0).choice([-3.0, -2, -1, 1, 2, 3, 4, 5], 30))
    signs = np.sign(np.add.outer(gaps, gaps))
    ranked = rank_signs(gaps, 0.0, 0.0)
    assert ranked.rank_biserial == approx(signs[np.triu_indices(30)].mean())
    assert ranked.standard_error == approx(2 * stats.sem(signs.mean(axis=1)))


@pytest.mark.parametrize(("sizes", "shift", "sd"), [((60, 60), 2, 1), ((15, 60), 1, 3)])
def test_the_intervals_cover_a_large_effect(sizes, shift, sd):
    random, hits = np.random.default_rng(1), []
    for _ in range(200):
        a, b = random.normal(shift, sd, sizes[0]), random.normal(size=sizes[1])
        two = dscore.mann_whitney(grouped(a=a, b=b), value="y", by="g").effect_interval
        one = dscore.one_sample_wilcoxon(pd.DataFrame({"y": b + 1}), value="y").effect_interval
        truths = 2 * stats.norm.cdf([shift / np.hypot(1, sd), 2**0.5]) - 1
        hits.append([low < at < high for (low, high), at in zip((two, one), truths, strict=True)])
    assert np.mean(hits, axis=0) == approx([0.95, 0.95], abs=0.04)


def test_a_perfect_order_can_still_be_chance():
    rows = pd.DataFrame({"x": range(10), "y": range(10)})
    assert dscore.correlation_test(rows, x="x", y="y", method="spearman").p_value == approx(
        2 / 3_628_800
    )
