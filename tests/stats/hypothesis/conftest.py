import json

import pandas as pd
import pytest

from tests.conftest import ROOT

REFERENCE = json.loads((ROOT / "tests" / "reference" / "hypothesis.json").read_text())


@pytest.fixture
def tables():
    return {name: pd.DataFrame(columns) for name, columns in REFERENCE["tables"].items()}


@pytest.fixture
def from_r():
    return REFERENCE["results"]


def grouped(**groups):
    """A long table: the keywords in `g`, and their values in `y`."""
    return pd.DataFrame(
        [(g, y) for g, values in groups.items() for y in values], columns=["g", "y"]
    )
