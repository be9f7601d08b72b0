import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.table.inference.condition_names import likely_keys, replicate_labels, series_of_columns
from dscore.table.inference.marks import is_logged
from tests.table.reading.files import cells

WELLS = pd.DataFrame(
    {
        "mouse": ["m2", "m2", "m1", "m1"],
        "drug": ["b", "b", "a", "a"],
        "well": [1, 2, 1, 2],
        "day 2": [1.0, 3.0, 10.0, np.nan],
        "day 10": [5.0, 7.0, np.nan, np.nan],
    }
)
DAYS = ["day 2", "day 10"]


def test_averaging_keeps_what_is_constant_and_skips_blanks():
    assert cells(dscore.average_replicates(WELLS, by=["mouse"])) == [
        ["mouse", "drug", *DAYS],
        ["m2", "b", 2, 6],
        ["m1", "a", 10, None],
    ]
    summed = dscore.average_replicates(WELLS, by=["mouse"], columns=DAYS, statistic="sum")
    assert cells(summed)[1:] == [["m2", "b", 4, 12], ["m1", "a", 10, None]]


def test_stacking_keeps_the_order_of_columns_and_commutes_with_averaging():
    first = dscore.wide_to_long(
        dscore.average_replicates(WELLS, by=["mouse"]), columns=DAYS, name="day"
    )
    assert first["day"].cat.categories.tolist() == DAYS
    assert cells(first)[1:3] == [["m2", "b", "day 2", 2], ["m2", "b", "day 10", 6]]
    long = dscore.wide_to_long(WELLS, columns=DAYS, name="day")
    pd.testing.assert_frame_equal(dscore.average_replicates(long, by=["mouse", "day"]), first)


def test_rows_with_no_name_get_one_so_that_pairs_survive():
    long = dscore.wide_to_long(pd.DataFrame({"a": [1, 2], "b": [3, 4]}), columns=["a", "b"])
    assert cells(long) == [
        ["row", "condition", "value"],
        [1, "a", 1],
        [1, "b", 3],
        [2, "a", 2],
        [2, "b", 4],
    ]


def test_repeats_are_not_counted_as_subjects_once_averaged():
    data = pd.DataFrame({"id": range(6), "g": list("aaabbb"), "v": [10, 12, 14, 13, 15, 17]})
    averaged = dscore.average_replicates(pd.concat([data] * 4), by=["id"])
    assert dscore.two_sample_t(averaged, value="v", by="g").p_value == pytest.approx(
        0.140, abs=5e-4
    )


def test_logs_stay_logs():
    data = WELLS
    for day in DAYS:
        data = dscore.compute_column(data, name=day, expression=f"log(`{day}`)")
    long = dscore.wide_to_long(data, columns=DAYS)
    assert is_logged(dscore.average_replicates(long, by=["mouse", "condition"]), "value")
    assert not is_logged(dscore.average_replicates(long, by=["mouse"], statistic="sum"), "value")


def test_numbers_and_words_are_not_stacked():
    with pytest.raises(dscore.InputError, match="cannot share a column"):
        dscore.wide_to_long(WELLS, columns=["drug", "day 2"])


@pytest.mark.parametrize(
    "pattern", ["Day {} well {}", "Day {}_w{}", "Day {}-{}", "Day {} rep{}", "Day {} ({})"]
)
def test_replicates_are_recognised_by_name(pattern):
    names = [pattern.format(day, well) for day in (0, 7) for well in (1, 2, 3)]
    assert replicate_labels(names) == ["Day 0"] * 3 + ["Day 7"] * 3
    assert series_of_columns(["mass", *names]) == (names, "Day")


def test_numbered_subjects_group_the_rows_and_are_not_averaged():
    long = dscore.wide_to_long(WELLS.assign(mouse=[7, 7, 9, 9]), columns=DAYS, name="day")
    assert likely_keys(long) == ["mouse", "drug", "day"]
    assert list(dscore.average_replicates(long, by=["drug"])) == ["mouse", "drug", "value"]
    assert list(dscore.average_replicates(long, by=["day"])) == ["day", "value"]


def test_days_alone_are_no_replicates():
    assert replicate_labels(["day 1", "day 2", "day 3", "day 4"]) is None


def test_long_to_wide_agrees_with_a_pivot_and_is_undone_by_wide_to_long():
    long = dscore.load_sample("reaction_times").drop(index=4)
    wide = dscore.long_to_wide(long, by=["subject"], name="session", columns=["reaction_ms"])
    days = ["day 1", "day 2", "day 3"]
    assert list(wide) == ["subject", "group", *days]
    pivot = long.pivot(index="subject", columns="session", values="reaction_ms")
    np.testing.assert_array_equal(wide[days], pivot)
    again = dscore.wide_to_long(wide, columns=days)
    assert again["value"].dropna().tolist() == long["reaction_ms"].tolist()


def test_long_to_wide_names_several_measurements_and_refuses_replicates():
    long = pd.DataFrame({"id": [1, 1, 2], "at": ["a", None, "a"], "x": [1, 2, 3], "y": [4, 5, 6]})
    wide = dscore.long_to_wide(long, by=["id"], name="at", columns=["x", "y"])
    assert list(wide) == ["id", "x a", "x (blank)", "y a", "y (blank)"]
    with pytest.raises(dscore.InputError, match="'1' has more than one row for 'a'"):
        dscore.long_to_wide(long.assign(at="a"), by=["id"], name="at", columns=["x"])


def test_stacked_items_stay_a_scale_though_each_lacks_some_answers():
    rows = ["Agree,Disagree", "Strongly agree,Neutral", "Neutral,Strongly disagree"] * 3
    survey = dscore.read_table("\n".join(["q1,q2", *rows]).encode())
    long = dscore.wide_to_long(survey, columns=["q1", "q2"])
    scores = dscore.compute_column(long, name="score", expression="value + 0")["score"]
    assert long["value"].cat.ordered
    assert scores.head(6).tolist() == [4, 2, 5, 3, 3, 1]
