"""Which column holds survey weights. Only a stated one is applied: a name alone raises a doubt."""

import pandas as pd

from dscore.table.inference import vocabulary
from dscore.table.inference.marks import marks_of
from dscore.table.inference.profile import profile_column


def marked_weight(data: pd.DataFrame) -> str | None:
    """The column that a file or a step has given the role "weight"."""
    names = data.columns if isinstance(data, pd.DataFrame) and data.attrs else ()
    return next((name for name in names if marks_of(data, name).get("role") == "weight"), None)


def likely_weight(data: pd.DataFrame) -> str | None:
    """The marked column, or else the first that is named like a survey weight."""
    names = data.columns if data.columns.is_unique else ()
    named = (name for name in names if vocabulary.WEIGHT_NAME.match(str(name)))
    guessed = (name for name in named if profile_column(data, name).role == "weight")
    return marked_weight(data) or next(guessed, None)
