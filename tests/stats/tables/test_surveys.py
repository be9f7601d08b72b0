import numpy as np
import pandas as pd
import pytest
import scipy
from numpy.testing import assert_allclose

import dscore

SCALE = {"columns": ["q1", "q2", "q3", "q4"], "reverse": ["q3"]}
WORDS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def in_words(survey):
    words = dict(enumerate(WORDS, 1))
    return survey.assign(**{name: survey[name].map(words) for name in SCALE["columns"]})


def as_uploaded(data):
    return dscore.read_table(data.to_csv(index=False).encode())


def test_alpha_matches_psych(survey, r):
    found = dscore.scale_reliability(survey, **SCALE)
    assert_allclose([found.alpha, *found.interval], r["alpha"])
    assert_allclose(found.items[list(r["items"])], pd.DataFrame(r["items"]))
    assert (found.n_excluded, found.cautions) == (2, ())
    assert "'q3'" in dscore.scale_reliability(survey, columns=SCALE["columns"]).cautions[0]


def test_weighted_alpha_matches_the_survey_package(survey, r):
    found, (alpha, error) = (
        dscore.scale_reliability(survey, **SCALE, weights="w"),
        r["weighted_alpha"],
    )
    reach = scipy.stats.t.ppf(0.975, 117) * error / (1 - alpha)
    expected = 1 - (1 - alpha) * np.exp([0, reach, -reach])
    assert_allclose([found.alpha, *found.interval], expected)


@pytest.mark.parametrize("saved", [lambda data: data, as_uploaded])
def test_words_score_as_numbers_even_if_an_item_lacks_some(survey, saved):
    survey["q1"] = survey["q1"].replace({3: 4})
    survey["q4"] = survey["q4"].clip(2, 4)
    worded = in_words(survey).fillna({"q2": "Don't know"})
    ours, plain = (dscore.scale_reliability(data, **SCALE) for data in (saved(worded), survey))
    pd.testing.assert_frame_equal(ours.items, plain.items)


def test_a_missing_code_is_pointed_out(survey):
    survey.loc[:2, "q1"] = 99
    assert "99 looks like a code" in dscore.scale_reliability(survey, **SCALE).cautions[0]


def test_a_score_reverses_as_the_first_table_did():
    first = pd.DataFrame({"a": [1, 5, None], "b": [5, 2, 4]})
    scale = {"name": "s", "columns": ["a", "b"], "reverse": ["b"]}
    assert_allclose(dscore.scale_score(first, **scale)["s"], [1, 4.5, np.nan])
    assert_allclose(dscore.scale_score(first, **scale, statistic="sum", fewest=1)["s"], [2, 9, 4])
    assert dscore.scale_score(pd.DataFrame({"a": [2], "b": [3]}), first, **scale)["s"][0] == 2.5


def test_ratings_are_shares_of_those_who_answered(survey):
    found = dscore.rating_items(in_words(survey), columns=["q2", "q3"], by="arm", weights="w")
    theirs = pd.crosstab(survey.arm, survey.q2, survey.w, aggfunc="sum", normalize="index")
    assert_allclose(found.shares.loc["q2"], theirs)
    assert_allclose(found.table.loc["q2", "share"], theirs[4] + theirs[5])
    assert (list(found.shares), found.table.loc["q2", "missing"].sum()) == (WORDS, 2)


def test_agreeing_is_on_the_right_even_if_nobody_disagrees():
    def sides(answers):
        return dscore.rating_items(pd.DataFrame({"q": answers}), columns=["q"]).sides

    assert sides(WORDS[2:]) == [0, 1, 1]
    assert sides(["Disagree", "Agree", "Strongly agree"]) == [-1, 1, 1]


def test_items_on_no_scale_are_refused(survey):
    with pytest.raises(dscore.InputError, match="not on one scale"):
        dscore.rating_items(survey, columns=["g"])


@pytest.mark.parametrize(
    "columns",
    [
        {"how": ["bus; bike", "bus", "bike;Bus", "bus", None]},
        {"how": ["bus, bike", "bus", "bike, bus", "bus", None]},
        {"bus": [1, 1, 1, 1, None], "bike": [1, 0, 1, 0, None]},
        {"bus": [1, 1, 1, 1, None], "bike": [1, None, 1, None, None]},
        {"bus": ["Checked"] * 4 + [None], "bike": ["Checked", "Unchecked"] * 2 + [None]},
        {"q_1": ["bus"] * 4 + [None], "q_2": ["bike", None, "bike", None, None]},
    ],
)
def test_ticks_read_alike_however_they_are_held(columns):
    data = pd.DataFrame(columns)
    found = dscore.ticked_options(data, columns=list(data))
    assert (found.table["share"].to_dict(), found.n_excluded) == ({"bus": 1, "bike": 0.5}, 1)
    assert dscore.ticked_options(data, columns=list(data), base="all").table["share"]["bus"] == 0.8


def test_options_may_be_named_in_several_columns():
    data = pd.DataFrame({"first": ["bus", "bike", "car"], "second": ["bike", "bus", "bus"]})
    found = dscore.ticked_options(data, columns=list(data)).table["count"]
    assert found.to_dict() == {"bus": 3, "bike": 2, "car": 1}


def test_a_comma_in_brackets_divides_nothing():
    data = pd.DataFrame({"how": ["Web (blogs, forums), Radio", "Radio"]})
    found = dscore.ticked_options(data, columns=["how"]).table["count"]
    assert found.to_dict() == {"Radio": 2, "Web (blogs, forums)": 1}


def test_codes_of_one_and_two_are_not_guessed():
    data = pd.DataFrame({"bus": [1, 1, 2], "bike": [2, 2, 1]})
    with pytest.raises(dscore.InputError, match="which means ticked"):
        dscore.ticked_options(data, columns=list(data))
    found = dscore.ticked_options(data, columns=list(data), positive=1)
    assert found.table["count"].to_dict() == {"bus": 2, "bike": 1}
