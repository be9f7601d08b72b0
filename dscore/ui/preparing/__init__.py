"""The list of preparation steps, and the forms that add one."""

from dscore.ui.workspace import Workspace


def show_preparation(workspace: Workspace) -> None:
    pass
