"""What a step changes, and how two tables' keys match, in words."""

import pandas as pd

from dscore.table.columns import listed
from dscore.table.steps.changes import Changes
from dscore.table.steps.combining import KeyMatch
from dscore.views.formats import counted


def size_words(table: pd.DataFrame) -> str:
    return f"{counted(len(table), 'row')}, {counted(table.shape[1], 'column')}"


def change_words(changes: Changes) -> str:
    if changes.is_nothing:
        return "This step changes nothing."
    parts = []
    if changes.rows_added:
        verb = "adds" if changes.rows_added > 0 else "removes"
        parts.append(f"{verb} {counted(abs(changes.rows_added), 'row')}")
    if changes.columns_added:
        blanks = f" (with {counted(changes.new_blanks, 'blank')})" * bool(changes.new_blanks)
        parts.append(f"adds {listed(changes.columns_added, 3)}{blanks}")
    if changes.columns_removed:
        parts.append(f"removes {listed(changes.columns_removed, 3)}")
    for verb, count in (
        ("changes", changes.cells - changes.blanked - changes.filled),
        ("blanks", changes.blanked),
        ("fills", changes.filled),
    ):
        if count:
            parts.append(f"{verb} {counted(count, 'cell')}")
    if changes.redescribed:
        parts.append(f"changes how {listed(changes.redescribed, 3)} is treated, but no cell")
    *most, last = parts or ["puts the columns in another order"]
    return f"This step {', '.join(most)}{' and ' * bool(most)}{last}."


def key_words(match: KeyMatch) -> str:
    rows = match.matched + match.unmatched
    sentences = [f"Rows with a match: {match.matched:,} of {rows:,}."]
    for what, count, examples in (
        ("Without one", match.unmatched, match.unmatched_examples),
        ("Unused rows of the other table", match.other_unmatched, match.other_unmatched_examples),
        ("Keys that it repeats", match.duplicated_keys, match.duplicated_examples),
    ):
        if count:
            sentences.append(f"{what}: {count:,}, such as {listed(list(examples))}.")
    return " ".join(sentences)
