"""The bootstrap, and the engine behind every resampled number."""

from dscore.stats.resampling.estimates import Bootstrap, bootstrap
from dscore.stats.resampling.regression import BootstrapRegression, bootstrap_regression

__all__ = ["Bootstrap", "BootstrapRegression", "bootstrap", "bootstrap_regression"]
