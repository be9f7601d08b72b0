"""The analyses of the Tree/Forest page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
