"""The notes that the views of feature selection share."""

from collections.abc import Sequence

from dscore.table.columns import listed
from dscore.views.formats import counted, rows_used


def row_notes(
    n_used: int, n_excluded: int, sampled: bool, left_out: Sequence[str], n_reserved: int = 0
) -> list[str]:
    rows, n_excluded = counted(n_used, "row"), n_excluded - n_reserved
    if sampled:
        notes = [f"A random {rows} of {n_used + n_excluded:,} used."]
    else:
        notes = [rows_used(n_used, n_excluded, "for a blank target")]
    if n_reserved:
        notes.append(f"Another {n_reserved:,} were kept unseen, to test the model on Tree/Forest.")
    if left_out:
        notes.append(f"Left out as ID, free text or constant: {listed(list(left_out), 5)}.")
    return notes
