"""The analyses of the Bootstrap page."""

from dscore import bootstrap, bootstrap_regression
from dscore.recipe.catalog.entry import Entry
from dscore.views.bootstrap.estimates import bootstrap_view
from dscore.views.bootstrap.regression import regression_view

ANALYSES: list[Entry] = [
    Entry(bootstrap, bootstrap_view, "Bootstrap interval"),
    Entry(bootstrap_regression, regression_view, "Bootstrap regression"),
]
