import pandas as pd
import pytest

import dscore
from dscore import InputError
from dscore.table.steps.changes import changes_between
from dscore.views.steps import change_words

DATA = pd.DataFrame(
    {
        "id": list("abcde"),
        "group": pd.Categorical(["u", "u", "u", "v", None]),
        "t": [3, 1, 2, 1, 2],
        "x": [1.0, 5.0, None, None, 9.0],
        "day": pd.to_datetime(["2024-01-01", None, "2024-01-03", None, None]),
        "ok": [True, False, True, True, True],
    },
    index=[9, 9, 1, 2, 3],
)


def values(column):
    return [None if pd.isna(cell) else cell for cell in column]


@pytest.mark.parametrize(
    ("options", "filled"),
    [
        ({"value": "0,5"}, [0.5, 0.5]),
        ({"method": "mean"}, [5, 5]),
        ({"method": "median", "by": ["group"]}, [3, None]),
        ({"method": "mode"}, [1, 1]),
        ({"method": "previous"}, [5, 5]),
        ({"method": "next", "by": ["group"], "order_by": "t"}, [1, None]),
    ],
)
def test_blanks_are_filled(options, filled):
    assert values(dscore.fill_blanks(DATA, columns=["x"], **options)["x"]) == [1, 5, *filled, 9]


def test_other_kinds_are_filled_in_their_own_type():
    assert dscore.fill_blanks(DATA, columns=["group"], value="none")["group"].iloc[-1] == "none"
    assert dscore.fill_blanks(DATA, columns=["group"], method="mode")["group"].iloc[-1] == "u"
    days = dscore.fill_blanks(DATA, columns=["day"], method="mean")["day"]
    assert days.iloc[-1] == pd.Timestamp("2024-01-02")
    with pytest.raises(InputError, match="needs a number"):
        dscore.fill_blanks(DATA, columns=["x"], value="none")
    with pytest.raises(InputError, match="has no mean"):
        dscore.fill_blanks(DATA, columns=["group"], method="mean")


@pytest.mark.parametrize(
    ("column", "typed", "value"),
    [
        ("t", "2.5", 2.5),
        ("t", None, None),
        ("x", 7, 7),
        ("group", "w", "w"),
        ("group", None, None),
        ("id", "007", "007"),
        ("day", "2020-02-29", pd.Timestamp("2020-02-29")),
        ("ok", "yes", True),
        ("ok", None, None),
    ],
)
def test_one_cell_is_corrected(column, typed, value):
    expected = values(DATA[column])
    expected[1] = value
    for place in ({"row": 2}, {"key": "id", "row": "b"}):
        corrected = dscore.correct_cell(DATA, column=column, value=typed, **place)
        assert values(corrected[column]) == expected
        assert changes_between(DATA, corrected).cells == 1


def test_a_correction_never_lands_on_another_files_cell():
    options = {"column": "x", "row": 2, "value": "6", "was": "5"}
    fixed = dscore.correct_cell(DATA, **options)
    assert changes_between(fixed, dscore.correct_cell(fixed, **options)).is_nothing
    with pytest.raises(InputError, match="expects '5'"):
        dscore.correct_cell(DATA.iloc[::-1], **options)
    with pytest.raises(InputError, match="3 rows have 'u'"):
        dscore.correct_cell(DATA, column="x", key="group", row="u", value=1)


@pytest.mark.parametrize(
    ("step", "options", "words"),
    [
        (dscore.set_missing, {"columns": ["t", "x"], "codes": [1]}, "blanks 3 cells"),
        (dscore.set_missing, {"columns": ["t", "ok"], "codes": [-99]}, "changes nothing"),
        (dscore.fill_blanks, {"columns": ["x"], "value": 0}, "fills 2 cells"),
        (dscore.filter_rows, {"condition": "t > 1"}, "removes 2 rows"),
        (dscore.filter_rows, {"condition": "t > 0"}, "changes nothing"),
        (dscore.merge_spellings, {"column": "group"}, "changes nothing"),
        (dscore.compute_column, {"name": "t", "expression": "t ^ 2"}, "changes 3 cells"),
        (dscore.compute_column, {"name": "y", "expression": "x"}, "adds 'y' (with 2 blanks)"),
        (
            dscore.order_levels,
            {"column": "group", "order": ["v"]},
            "changes how 'group' is treated, but no cell",
        ),
    ],
)
def test_what_a_step_changes_is_counted(step, options, words):
    assert change_words(changes_between(DATA, step(DATA, **options))) == f"This step {words}."
