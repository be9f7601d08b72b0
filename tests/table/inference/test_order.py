import numpy as np
import pandas as pd
import pytest

from dscore.table.columns import levels, numbers
from dscore.table.inference.missing_codes import likely_missing_codes
from dscore.table.inference.natural_levels import described_like, with_natural_levels
from dscore.table.inference.order import natural_order, scale_scores
from dscore.table.inference.positive import likely_positive
from dscore.table.inference.profile import profile_column

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]

ORDERS = [
    " / ".join(f"g{number}" for number in range(1, 13)),
    "0 mg / 5 mg / 10 mg / 100 mg",
    "placebo / 0.25 mg / 0.5 mg / 500 mg / 1 g",
    "-10 °C / -5 °C / 0 °C / 20 °C",
    "under 18 / 18-24 / 25-34 / 100+",
    "<$5,000 / $5,000-$19,999 / $20,000-$100,000 / >$100,000",
    "<=50K / >50K",
    "6 h / 3 days / 2 weeks / 1 month / 1 year",
    "plate-1 / plate-2 / plate-10",
    "A1 / A2 / A10 / B1",
    "pre / mid / post",
    "Before / After",
    "pre-test / post-test / follow-up",
    "score_before / score_after",
    "baseline / week 2 / week 12 / follow-up",
    "baseline / 3 months / 12 months",
    "pre / post1 / post2",
    "Mon / Tue / Wed / Sat / Sun",
    "January / February / April / December",
    "Nov 2023 / Dec 2023 / Jan 2024",
    "Q3 2023 / Q4 2023 / Q1 2024",
    "2023-11 / 2023-12 / 2024-01",
    "first / second / third / fourth",
    "S / M / L / XL",
    "low dose / medium dose / high dose",
    "low / high",
    " / ".join(AGREEMENT),
    " / ".join([*AGREEMENT, "Don't know"]),
    "Disagree strongly / Neither agree nor disagree / Agree strongly",
    "Very dissatisfied / Somewhat dissatisfied / Somewhat satisfied / Very satisfied",
    "Never / Rarely / Sometimes / Often / Always",
    "none / mild / moderate / severe",
    "Poor / Fair / Good / Very good / Excellent",
    "Not at all important / Slightly important / Very important / Extremely important",
    "1 - Strongly disagree / 2 / 3 / 10 - Strongly agree",
    "vorher / nachher",
    "Avant / Pendant / Après",
    "Pre-op / Intra-op / Post-op",
    "Montag / Dienstag / Mittwoch / Freitag",
    "enero / febrero / abril / diciembre",
    "Never / Once a month / Once a week / Every day",
    "nie / selten / manchmal / oft / immer",
    "Normal / Mild / Moderate / Severe",
    "low / med / high",
    "Placebo / Low dose / Medium dose / High dose",
    "Not important / Slightly important / Important / Very important",
    "F / M",
    "control / treatment",
    "Adelie / Chinstrap / Gentoo",
    "east / north / south",
]


@pytest.mark.parametrize("order", ORDERS)
def test_natural_order(order):
    assert natural_order(sorted(order.split(" / "))) == order.split(" / ")


@pytest.mark.parametrize(
    ("labels", "scores"),
    [
        (AGREEMENT, [1, 2, 3, 4, 5]),
        (["Agree"], [4]),
        (["Neutral", "Strongly agree"], [3, 5]),
        (["Strongly disagree", "Disagree", "Agree", "Strongly agree"], [1, 2, 3, 4]),
        (["Strongly disagree", "Somewhat agree", "Agree"], [1, 5, 6]),
        (["Often"], [4]),
        (["never", "sometimes", "always"], [1, 2, 3]),
        (["mild", "severe"], [2, 4]),
        (["0 = None", "1 = Mild", "3 = Severe"], [0, 1, 3]),
        (["1 - Strongly agree", "2", "3", "7 - Strongly disagree"], [1, 2, 3, 7]),
        (["Not useful", "Somewhat useful", "Useful", "Extremely useful"], [1, 2, 3, 4]),
    ],
)
def test_a_score_is_the_place_on_the_whole_scale(labels, scores):
    assert list(scale_scores(labels).values()) == scores


@pytest.mark.parametrize(
    "labels", ["fraud/not fraud", "north", "1 - Male/2 - Female/3 - Other", "1/2/3", "5 mg/10 mg"]
)
def test_other_levels_have_no_scores(labels):
    assert scale_scores(labels.split("/")) is None


@pytest.mark.parametrize(
    "pair",
    [
        "inactive/active",
        "Unemployed/Employed",
        "nondiabetic/diabetic",
        "HIV-/HIV+",
        "ok/defective",
        "rejected/hired",
        "low/high",
    ],
)
def test_the_positive_level_goes_by_meaning_in_either_order(pair):
    no, yes = pair.split("/")
    assert (likely_positive([no, yes]).value, likely_positive([yes, no]).value) == (1, 0)


def test_the_lowest_price_is_no_missing_code():
    assert likely_missing_codes(np.repeat([9.0, 19, 29, 49], 10)) == []


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_a_scale_is_known_in_any_dataframe(dtype):
    data = pd.DataFrame({"q": pd.Series([*AGREEMENT, None], dtype=dtype)})
    assert profile_column(data, "q").kind == "ordered"
    np.testing.assert_array_equal(numbers(data, "q"), [1, 2, 3, 4, 5, np.nan])
    assert levels(data, "q").labels == (sorted(AGREEMENT) if dtype == "category" else AGREEMENT)


def test_items_share_their_scale_and_a_second_table_keeps_it():
    four = ["Strongly disagree", "Disagree", "Agree", "Strongly agree"]
    first = with_natural_levels(pd.DataFrame({"q1": four, "q2": four[2:] * 2}, dtype="category"))
    assert first["q2"].cat.ordered
    assert numbers(first, "q2").tolist() == [3, 4, 3, 4]
    second = pd.DataFrame({"q1": ["Agree"]}, dtype="category")
    assert numbers(described_like(first, second), "q1").tolist() == [3]


@pytest.mark.parametrize(
    ("full", "other", "scores"),
    [
        ("Poor/Fair/Good/Very good/Excellent", "Fair/Good", [2, 3]),
        ("Strongly disagree/Disagree/Agree/Strongly agree", "Agree/Refused", [3]),
        (
            "/".join([*AGREEMENT, "Somewhat disagree", "Somewhat agree"]),
            "/".join(AGREEMENT),
            [1, 2, 3, 4, 5],
        ),
    ],
)
def test_an_item_is_scored_on_the_scale_that_it_belongs_to(full, other, scores):
    items = {"a": pd.Series(full.split("/")), "b": pd.Series(other.split("/"))}
    data = with_natural_levels(pd.DataFrame(items).astype("category"))
    assert numbers(data[: len(scores)], "b").tolist() == scores
