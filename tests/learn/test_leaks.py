import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.learn.leaks import likely_leaks
from dscore.learn.target import read_target


def leaks(table, target):
    features = [name for name in table if name != target]
    return [leak.feature for leak in likely_leaks(table, read_target(table, target), features)]


@pytest.mark.parametrize(
    ("sample", "target"), [("iris", "species"), ("churn", "churned"), ("ab_test", "revenue")]
)
def test_honest_features_and_ids_are_not_leaks(sample, target):
    assert leaks(dscore.load_sample(sample), target) == []


def test_leaks_of_every_kind_are_found():
    table, random = dscore.load_sample("churn"), np.random.default_rng(0)
    left = (table["churned"] == "yes").to_numpy()
    added = {
        "left_on": table["joined"].where(left),
        "reason": np.where(left, random.choice(["price", "moved"], len(left)), "none"),
        "smudged": left ^ (random.random(len(left)) < 0.03),
        "refund": left * 5 + random.normal(size=len(left)),
    }
    assert set(leaks(table.assign(**added), "churned")) == set(added)
    assert leaks(table.assign(tax=table["age"] ** 3), "age") == ["tax"]


def test_a_rare_class_does_not_make_every_feature_a_leak():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"x": random.normal(size=50_000), "y": random.random(50_000) < 0.002})
    assert leaks(table.assign(copy=table["y"]), "y") == ["copy"]
