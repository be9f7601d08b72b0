"""Corrections and tests of normality beside SciPy and statsmodels, at a million rows."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.diagnostic import lilliefors, normal_ad

import dscore
from benchmarks.timing import report, seconds


def main() -> None:
    values = np.random.default_rng(0).gamma(2, 30, 1_000_000)
    data, shifted = pd.DataFrame({"x": values}), pd.DataFrame({"x": values - 40})

    box_cox = seconds(lambda: stats.boxcox(values), 2)
    ours = seconds(lambda: dscore.transform(data, value="x", method="box_cox"))
    report("Box-Cox", ours, "scipy.stats.boxcox", box_cox, 3)
    ours = seconds(lambda: dscore.compare_corrections(data, value="x"))
    report("Ranking all nine corrections", ours, "scipy.stats.boxcox", box_cox, 1)

    ours = seconds(lambda: dscore.transform(shifted, value="x", method="yeo_johnson"))
    theirs = seconds(lambda: stats.yeojohnson(values - 40), 1)
    report("Yeo-Johnson, both signs", ours, "scipy.stats.yeojohnson", theirs, 2)

    ours = seconds(lambda: dscore.normality(data, value="x"))
    with np.errstate(divide="ignore"):
        theirs = seconds(lambda: (lilliefors(values), normal_ad(values), stats.shapiro(values)), 2)
    report("Three tests of normality", ours, "statsmodels and SciPy", theirs, 2)

    some = data.head(1_000)
    ours = seconds(lambda: dscore.identify(some, value="x", resamples=299))
    families = [stats.lognorm, stats.expon, stats.gamma, stats.pareto]
    known = [(stats.norm, {}), *((family, {"loc": 0}) for family in families)]
    test = partial(stats.goodness_of_fit, data=values[:1_000], statistic="ks", n_mc_samples=299)
    theirs = seconds(lambda: [test(family, known_params=fixed) for family, fixed in known], 2)
    report(
        "Five families with p-values, 1,000 rows", ours, "scipy.stats.goodness_of_fit", theirs, 2
    )


if __name__ == "__main__":
    main()
