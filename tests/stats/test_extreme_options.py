import pytest

import dscore


@pytest.mark.parametrize(
    "options",
    [
        {"confidence": 1e-17},
        {"confidence": 1 - 1e-16},
        {"null_value": 10**400},
        {"resamples": 10**400},
        {"value": None, "other": "petal_width", "statistic": "correlation"},
    ],
)
def test_options_at_the_edge_are_refused(options):
    with pytest.raises(dscore.InputError):
        dscore.bootstrap(dscore.load_sample("iris"), **{"value": "petal_length", **options})
