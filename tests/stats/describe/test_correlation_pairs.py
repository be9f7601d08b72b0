import numpy as np
import pandas as pd
import pytest

import dscore


@pytest.mark.parametrize("method", ["pearson", "spearman"])
@pytest.mark.parametrize("equal_var", [False, True])
def test_the_matrix_and_the_single_test_give_one_answer(method, equal_var):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(150, 2)).cumsum(axis=0), columns=["a", "b"])
    table["c"] = random.gamma(2, size=150)
    table["d"] = (table["c"] * random.normal(size=150))[10:]
    table["date"] = pd.date_range("2024-01-01", periods=150)
    options = {"method": method, "equal_var": equal_var}
    for pair in dscore.correlations(table, **options).table.itertuples():
        single = dscore.correlation_test(table, x=pair.first, y=pair.second, **options)
        assert (pair.p_value, pair.low, pair.high) == pytest.approx(
            (single.p_value, *single.interval)
        )
