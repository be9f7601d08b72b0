import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def table():
    """A fine score `a`, and a weaker one `b` with many ties."""
    random = np.random.default_rng(1)
    y = random.random(400) < 0.3
    a = y + random.normal(size=400)
    return pd.DataFrame({"y": y.astype(int), "a": a, "b": (a + random.normal(size=400)).round()})
