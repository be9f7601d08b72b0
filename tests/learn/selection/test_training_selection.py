import numpy as np
import pandas as pd

import dscore
from dscore.learn.selection.training_selection import chosen_without_test_rows
from dscore.learn.splits import split_rows
from dscore.learn.target import read_target


def test_a_feature_that_fits_only_the_test_rows_is_not_chosen():
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 2_000)
    data = pd.DataFrame({"row": range(2_000), "real": y + random.normal(size=2_000), "y": y})
    lucky = random.integers(0, 2, 2_000)
    test = split_rows(read_target(data, "y"), seed=7).test
    lucky[test] = y[test]
    data["lucky"] = lucky
    options = {"target": "y", "features": None, "task": "auto"}
    assert "lucky" in dscore.rank_features(data, **options).chosen
    split = {"split": None, "split_by": None, "seed": 7}
    assert chosen_without_test_rows(data, dscore.rank_features, options, split) == ("real",)
