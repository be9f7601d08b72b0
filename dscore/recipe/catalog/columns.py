"""The steps of the Columns editor."""

from collections.abc import Mapping

import dscore
from dscore.recipe.catalog.steps import StepEntry
from dscore.table.columns import listed


def _pairs(texts: Mapping[str, str], most: int = 3) -> str:
    shown = [f"'{key}' as '{text}'" for key, text in list(texts.items())[:most]]
    return ", ".join(shown) + f" and {len(texts) - most:,} more" * (len(texts) > most)


def _label_columns(
    labels: Mapping[str, str] | None = None, units: Mapping[str, str] | None = None
) -> str:
    parts = [
        f"{verb} {_pairs(texts)}"
        for verb, texts in (("label", labels), ("give the unit of", units))
        if texts
    ]
    words = "; ".join(parts)
    return words[:1].upper() + words[1:]


STEPS = [
    StepEntry(dscore.label_columns, _label_columns, ()),
    StepEntry(
        dscore.set_role,
        lambda columns, role: f"Give {listed(columns)} the role: {role}",
        (),
        column_by_column=True,
    ),
    StepEntry(
        dscore.set_positive,
        lambda columns, positive: f"In {listed(columns)}, count '{positive}' as positive",
        (),
        first_only=True,
    ),
    StepEntry(
        dscore.set_scale,
        lambda columns, order: f"Put {listed(columns, 4)} on the scale {listed(order)}",
        (),
        column_by_column=True,
    ),
    StepEntry(
        dscore.label_levels,
        lambda columns, labels, **_: f"In {listed(columns, 4)}, label {_pairs(labels)}",
        ("values",),
        column_by_column=True,
    ),
]
