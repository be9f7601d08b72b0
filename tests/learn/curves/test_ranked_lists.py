import pandas as pd
import pytest
from pytest import approx

from dscore import InputError, action_list, choose_threshold, load_sample, ranked_rows

OPTIONS = {"target": "churned", "models": ["linear"]}


def test_rows_are_ranked_and_ties_share_a_rank():
    table = pd.DataFrame({"y": [0, 1, 0, 1, 1], "score": [1, 5, 5, 9, None]}, index=list("abcde"))
    ranked = ranked_rows(table, target="y", score="score").table
    assert ranked["rank"].to_dict() == {"d": 1, "b": 2, "c": 2, "a": 4}
    assert list(ranked) == ["rank", "new_score", "row", "y", "score"]


def test_new_rows_get_the_model_and_threshold_that_were_tested():
    churn = load_sample("churn")
    tested = ranked_rows(churn, **OPTIONS).table
    choice = choose_threshold(churn, **OPTIONS, cost=10, gain=40)
    new_rows = churn.loc[tested.index].drop(columns="churned").sort_index()
    result = action_list(churn, new_rows, **OPTIONS, cost=10, gain=40)
    assert result.table["score"].tolist() == approx(tested["score"].tolist())
    assert result.flagged == choice.decisions.flagged
    assert result.table["flagged"].tolist() == (tested["score"] >= choice.threshold).tolist()


def test_a_score_column_is_read_from_the_new_table(table):
    new_rows = pd.DataFrame({"a": [0.1, None, 2, 0.5]})
    result = action_list(table, new_rows, target="y", score="a", threshold=0.5)
    assert result.table["flagged"].to_dict() == {2: True, 3: True, 0: False}
    assert result.n_excluded == 1


def test_a_missing_feature_is_named():
    churn = load_sample("churn")
    with pytest.raises(InputError, match="contract"):
        action_list(churn, churn.drop(columns="contract"), **OPTIONS)
