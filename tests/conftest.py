import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def skip_or_fail(reason):
    """What a laptop may lack, CI must have."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets (`tables`, `files`, `nist`) beside the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        skip_or_fail("the public data in ../shared/data is not there")
    return folder
