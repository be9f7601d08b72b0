import numpy as np
import pytest
from pytest import approx
from statsmodels.stats.multitest import multipletests

import dscore
from dscore.stats.hypothesis.false_positives import tally

SHOPPERS = dscore.load_sample("ab_test")


@pytest.mark.parametrize(
    ("adjustment", "theirs"), [("holm", "holm"), ("benjamini_hochberg", "fdr_bh")]
)
def test_each_row_is_the_single_test_adjusted(adjustment, theirs):
    options = {"by": "variant", "groups": ["old design", "new design"]}
    outcomes = ["revenue", "pages_seen"]
    table = dscore.repeat_test(
        SHOPPERS, outcomes=outcomes, subgroups="device", adjustment=adjustment, **options
    ).table
    assert len(table) == 6
    for row in table.itertuples():
        single = dscore.two_sample_t(
            SHOPPERS[SHOPPERS.device == row.subgroup], value=row.outcome, **options
        )
        assert (row.estimate, row.low, row.high, row.p_value) == approx(
            (single.estimate, *single.interval, single.p_value)
        )
    assert table["p_adjusted"].to_numpy() == approx(
        multipletests(table["p_value"], method=theirs)[1]
    )


def test_every_subgroup_counts_the_same_level():
    phone = SHOPPERS.device == "phone"
    table = SHOPPERS.assign(plan=np.where((SHOPPERS.returned == "yes") == phone, "gold", "basic"))
    rows = dscore.repeat_test(
        table, test="two_proportions", outcomes=["plan"], by="variant", subgroups="device"
    ).table
    assert rows["positive"].nunique() == 1


def test_a_test_that_cannot_run_is_named_and_not_counted():
    result = dscore.repeat_test(SHOPPERS.assign(flat=1), outcomes=["revenue", "flat"], by="variant")
    assert "no variation" in result.skipped["flat"]
    assert result.table["p_adjusted"].tolist() == result.table["p_value"].tolist()


def test_tally():
    found = tally([("a", 0.04), ("b", 0.001), ("c", 0.6), ("d", 0.05)], "holm", 0.95)
    assert (found.expected_false_positives, found.passed, found.survived) == (approx(0.2), 2, 1)
    assert found.table.index[0] == "b"
