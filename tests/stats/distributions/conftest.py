import json

import pytest

from tests.conftest import ROOT


@pytest.fixture(scope="session")
def r():
    return json.loads((ROOT / "tests" / "reference" / "distributions.json").read_text())
