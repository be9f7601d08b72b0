import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.table.inference.kinds import MANY
from dscore.table.inference.profile import profile_column

CODES = [f"C{number}" for number in range(60_000)]

COLUMNS = {
    "counts": ([3, 1, 4, 1], "number", 3, 0),
    "zero and one": ([0, 1, np.nan], "yes_no", 2, 1),
    "nullable": (pd.array([5, None, 7], dtype="Int64"), "number", 2, 1),
    "row numbers": (range(1, 31), "id", 30, 0),
    "user_id": ([116, 337, 377], "id", 3, 0),
    "site id": ([1, 1, 2], "category", 2, 0),
    "objects": (np.array([1, 2.5, None], dtype=object), "number", 2, 1),
    "lists": ([[1], [2], [1]], "category", 2, 0),
    "answers": (pd.Categorical(["Yes", "no"], ["maybe", "Yes", "no"]), "yes_no", 2, 0),
    "truths": ([True, True], "yes_no", 1, 0),
    "a late level": (pd.Categorical(["yes"] * 3000 + ["other"]), "category", 2, 0),
    "days": (pd.to_datetime(["2024-01-31", None]), "date", 1, 1),
    "codes": (CODES, "id", MANY + 1, 0),
    "codes, each twice": (np.repeat(CODES, 2), "category", MANY + 1, 0),
    "sentences": ([f"it is {code}" for code in CODES[:30]], "text", 30, 0),
    "nothing": (np.array([], dtype=float), "number", 0, 0),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_profile(name):
    values, *expected = COLUMNS[name]
    found = profile_column(pd.DataFrame({name: values}), name)
    assert [found.kind, min(found.distinct, MANY + 1), found.missing] == expected


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Region_No", "category"),
        ("store_nbr", "category"),
        ("site number", "category"),
        ("Bundesland", "category"),
        ("Versuchsperson", "category"),
        ("n_region", "number"),
        ("sales_per_store", "number"),
    ],
)
def test_numbered_places_and_subjects_are_no_measurements(name, kind):
    data = pd.DataFrame({name: list(range(1, 16)) * 4})
    assert dscore.describe_columns(data).loc[name, "kind"] == kind
