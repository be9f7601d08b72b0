"""A step that is being filled in."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from dscore.ui.form import Form

Step = Callable[..., pd.DataFrame]
Draft = tuple[Step, dict[str, Any]] | None  # None until the form has all that the step needs
StepForm = Callable[[Form], Draft]


def suggested(form: Form, among: list[str]) -> list[str]:
    """The column that the form was opened on, if it is one of these."""
    return [name for name in among if name == form.saved("column")]
