import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dscore
from dscore import InputError
from dscore.recipe.call import record
from dscore.recipe.catalog import ANALYSES
from dscore.recipe.recipe import Recipe, Source, digest_of, recipes_from_json, recipes_to_json
from dscore.recipe.runner import Runner
from dscore.recipe.script import script
from dscore.ui.workspace import CACHE
from tests.examples import EXAMPLES

MEAN = Recipe(sources=(Source("iris"),), call=record(dscore.bootstrap, value="sepal_length"))


def run(recipe):
    return Runner({}, CACHE).view(recipes_from_json(json.dumps([recipe]))[0])


def as_dict(recipe):
    return json.loads(recipes_to_json([recipe]))[0]


def calling(**options):
    return {"call": {"function": "bootstrap", "options": MEAN.call.options | options}}


def test_a_call_records_its_defaults():
    assert MEAN.call.options["seed"] == 0
    assert MEAN.call.options["statistic"] == "mean"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "format 99"),
        ({"surprise": 1}, "not a dscore recipe"),
        ({"call": {"function": "read_table", "options": {}}}, "no analysis 'read_table'"),
        ({"call": {"function": "bootstrap", "options": {"data": 1}}}, "no option 'data'"),
        ({"steps": [{"function": "eval", "options": {}}]}, "no preparation step 'eval'"),
        ({"steps": [{"function": "remove_columns", "options": {}}]}, "needs the option"),
        ({"steps": [{"function": "remove_columns", "options": {}}] * 201}, "limit is 200"),
        ({"sources": []}, "takes 1 table"),
        ({"sources": [{"name": "data.csv"}]}, "no sample"),
        ({"sources": [{"name": "a", "digest": "0"}]}, "not here"),
        ({"sources": [{"name": "a", "digest": "0", "options": {"source": "b"}}]}, "no option"),
        ({"note": "x" * 3_000_000}, "limit is 2,000 kB"),
        (calling(resamples="9"), "'resamples' cannot be '9'"),
        (calling(resamples=10**12), "limit is 1,000,000"),
        (calling(confidence=95), "confidence must be"),
        (calling(value="height"), "no column 'height'"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        run(as_dict(MEAN) | change)


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000, b"\xff\x00"], ids=range(5))
def test_what_is_no_recipe_is_refused(text):
    with pytest.raises(InputError):
        recipes_from_json(text)


def test_knowing_a_digest_does_not_open_another_visitors_table():
    content = b"secret\n1\n2\n"
    source = Source("mine.csv", digest_of(content))
    assert len(Runner({source.digest: content}, CACHE).table(source)) == 2
    with pytest.raises(InputError, match="not here"):
        Runner({}, CACHE).table(source)


def test_users_text_stays_text_in_the_script(tmp_path, monkeypatch):
    name = "x'\")\nraise SystemExit #\\"
    monkeypatch.chdir(tmp_path)
    dscore.load_sample("iris").rename(columns={"sepal_length": name}).to_parquet("it's.csv")
    source = Source("../it's.csv", digest_of(Path("it's.csv").read_bytes()))
    recipe = Recipe(sources=(source,), call=record(dscore.bootstrap, value=name), note=name)
    names = {}
    exec(script([recipe]), names)  # noqa: S102
    assert names["result"].estimate == pytest.approx(5.843333)


ATOMS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 40),
    st.sampled_from([10**30, -(10**30), 1e-300, 1e300, 0.999999999]),
    st.floats(-2, 2),
    st.text(max_size=4),
    st.sampled_from([*dscore.load_sample("churn").columns, "yes", "monthly", "species"]),
)
VALUES = ATOMS | st.lists(ATOMS | st.lists(ATOMS, max_size=3), max_size=3)


@given(st.data())
def test_an_altered_recipe_runs_or_is_refused(data):
    examples = [example for example in EXAMPLES if example.function.__name__ in ANALYSES]
    recipe = as_dict(examples[data.draw(st.integers(0, len(examples) - 1))].recipe())
    options = recipe["call"]["options"]
    name = data.draw(st.sampled_from(sorted(options)))
    if isinstance(options[name], dict) and options[name]:
        options, name = options[name], data.draw(st.sampled_from(sorted(options[name])))
    options[name] = data.draw(VALUES)
    with suppress(InputError):
        assert run(recipe).headline
