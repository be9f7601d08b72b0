"""Preparation steps: each turns a table into a table."""

from dscore.table.steps.selecting import remove_columns

__all__ = ["remove_columns"]
