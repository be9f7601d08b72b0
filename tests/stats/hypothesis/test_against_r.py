"""Every call recorded by tests/reference/hypothesis.R."""

import numpy as np
import pytest

import dscore
from tests.stats.hypothesis.conftest import REFERENCE


def name_of(case):
    options = case["options"]
    return "-".join(
        [options.get("test", case["call"]), case["table"], options.get("alternative", "")]
    )


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=name_of)
def test_agrees_with_r(case, tables):
    data = [tables[case["table"]]] if case["table"] in tables else []
    textbook = {"equal_var": True} if case["call"] == "correlation_test" else {}
    result = getattr(dscore, case["call"])(*data, **case["options"], **textbook)
    assert case["expected"]
    for name, expected in case["expected"].items():
        # R finds Fisher's odds ratios with a loose root finder.
        rough = case["options"].get("test") == "fisher_exact" and name != "p_value"
        np.testing.assert_allclose(
            getattr(result, name),
            np.array(expected, dtype=float),
            rtol=2e-3 if rough else 1e-7,
            atol=1e-13,
            err_msg=name,
        )
