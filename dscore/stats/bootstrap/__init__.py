"""The bootstrap, and the engine behind every resampled number."""

from dscore.stats.bootstrap.estimates import Bootstrap, bootstrap
from dscore.stats.bootstrap.regression import BootstrapRegression, bootstrap_regression

__all__ = ["Bootstrap", "BootstrapRegression", "bootstrap", "bootstrap_regression"]
