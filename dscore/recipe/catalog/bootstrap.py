"""The analyses of the Bootstrap page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
