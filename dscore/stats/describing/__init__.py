"""What is in a table."""

from dscore.stats.describing.correlation import Correlations, correlations
from dscore.stats.describing.one_column import LevelCounts, Spread, count_levels, spread
from dscore.stats.describing.overview import Description, describe
from dscore.stats.describing.scatter import FittedLine, fit_line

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
