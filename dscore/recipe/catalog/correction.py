"""The analyses of the Distribution Correction page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
