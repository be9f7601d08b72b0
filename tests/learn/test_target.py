import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.learn.features import choose_features
from dscore.learn.target import read_target
from dscore.table.inference.profile import profile
from dscore.table.inference.roles import likely_target


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        ([0, 1, 1, None], [0, 1]),
        ([1, 2, 3] * 5, [1, 2, 3]),
        ([1, 2, 3, 4, 5], []),
        ([0.5, 1.5] * 5, []),
        (list(range(18, 60)) * 5, []),
        (["b", "a", None], ["a", "b"]),
    ],
)
def test_a_few_whole_codes_are_classes(values, classes):
    assert read_target(pd.DataFrame({"v": values}), "v").classes == classes


def test_the_task_overrules():
    table = pd.DataFrame({"v": [0, 1, 1], "w": [1, 5, 9]})
    assert read_target(table, "v", "numeric").is_numeric
    assert read_target(table, "w", "classes").classes == [1, 5, 9]


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("penguins", "species"),
        ("telco_churn", "Churn"),
        ("titanic", "Survived"),
        ("letter_recognition", "letter"),
        ("arrhythmia_wide", "y"),
        ("diamonds", "price"),
    ],
)
def test_the_guessed_target(public_data, name, target):
    table = pd.read_csv(public_data / "tables" / f"{name}.csv")
    assert likely_target(profile(table)).value == target


def test_default_features_leave_out_ids_and_constants_but_not_everything():
    churn = dscore.load_sample("churn").assign(same=1)
    assert choose_features(churn, "churned", None) == list(churn.columns[1:-2])
    counting = pd.DataFrame({"x": np.arange(50), "y": np.arange(50) > 20})
    assert choose_features(counting, "y", None) == ["x"]
