"""Each section's analyses, and what draws its widgets and its result."""

from collections.abc import Callable

from dscore.stats.tables.cross_table import crosstab
from dscore.stats.tables.pivot_table import pivot
from dscore.stats.tables.sample_table import table_one
from dscore.stats.tables.summary import summarize
from dscore.ui.form import Analysis
from dscore.ui.page import Page
from dscore.ui.tables.grids import show_crosstab, show_pivot, show_table_one
from dscore.ui.tables.surveys import SURVEYS, show_survey

TABLE_SECTIONS: dict[str, tuple[list[Analysis], Callable[[Page], None]]] = {
    "Pivot": ([pivot, summarize], show_pivot),
    "Cross-tab": ([crosstab], show_crosstab),
    "Table 1": ([table_one], show_table_one),
    "Survey": (SURVEYS, show_survey),
}
