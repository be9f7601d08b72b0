"""The analyses of the Upload & Describe page."""

from dscore.recipe.catalog.entry import Entry
from dscore.stats import describing
from dscore.views.describing.one_column import level_counts_view, spread_view
from dscore.views.describing.overview import description_view
from dscore.views.describing.pairs import correlations_view, fitted_line_view

ANALYSES = [
    Entry(describing.describe, description_view, "Summary of every column"),
    Entry(describing.spread, spread_view, "Histogram and box plot"),
    Entry(describing.count_levels, level_counts_view, "Bar chart"),
    Entry(describing.fit_line, fitted_line_view, "Scatter plot"),
    Entry(describing.correlations, correlations_view, "Correlations"),
]
