"""The analyses of the ROC & Lift page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
