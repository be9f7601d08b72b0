"""These names are now in `dscore.table.inference.condition_names`."""

from dscore.table.inference.condition_names import (
    likely_keys,
    measurements,
    replicate_labels,
    series_of_columns,
)

__all__ = ["likely_keys", "measurements", "replicate_labels", "series_of_columns"]
