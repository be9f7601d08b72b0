"""A chart as words and a figure."""
