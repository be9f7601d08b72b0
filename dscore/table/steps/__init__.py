"""Preparation steps: each turns a table into a table, and leaves the one it is given unchanged."""

from dscore.table.steps.computing import compute_column
from dscore.table.steps.converting import change_kind
from dscore.table.steps.recoding import merge_levels, merge_spellings, order_levels, set_missing
from dscore.table.steps.reshaping import average_replicates, wide_to_long
from dscore.table.steps.selecting import (
    filter_rows,
    keep_columns,
    remove_columns,
    remove_duplicates,
    rename_column,
)

__all__ = [
    "average_replicates",
    "change_kind",
    "compute_column",
    "filter_rows",
    "keep_columns",
    "merge_levels",
    "merge_spellings",
    "order_levels",
    "remove_columns",
    "remove_duplicates",
    "rename_column",
    "set_missing",
    "wide_to_long",
]
