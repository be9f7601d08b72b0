"""Each preparation step, with the function that words it from the same options."""

from collections.abc import Callable

import pandas as pd

from dscore.table import steps
from dscore.table.columns import listed

STEPS: dict[Callable[..., pd.DataFrame], Callable[..., str]] = {
    steps.remove_columns: lambda columns: f"Remove {listed(columns)}",
}
