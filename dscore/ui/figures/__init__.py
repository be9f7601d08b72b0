"""Editing and exporting any figure, and copying any table."""
