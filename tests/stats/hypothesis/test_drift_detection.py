import numpy as np
import pandas as pd
import pytest
import scipy.stats
from pytest import approx

import dscore


@pytest.fixture
def months():
    customers = dscore.load_sample("churn")
    old, new = customers.iloc[::4].copy(), customers.iloc[1::4].copy()
    new["monthly_charge"] += 15
    new["contract"] = new["contract"].astype(str).replace("two years", "three years")
    return old, new


def test_the_changed_columns_come_first(months):
    old, new = months
    result = dscore.drift(old, new.assign(extra=1))
    table = result.table
    assert (
        set(table.index[:2]) == set(table.index[table["differs"]]) == {"monthly_charge", "contract"}
    )
    assert set(result.skipped) == {"customer_id", "extra"}
    assert table.loc["monthly_charge", "distance"] == approx(
        scipy.stats.ks_2samp(old.monthly_charge, new.monthly_charge).statistic
    )
    regions = [old.region.value_counts(sort=False), new.region.value_counts(sort=False)]
    assert table.loc["region", "p_value"] == approx(scipy.stats.chi2_contingency(regions).pvalue)
    assert table["p_adjusted"].min() == approx(len(table) * table["p_value"].min(), rel=1e-9, abs=0)


def test_two_groups_are_like_two_tables(months):
    both = pd.concat([table.assign(month=n) for n, table in enumerate(months)])
    pd.testing.assert_frame_equal(
        dscore.group_drift(both, by="month").table, dscore.drift(*months).table
    )


def test_dates_blanks_and_changed_kinds(months):
    old, new = months
    new = new.assign(
        joined=new["joined"] + pd.Timedelta(days=200),
        age=new["age"].where(np.arange(len(new)) % 2 == 0),
        support_calls=np.where(new["support_calls"] > 1, "many", "few"),
    )
    result = dscore.drift(old, new)
    assert result.table.loc["joined", "differs"]
    assert "'age'" in result.cautions[0]
    assert "kind differs" in result.skipped["support_calls"]
