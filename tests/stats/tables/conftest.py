import json

import pandas as pd
import pytest

from tests.conftest import ROOT


@pytest.fixture(scope="module")
def r():
    return json.loads((ROOT / "tests/reference/tables.json").read_text())


@pytest.fixture
def survey(r):
    return pd.DataFrame(r["data"])
