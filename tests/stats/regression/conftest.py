import json

import pandas as pd
import pytest

from tests.conftest import ROOT

REFERENCE = ROOT / "tests" / "reference"


@pytest.fixture
def patients():
    return pd.read_csv(REFERENCE / "regression.csv")


@pytest.fixture(scope="session")
def r():
    files = REFERENCE.glob("regression*.json")
    return {key: value for file in files for key, value in json.loads(file.read_text()).items()}
