"""Views of the Distribution Correction page."""
