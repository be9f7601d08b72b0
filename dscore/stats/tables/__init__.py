"""Summaries by group, pivots, cross-tabs, Table 1 and survey tables."""
