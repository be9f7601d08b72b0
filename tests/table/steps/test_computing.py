import pandas as pd
import pytest

import dscore
from dscore.table.inference.marks import is_logged

DATA = pd.DataFrame({"x": [1.0, 0.0, 4.0], "y": [1, 2, 3]}, index=[9, 9, 1])


@pytest.mark.parametrize(
    ("expression", "logged"),
    [
        ("log(y)", True),
        ("LN( `y` )", True),
        ("log10(y)", False),
        ("log(y + 1)", False),
        ("2 * log(y)", False),
    ],
)
def test_only_a_plain_log_is_marked(expression, logged):
    assert is_logged(dscore.compute_column(DATA, name="z", expression=expression), "z") == logged


def test_replacing_a_column_clears_its_mark():
    data = dscore.compute_column(DATA, name="y", expression="log(y)")
    assert not is_logged(dscore.compute_column(data, name="y", expression="exp(y)"), "y")


def test_undefined_rows_are_never_lost_silently():
    with pytest.raises(dscore.InputError, match="1 of 3 rows, first in row 2"):
        dscore.compute_column(DATA, name="z", expression="log(x)")
    made = dscore.compute_column(DATA, name="z", expression="y / x", blank_failures=True)
    assert made["z"].fillna(-1).tolist() == [1, -1, 0.75]


def test_words_become_a_category():
    made = dscore.compute_column(DATA, name="z", expression="if(x > 0, 'some', 'none')")
    assert made["z"].cat.categories.tolist() == ["none", "some"]
