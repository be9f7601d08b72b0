"""Views of summaries, pivots, cross-tabs, Table 1 and survey tables."""
