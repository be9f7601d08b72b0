import numpy as np
import pandas as pd
import pytest

from dscore import InputError
from dscore.learn.dependence import dependence_along
from dscore.learn.splits import fold_rows, split_rows
from dscore.learn.target import read_target

RANDOM = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "y": RANDOM.permutation(["rare"] * 50 + ["common"] * 950),
        "shop": RANDOM.integers(0, 40, 1_000),
        "day": pd.to_datetime(RANDOM.integers(0, 50, 1_000), unit="D"),
    }
)
TARGET = read_target(TABLE, "y")


def along(group=None, time=None):
    return dependence_along(TABLE, "y", "auto", [], group, time, True)


def parts(seed=0, **columns):
    return [TABLE.iloc[rows] for rows in vars(split_rows(TARGET, along(**columns), seed)).values()]


def test_a_random_split_keeps_the_mix():
    found = parts()
    assert [list(part["y"].value_counts()) for part in found] == [[570, 30], [190, 10], [190, 10]]
    assert sorted(pd.concat(found).index) == list(range(1_000))
    assert not found[2].equals(parts(seed=1)[2])


def test_groups_stay_whole():
    shops = [set(part["shop"]) for part in parts(group="shop")]
    assert list(map(len, shops)) == [24, 8, 8]
    assert len(set.union(*shops)) == 40


def test_time_runs_forward_and_a_day_is_never_divided():
    train, validation, test = parts(time="day")
    assert train["day"].max() < validation["day"].min()
    assert validation["day"].max() < test["day"].min()
    assert [len(train), len(test)] == pytest.approx([600, 200], abs=15)


@pytest.mark.parametrize("group", [None, "shop"])
def test_folds_hold_each_row_out_once(group):
    folds = fold_rows(TARGET, along(group), folds=4)
    assert sorted(np.concatenate([fold.held_out for fold in folds])) == list(range(1_000))
    units = TABLE["shop"].to_numpy() if group else np.arange(1_000)
    assert not any(set(units[fold.train]) & set(units[fold.held_out]) for fold in folds)


def test_too_few_groups():
    with pytest.raises(InputError, match="too few different values of 'y'"):
        split_rows(TARGET, along("y"))
