"""The analyses of the Upload & Describe page."""

from dscore.recipe.catalog.entry import Entry
from dscore.stats import describe
from dscore.views.describe.one_column import level_counts_view, spread_view
from dscore.views.describe.overview import description_view
from dscore.views.describe.pairs import correlations_view, fitted_line_view

ANALYSES = [
    Entry(describe.describe, description_view, "Summary of every column"),
    Entry(describe.spread, spread_view, "Histogram and box plot"),
    Entry(describe.count_levels, level_counts_view, "Bar chart"),
    Entry(describe.fit_line, fitted_line_view, "Scatter plot"),
    Entry(describe.correlations, correlations_view, "Correlations"),
]
