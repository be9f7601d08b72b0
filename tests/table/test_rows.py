import numpy as np
import pandas as pd
import pytest

from dscore.table.rows import group_codes


@pytest.mark.parametrize("kind", ["float64", "Int64", "str", "object", "category", "datetime64[s]"])
def test_combinations_are_numbered_as_they_appear_and_a_blank_is_a_value(kind):
    data = pd.DataFrame({"a": pd.Series([7, None, 3, np.nan, 7, 3], dtype=object).astype(kind)})
    data["b"] = ["x", "x", None, "x", "y", None]
    assert group_codes(data, ["a"]).tolist() == [0, 1, 2, 1, 0, 2]
    assert group_codes(data, ["a", "b"]).tolist() == [0, 1, 2, 1, 3, 2]
