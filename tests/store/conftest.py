import pytest

import dscore
from dscore.store.files import Store
from dscore.store.owners import Owner
from dscore.ui.workspace import Workspace

ME, YOU = Owner("a" * 64), Owner("b" * 64)
STAFF = (
    b"team,salary,diagnosis\nred,10,asthma\nred,14,gout\nblue,12,flu\nblue,19,gout\n"
    b"red,11,flu\nboardroom,987654321,flu\nboardroom,987654322,flu\n"
)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def sender():
    """Someone who has filtered out the boardroom and removed the diagnosis."""
    workspace = Workspace()
    workspace.load_file("staff.csv", STAFF)
    workspace.add_step(dscore.change_kind, column="diagnosis", kind="text")
    workspace.add_step(dscore.filter_rows, condition="team != 'boardroom'")
    workspace.add_step(dscore.remove_columns, columns=["diagnosis"])
    return workspace


@pytest.fixture
def share(sender):
    def packaged(data=True, originals=False):
        recipes = [sender.recipe(dscore.bootstrap, value="salary")]
        return sender.pack(recipes, "link" if data else "recipe", originals=originals).package

    return packaged
