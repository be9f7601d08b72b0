"""The list of preparation steps, and the forms that add one."""

from dscore.ui.steps.panel import open_step, show_preparation

__all__ = ["open_step", "show_preparation"]
