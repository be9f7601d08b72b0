import pytest

from dscore.core.pool import reporting
from dscore.ui.workspace import Workspace


def test_a_cancelled_reading_keeps_the_loaded_table_and_nothing_of_the_file():
    def cancel(_):
        raise KeyboardInterrupt

    workspace = Workspace()
    workspace.load_sample("iris")
    for load in (workspace.load_file, workspace.load_second):
        with reporting(cancel), pytest.raises(KeyboardInterrupt):
            load("cancelled.csv", b"stopped,early\n1,2\n3,4\n")
        assert len(workspace.data) == 150
        assert (workspace.files, workspace.refused, workspace.work.second) == ({}, None, None)
