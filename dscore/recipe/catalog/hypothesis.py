"""The analyses of the Hypothesis Tests page."""

from dscore.recipe.catalog.entry import Entry

ANALYSES: list[Entry] = []
