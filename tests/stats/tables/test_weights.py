import pickle
import re

import numpy as np
import pytest

import dscore
from dscore.recipe.call import defaults
from dscore.recipe.catalog import ANALYSES, PAGE_OF
from tests.examples import cases


def mean(data, **options):
    return dscore.summarize(data, value="y", **options)


def test_a_marked_weight_applies_unless_it_is_turned_off(survey):
    marked, known = dscore.set_role(survey, columns=["w"], role="weight"), survey.dropna(subset="y")
    weighted, plain = mean(marked, where="y > 0"), mean(marked, weights=False)
    assert weighted.table["estimate"][0] == pytest.approx(np.average(known.y, weights=known.w))
    assert plain.table["estimate"][0] == pytest.approx(known.y.mean())
    assert "ignores the weights in 'w'" in plain.cautions[0]
    assert dscore.summarize(marked, value="w").weights is None


def test_a_name_alone_raises_a_doubt_and_changes_nothing(survey):
    found = mean(survey.rename(columns={"w": "survey_weight"}))
    assert found.weights is None
    assert "named like a survey weight" in found.cautions[0]


def test_rows_without_a_weight_are_counted_and_negative_weights_refused(survey):
    survey.loc[:1, "w"] = [0, np.nan]
    found = mean(survey, weights="w")
    assert found.table.equals(mean(survey[2:], weights="w").table)
    assert (found.n_excluded, found.cautions[0][:19]) == (5, "2 rows are left out")
    with pytest.raises(dscore.InputError, match="must be 0 or more"):
        mean(survey.assign(w=-survey["w"]), weights="w")


def test_equal_weights_give_the_usual_mean_and_median(survey):
    known = survey.dropna(subset="y").assign(w=0.1).head(100)
    assert np.allclose(mean(known, weights="w").table, mean(known).table)
    assert mean(known, weights="w", statistic="median").table["estimate"][0] == known.y.median()


def test_an_analysis_without_weights_says_so_in_the_library(survey):
    marked = dscore.set_role(survey, columns=["w"], role="weight")
    said = dscore.compare_groups(marked, value="y", by="arm").cautions
    assert sum("ignores the weights in 'w'" in caution for caution in said) == 1
    assert "ignores" not in str(dscore.compare_groups(survey, value="y", by="arm").cautions)
    assert pickle.loads(pickle.dumps(dscore.spread)) is dscore.spread  # noqa: S301


@pytest.mark.thorough
@pytest.mark.parametrize("example", [x for x in cases(ANALYSES) if x.id.endswith("-1")])
def test_every_analysis_uses_a_marked_weight_or_says_that_it_does_not(example):
    tables = [dscore.load_sample(name).assign(w=2.0) for name in example.samples]
    tables = [dscore.set_role(table, columns=["w"], role="weight") for table in tables]
    options = {name: value for name, value in example.options.items() if name != "weights"}
    result = example.function(*tables, **options)
    name = example.function.__name__
    view = ANALYSES[name].view(result)
    said = sum("ignores the weights in 'w'" in caution for caution in view.cautions)
    weighted = "weights" in defaults(example.function) or PAGE_OF[name] == "regression"
    if weighted:
        words = " ".join([view.headline, *view.notes, view.method, view.for_paper])
        assert said or re.search("[Ww]eight.*'w'|'w'.*weight", words)
    else:
        assert said == bool(tables)
