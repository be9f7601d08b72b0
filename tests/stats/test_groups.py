import numpy as np
import pandas as pd
import pytest

from dscore import InputError
from dscore.stats.groups import match_subjects, split_by_code

DAYS = ["day 14", "day 0", "day 7"]
LONG = {"value": "y", "by": "day", "subject": "rat"}


def test_splitting_keeps_row_order_for_any_number_of_groups():
    codes = np.random.default_rng(0).integers(-1, 200, 2_000)
    values = np.arange(2_000.0)
    for code, part in enumerate(split_by_code(values, codes, 200)):
        assert part.tolist() == values[codes == code].tolist()


def test_conditions_are_in_counting_order_unless_they_have_their_own():
    table = pd.DataFrame({"rat": 1, "day": DAYS, "y": [14, 0, 7]})
    assert match_subjects(table, **LONG).values.tolist() == [[0, 7, 14]]
    assert match_subjects(table.assign(day=pd.Categorical(DAYS, DAYS)), **LONG).labels == DAYS


def test_replicates_are_refused():
    table = pd.DataFrame({"rat": 1, "day": DAYS * 2, "y": range(6)})
    with pytest.raises(InputError, match="Average the replicates"):
        match_subjects(table, **LONG)
