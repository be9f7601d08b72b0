"""Tiny, tied and gappy tables, under random options: an honest answer or an InputError."""

import math

import numpy as np
import pandas as pd
import pytest

from dscore import InputError, bootstrap, bootstrap_regression
from dscore.views.bootstrap.estimates import STATISTIC_NAMES, bootstrap_view
from dscore.views.bootstrap.regression import regression_view


def random_call(seed):
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    rows = pick(2, 3, 4, 6, 12, 40, 300)
    pool = pick([0, 1], [0, 0, 0, 0.1, 0.7], [-1, 0, 2, np.nan], [1e-9, 1, 1e12], random.random(99))
    table = pd.DataFrame({name: random.choice(pool, rows) * pick(1, 1e-40, 1e40) for name in "xy"})
    table["g"], table["id"] = random.integers(0, 2, rows), random.integers(0, pick(2, 9), rows)
    table["s"] = table["id"] % 2
    options = {
        "method": pick("bca", "bca", "percentile"),
        "confidence": pick(0.95, 0.95, 0.01, 1 - 1e-15),
        "alternative": pick("two_sided", "greater", "less"),
        "null_value": pick(0.0, 1.0),
        "resamples": pick(10, 200),
    }
    units = {"cluster": pick(None, "id"), "strata": pick(None, "s")}
    statistic = pick(*STATISTIC_NAMES, "slope")
    if statistic == "slope":
        return bootstrap_regression, table, {"x": "x", "y": "y", **units, **options}
    options |= {"statistic": statistic, "quantile": pick(0, 0.3, 1), "trim": pick(0, 0.499)}
    alone = {"value": "x", "other": "y" if statistic in ("correlation", "ratio") else None, **units}
    compared = {"comparison": pick("difference", "ratio"), "keep_sizes": pick(True, False)}
    layout = pick(alone, {**alone, **compared, "by": "g"}, {**compared, "columns": ["x", "y"]})
    return bootstrap, table, options | layout


def check(seed, drawn):
    function, table, options = random_call(seed)
    try:
        result = function(table, **options)
    except InputError:
        return False
    low, high = result.interval
    assert low <= high, seed
    assert math.isfinite(low) == (options["alternative"] != "less"), seed
    assert math.isfinite(high) == (options["alternative"] != "greater"), seed
    assert np.isfinite([result.estimate, result.standard_error, result.bias]).all(), seed
    assert not np.isnan(result.endpoint_errors).any(), seed
    assert 0 < result.p_value <= 1, seed
    if drawn:
        view = (bootstrap_view if function is bootstrap else regression_view)(result)
        assert "nan" not in view.headline, seed
    return True


@pytest.mark.parametrize(("calls", "drawn"), [(1_500, False), (40, True)])
def test_every_call_is_answered_or_refused(calls, drawn):
    assert sum(check(seed, drawn) for seed in range(calls)) > calls / 3
