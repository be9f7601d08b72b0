"""The widgets of the Distribution Correction page."""
