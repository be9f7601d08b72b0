import json
from collections import defaultdict

import pytest

import dscore
from dscore.table.inference.profile import profile

# The commonest kind of each table, and the columns of any other kind.
KINDS = {
    "adult": (
        "category",
        {"number": "age fnlwgt education-num capital-gain capital-loss hours-per-week"},
    ),
    "cookie_cats": ("yes_no", {"id": "userid", "category": "version", "number": "sum_gamerounds"}),
    "diamonds": ("number", {"category": "cut color clarity"}),
    "iris": ("number", {"category": "species"}),
    "letter_recognition": ("number", {"category": "letter"}),
    "penguins": ("number", {"category": "species island sex"}),
    "sms_spam": ("text", {"category": "type"}),
    "telco_churn": (
        "category",
        {
            "id": "customerID",
            "number": "tenure MonthlyCharges TotalCharges",
            "yes_no": "SeniorCitizen Partner Dependents PhoneService PaperlessBilling Churn",
        },
    ),
    "titanic": (
        "number",
        {
            "id": "PassengerId",
            "yes_no": "Survived",
            "text": "Name",
            "category": "Sex Ticket Cabin Embarked",
        },
    ),
}


@pytest.mark.parametrize("name", KINDS)
def test_tables_get_the_right_kinds(public_data, name):
    reading = dscore.read_file(public_data / "tables" / f"{name}.csv")
    usual, others = KINDS[name]
    found = defaultdict(list)
    for column in profile(reading.table).values():
        found[column.kind].append(column.name)
    assert {kind: " ".join(names) for kind, names in found.items() if kind != usual} == others
    assert (reading.set_aside, reading.doubts()) == ((), [])


def test_a_wide_table_with_numbers_for_names(public_data):
    table = dscore.read_table(public_data / "tables" / "arrhythmia_wide.csv")
    assert table.select_dtypes("number").shape == (420, 279)


def test_files_as_people_saved_them(public_data):
    folder = public_data / "files"
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        reading = dscore.read_file(folder / name, **expected.get("options", {}))
        table = reading.table
        assert (table.shape, reading.doubts()) == ((expected["rows"], expected["columns"]), []), (
            name
        )
        for found, wanted in zip(table.columns, expected["names"] or [], strict=False):
            assert not wanted or found.split() == wanted.split(), name
        for check in expected["checks"]:
            column = table.iloc[:, check["position"]]
            assert column.count() == check.get("present", column.count()), name
            assert "first" not in check or str(column.iloc[0]) == check["first"], name
            assert "mean" not in check or column.mean() == pytest.approx(check["mean"], rel=1e-8), (
                name
            )
