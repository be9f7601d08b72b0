"""What was detected in the file, with an override for each."""

from dscore.ui.workspace import Workspace


def show_reading(workspace: Workspace) -> None:
    pass
