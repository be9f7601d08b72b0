"""Tabs without a browser: workspaces that are saved and opened by hand."""

from dscore.store.files import Store
from dscore.store.open_project import open_project
from dscore.ui.workspace import Workspace
from tests.store.conftest import ME


def saved(workspace, owner=ME):
    workspace.opened.save(Store(), owner)
    return workspace


def reopened(workspace, owner=ME):
    return Workspace(open_project(Store(), owner, workspace.opened.id))


def on_file(content, name="table.csv"):
    workspace = Workspace()
    workspace.load_file(name, content)
    assert workspace.refused is None
    return workspace


def numbers(kilobytes, start=0):
    """A table of about that size, which differs with `start`."""
    rows = range(10**8 + start, 10**8 + start + kilobytes * 100)
    return b"x\n" + "".join(f"{row}\n" for row in rows).encode()
