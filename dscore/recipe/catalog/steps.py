"""Each preparation step, with the function that words it from the same options."""

from collections.abc import Callable

import pandas as pd

STEPS: dict[Callable[..., pd.DataFrame], Callable[..., str]] = {}
