"""The analyses of the Upload & Describe page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
