import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import average_precision_score

from dscore import precision_recall


@pytest.mark.parametrize("score", ["a", "b"])
def test_average_precision_agrees_with_scikit_learn(table, score):
    result = precision_recall(table, target="y", score=score)
    assert result.average_precision == approx(average_precision_score(table["y"], table[score]))
    assert result.interval[0] < result.average_precision < result.interval[1]
    assert result.base_rate == table["y"].mean()


def test_precision_is_read_where_a_recall_is_first_reached():
    table = pd.DataFrame({"y": [1, 0, 0, 1, 0], "s": [5, 4, 3, 2, 1]})
    line = precision_recall(table, target="y", score="s").lines[0]
    precision = dict(zip(line.x, line.y, strict=True))
    assert [precision[0.5], precision[1]] == [1, 0.5]


def test_tied_scores_have_the_precision_of_random_order(table):
    result = precision_recall(table.assign(s=1), target="y", score="s")
    assert result.lines[0].y == approx(table["y"].mean())
    assert result.average_precision == approx(table["y"].mean())
