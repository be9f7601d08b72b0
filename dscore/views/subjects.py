"""The subjects that a paired analysis left out."""

from collections.abc import Sequence

import pandas as pd

from dscore.table.columns import Level
from dscore.views.view import Table
from dscore.views.wording import level_name


def dropped_subjects(dropped: Sequence[Level]) -> list[Table]:
    """Subjects' names are raw cells, so a report has only their number."""
    if not dropped:
        return []
    rows = pd.DataFrame({"Subject": list(map(level_name, dropped))})
    return [Table("Subjects dropped as incomplete", rows, holds_raw_rows=True)]
