"""These names are now in `dscore.table.inference`."""

from dscore.table.inference.kinds import MANY, is_id_name, kind_of_strings
from dscore.table.inference.marks import (
    Kind,
    carry_marks,
    is_logged,
    marked_columns,
    sound_marks,
    with_column,
)
from dscore.table.inference.profile import ColumnProfile, profile, profile_column

__all__ = [
    "MANY",
    "ColumnProfile",
    "Kind",
    "carry_marks",
    "is_id_name",
    "is_logged",
    "kind_of_strings",
    "marked_columns",
    "profile",
    "profile_column",
    "sound_marks",
    "with_column",
]
