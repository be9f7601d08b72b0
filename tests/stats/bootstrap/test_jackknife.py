"""The closed-form jackknives against leaving each unit out for real."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from dscore.stats.bootstrap import design, moment_statistics, order_statistics

STATISTICS = [
    (moment_statistics.resample_mean, np.mean, 1),
    (partial(moment_statistics.resample_variance, root=True), partial(np.std, ddof=1), 1),
    (moment_statistics.resample_ratio, lambda x, y: x.sum() / y.sum(), 2),
    (moment_statistics.resample_correlation, lambda x, y: np.corrcoef(x, y)[0, 1], 2),
    (
        lambda *options: moment_statistics.resample_line(*options)[1],
        lambda x, y: np.polyfit(x, y, 1)[0],
        2,
    ),
    (
        lambda *options: moment_statistics.resample_line(*options)[3],
        lambda x, y: np.polyfit(x, y, 1)[1],
        2,
    ),
    *[
        (partial(order_statistics.resample_quantile, share=share), partial(np.quantile, q=share), 1)
        for share in (0, 0.13, 0.5, 1)
    ],
    *[
        (
            partial(order_statistics.resample_trimmed_mean, share=share),
            partial(stats.trim_mean, proportiontocut=share),
            1,
        )
        for share in (0, 0.2, 0.49)
    ],
]


@pytest.mark.parametrize("clustered", [False, True])
@pytest.mark.parametrize("rows", [20, 33])
@pytest.mark.parametrize(("resample", "statistic", "width"), STATISTICS)
def test_left_out_values(resample, statistic, width, rows, clustered):
    random = np.random.default_rng(rows)
    columns = list(random.gamma(2, size=(width, rows)).round(1))
    clusters = random.integers(0, 7, rows) if clustered else None
    (sample,) = design.group_samples(columns, [np.ones(rows, bool)], clusters, None)
    units = clusters if clustered else np.arange(rows)
    expected = [statistic(*(c[units != unit] for c in columns)) for unit in np.unique(units)]
    result = resample(sample, 10, 0)
    assert result.estimate == pytest.approx(statistic(*columns))
    assert np.sort(result.jackknife) == pytest.approx(np.sort(expected))
