"""What each column is taken to be, from a file as people save it."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.recipe.recipe import digest_of, recipes_from_json
from dscore.recipe.runner import Runner
from dscore.table.columns import levels, numbers, positive_code
from dscore.table.inference.condition_names import measurements, replicate_labels
from dscore.table.inference.marks import sound_marks, without_absent_levels
from dscore.table.inference.missing_codes import likely_missing_codes
from dscore.table.inference.profile import profile, profile_column
from dscore.table.inference.roles import (
    likely_target,
    predictor_first,
    subject_columns,
    time_column,
)

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
NOISE = np.random.RandomState(0).randn(400)


def as_file(columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def read(columns, **options):
    return dscore.read_table(as_file(columns), **options)


PRE = np.array([150, 141, 162, 155, 148, 171])
POST = PRE - [9, 12, 11, 10, 13, 11]
PRESSURE = {"patient": list("abcdef") * 2, "time": ["pre"] * 6 + ["post"] * 6, "bp": [*PRE, *POST]}
PAIRED = {"value": "bp", "by": "time", "subject": "patient"}


@pytest.mark.parametrize("make", [read, pd.DataFrame])
def test_long_and_wide_data_give_one_sign(make):
    wide = dscore.paired_t(pd.DataFrame({"pre": PRE, "post": POST}), columns=["pre", "post"])
    long = dscore.paired_t(make(PRESSURE), **PAIRED)
    assert (long.labels, long.estimate) == (["pre", "post"], wide.estimate)


def stored_result(columns, function, **options):
    content = as_file(columns)
    source = {"name": "old.csv", "digest": digest_of(content)}
    stored = {"version": 1, "sources": [source], "call": {"function": function, "options": options}}
    return Runner({source["digest"]: content}).result(*recipes_from_json(json.dumps([stored])))


def test_a_stored_recipe_keeps_its_sign_and_its_positive_class():
    assert stored_result(PRESSURE, "paired_t", **PAIRED).estimate == pytest.approx(-11)
    classes = {"y": [1, 1, 2, 2, 2, 2], "score": [6, 5, 4, 3, 2, 1]}
    assert stored_result(classes, "roc", target="y", score="score").auc == 1
    assert dscore.roc(read(classes), target="y", score="score").auc == 0


def test_a_scale_is_taken_by_rank_tests_and_formulas():
    first, second = [0, 1, 1, 2, 3, 3, 4, 4], [2, 2, 3, 3, 3, 4, 4, 4]
    data = read(
        {"g": list("aaaabbbb"), "q1": np.take(AGREEMENT, first), "q2": np.take(AGREEMENT, second)}
    )
    assert list(data["q1"].cat.categories) == AGREEMENT
    means = dscore.compute_column(data, name="m", expression="mean(q1, q2)")["m"]
    assert means.tolist() == (1 + np.add(first, second) / 2).tolist()
    ranked = dscore.mann_whitney(data, value="q1", by="g")
    assert ranked.p_value == dscore.mann_whitney(data.assign(n=first), value="n", by="g").p_value


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([1, 2, 3, 4, 5] * 8 + [99] * 4, [99]),
        ([1, 2, 3, 4, 5] * 8 + [9] * 4 + [8] * 2, [8, 9]),
        ([1, 2, 3, 4, 5] * 8 + [-9, -9, 98, 99, 99], [-9, 98, 99]),
        ([*range(18, 90)] * 5 + [-999] * 8, [-999]),
        ([*range(18, 90)] * 5 + [-1] * 8, [-1]),
        ([*range(18, 90), 999], [999]),
        ([*range(18, 100)] * 5, []),
        ([*range(60, 91), 99, 99, 99], []),
        ([*range(1, 10)] * 5, []),
        ([-1, 0, 1, 2, 3] * 9, []),
        ([0, 1, 2, 3, 4] * 9 + [9], []),
        ([0] * 60 + [1] * 20 + [2, 2, 2, 3, 4, 5] + [8] * 3, []),
        ([199, 299, 499, 799, 999] * 9, []),
        ([9, 99, 999] * 9, []),
    ],
)
def test_likely_missing_codes(values, codes):
    assert likely_missing_codes(np.sort(np.array(values, float))) == codes


def test_missing_codes_are_named_in_place_of_the_skew_that_they_cause():
    data = read({"q": [1, 2, 3, 4, 5] * 8 + [99] * 4, "a": [*AGREEMENT * 8, *["Don't know"] * 4]})
    found = [(x.concern, x.columns, x.example) for x in dscore.describe(data).attention]
    assert found[:2] == [
        ("missing_codes", ("q",), (99,)),
        ("missing_codes", ("a",), ("Don't know",)),
    ]
    assert "skewed" not in [each[0] for each in found]
    cleaned = dscore.set_missing(data, columns=["a"], codes=["Don't know"])
    assert (profile_column(cleaned, "a").kind, np.nanmean(numbers(cleaned, "a"))) == ("ordered", 3)


@pytest.mark.parametrize(
    ("other", "positive"),
    [(1, 2), (-1, 1), (0, 1), ("negative", "positive"), ("control", "case"), ("ham", "spam"),
     ("not churned", "churned"), ("stayed", "left"), ("survived", "died"), ("B", "M"),
     ("<=50K", ">50K"), ("non-smoker", "current"), ("No", "Yes")],
)  # fmt: skip
@pytest.mark.parametrize("count", [2, 8])
def test_the_positive_class_does_not_depend_on_prevalence(other, positive, count):
    found = levels(read({"y": [positive] * count + [other] * (10 - count), "x": NOISE[:10]}), "y")
    assert found.labels[positive_code(found, None)] == positive


@pytest.mark.parametrize(
    ("name", "values", "kind", "role"),
    [
        ("region", [*range(1, 16)] * 4, "category", "none"),
        ("rooms", [*range(1, 16)] * 4, "number", "none"),
        ("days_in_hospital", [*range(1, 16)] * 4, "number", "none"),
        ("subject", range(101, 121), "id", "subject"),
        ("no", range(101, 121), "id", "id"),
        ("year", range(2001, 2021), "number", "time"),
        ("student", [*range(1, 9)] * 3, "category", "subject"),
        ("student", ["Yes", "No"] * 9, "yes_no", "none"),
        ("child", NOISE, "number", "none"),
        ("visitors", [3, 9, 4, 9, 12, 30], "number", "none"),
        ("time", NOISE, "number", "none"),
        ("weight", NOISE, "number", "none"),
        ("survey_weight", NOISE, "number", "weight"),
        ("n", [4, 9, 2], "number", "count"),
        ("well", [1, 2, 3] * 2, "number", "replicate"),
        ("visit", ["a", "b"] * 3, "category", "occasion"),
        ("dob", pd.date_range("1990", periods=3), "date", "none"),
        ("lap", pd.to_timedelta([1, 2], "min"), "duration", "none"),
    ],
)
def test_kinds_and_roles(name, values, kind, role):
    data = pd.DataFrame({name: values})
    found = profile_column(data, name)
    assert (found.kind, found.role) == (kind, role)
    assert subject_columns(data) == [name] * (role == "subject")
    assert time_column(data) == (name if role == "time" else None)


def test_a_student_is_a_subject_to_cautions_and_to_averaging():
    data = pd.DataFrame(
        {"student": np.repeat(range(1, 9), 3), "g": list("ab") * 12, "y": NOISE[:24]}
    )
    assert measurements(data) == ["y"]
    assert "'student'" in " ".join(dscore.two_sample_t(data, value="y", by="g").cautions)
    data = dscore.set_role(data, columns=["student"], role="none")
    assert subject_columns(data) == []


@pytest.mark.parametrize(
    ("names", "target"),
    [("age default? loan? y?", "y"), ("age sex? smoker? charges", "charges"), ("y x1 x2?", "y"),
     ("carat price x y z", "price"), ("survived? age sex? fare", "survived"), ("a b? c", "c")],
)  # fmt: skip
def test_the_likely_target(names, target):
    data = pd.DataFrame({x.strip("?"): NOISE > 0 if "?" in x else NOISE for x in names.split()})
    assert likely_target(profile(data)).value == target


def test_dose_explains_response():
    data = pd.DataFrame({"dose": [0, 5, 10, 100] * 5, "response": NOISE[:20]})
    assert predictor_first(profile(data), ["response", "dose"]) == ["dose", "response"]


@pytest.mark.parametrize("pattern", ["Q{}_{}", "202{}-0{}", "item{}.{}"])
def test_questions_and_months_are_no_replicates(pattern):
    assert replicate_labels([pattern.format(a, b) for a in (1, 2) for b in (1, 2, 3)]) is None


def test_labelled_codes_keep_their_numbers_and_their_yes():
    data = pd.DataFrame({"q": [0, 4, 2, None], "ill": [1, 0, 0, 1]})
    data = dscore.label_levels(data, columns=["q"], labels={"0": "nil", "4": "full"}, ordered=True)
    data = dscore.label_levels(data, columns=["ill"], labels={"1": "flu", "0": "well"})
    assert levels(data, "q").labels == ["nil", "2", "full"]
    np.testing.assert_array_equal(numbers(data, "q"), [0, 4, 2, np.nan])
    assert dscore.describe_columns(data).loc["ill", "positive"] == "flu"


def test_a_level_that_is_not_on_the_scale_is_named():
    data = pd.DataFrame({"q": ["bronze", "Gold ", "tin"]})
    with pytest.raises(dscore.InputError, match="'tin'"):
        dscore.set_scale(data, columns=["q"], order=["bronze", "silver", "gold"])
    scaled = dscore.set_scale(data[:2], columns=["q"], order=["bronze", "silver", "gold"])
    assert numbers(scaled, "q").tolist() == [1, 3]


def test_marks_survive_steps_and_parquet_but_name_no_level_that_left():
    data = dscore.set_positive(
        pd.DataFrame({"who": list("abc"), "x": [1, 2, 3]}), columns=["who"], positive="a"
    )
    data = dscore.label_columns(data, labels={"x": "Size"}, units={"x": "cm"})
    data = dscore.rename_column(dscore.filter_rows(data, condition="x > 1"), column="x", name="s")
    file = io.BytesIO()
    without_absent_levels(data).to_parquet(file)
    assert dscore.read_table(file.getvalue()).attrs == {
        "dscore": {"s": {"label": "Size", "unit": "cm"}}
    }
    assert (
        sound_marks({"dscore": {"x": {"label": 1, "scores": {"a": "b"}, "kind": [], "z": 1}}}) == {}
    )
