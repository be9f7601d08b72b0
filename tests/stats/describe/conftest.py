import json

import pandas as pd
import pytest

from tests.conftest import ROOT


@pytest.fixture(scope="session")
def r():
    return json.loads((ROOT / "tests" / "reference" / "describe.json").read_text())


@pytest.fixture
def gappy(r):
    return pd.DataFrame(r["data"])
