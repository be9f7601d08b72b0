"""The analyses of the Feature Selection page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
