"""The bootstrap, and the engine behind every resampled number.

It is written by hand because SciPy builds every resample in memory, and BCa's jackknife too, and
cannot draw clusters or strata.
"""

from dscore.stats.bootstrap.estimates import Bootstrap, bootstrap
from dscore.stats.bootstrap.regression import BootstrapRegression, bootstrap_regression

__all__ = ["Bootstrap", "BootstrapRegression", "bootstrap", "bootstrap_regression"]
