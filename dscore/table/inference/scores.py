"""Whether a table holds a model's scores to judge, and not features to learn from."""

from collections.abc import Sequence

import pandas as pd

from dscore.table.columns import raw_numbers
from dscore.table.inference.guess import Guess
from dscore.table.inference.profile import profile_column
from dscore.table.inference.vocabulary import SCORE_NAME

_MOST_COLUMNS = 12


def likely_scores(data: pd.DataFrame, features: Sequence[str]) -> Guess[list[str]] | None:
    """The scores among the columns that could be `features`, if they are most of them."""
    if len(features) > _MOST_COLUMNS:
        return None
    numbers = [name for name in features if profile_column(data, name).kind == "number"]
    named = [name for name in numbers if SCORE_NAME.search(str(name))]
    if named and 2 * len(named) >= len(features):
        return Guess(named, "their names say so", 2)
    shares = [name for name in numbers if not (abs(raw_numbers(data, name) - 0.5) > 0.5).any()]
    if shares and len(shares) == len(features) <= 3:
        return Guess(shares, "they are the only columns, and lie between 0 and 1", 1)
    return None
