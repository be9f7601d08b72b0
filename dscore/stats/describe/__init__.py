"""What is in a table."""

from dscore.stats.describe.correlation import Correlations, correlations
from dscore.stats.describe.one_column import LevelCounts, Spread, count_levels, spread
from dscore.stats.describe.overview import Description, describe
from dscore.stats.describe.scatter import FittedLine, fit_line

__all__ = [
    "Correlations",
    "Description",
    "FittedLine",
    "LevelCounts",
    "Spread",
    "correlations",
    "count_levels",
    "describe",
    "fit_line",
    "spread",
]
