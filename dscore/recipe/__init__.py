"""Calls and recipes, the catalog that they resolve through, and their exports."""
