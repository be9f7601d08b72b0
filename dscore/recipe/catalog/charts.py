"""The charts of the Charts & Tables page."""

import dscore
from dscore.recipe.catalog.entry import Entry
from dscore.views.charts.chart import chart_view
from dscore.views.describe.one_column import level_counts_view, spread_view
from dscore.views.describe.pairs import correlations_view, fitted_line_view

ANALYSES = [
    Entry(dscore.chart, chart_view, "Chart"),
    Entry(dscore.spread, spread_view, "Histogram and box plot"),
    Entry(dscore.count_levels, level_counts_view, "Bar chart"),
    Entry(dscore.fit_line, fitted_line_view, "Scatter plot"),
    Entry(dscore.correlations, correlations_view, "Correlations"),
]
