import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dscore
from dscore.recipe.call import record
from dscore.recipe.recipe import Recipe, Source, digest_of, on_other_files, recipes_from_json
from dscore.recipe.runner import Runner
from dscore.recipe.script import script
from dscore.recipe.second_steps import on_new_files, prepare_second

FIRST = "name,x,target / a,-99,0 / b,1,1 / c,2,0 / d,3,1 / e,6,1"
NEW = "name,x / a,-99 / b,0 / c,2 / d,13"
FILES = {}
RUNNER = Runner(FILES)


def source(text, name="table.csv", **options):
    content = text.replace(" / ", "\n").encode()
    FILES[digest_of(content)] = content
    return Source(name, digest_of(content), options)


def prepared(*steps, scoring=True):
    return prepare_second(RUNNER, source(FIRST), steps, source(NEW), scoring=scoring).table


def compute(name, expression, **options):
    return record(dscore.compute_column, name=name, expression=expression, **options)


def test_a_table_for_scoring_keeps_its_rows_and_its_id():
    steps = (
        record(dscore.filter_rows, condition="x > 0"),
        record(dscore.keep_columns, columns=["x", "target"]),
    )
    assert prepared(*steps).shape == (4, 2)
    assert prepared(*steps, scoring=False).shape == (2, 1)


def test_a_scored_row_that_a_filter_would_have_spared_a_formula_is_blank():
    table = prepared(record(dscore.filter_rows, condition="x > 0"), compute("log x", "log(x)"))
    assert table["log x"].isna().tolist() == [True, True, False, False]


def test_a_removal_stays_if_a_later_step_needs_it():
    steps = (
        record(dscore.remove_columns, columns=["name"]),
        record(dscore.rename_column, column="x", name="name"),
    )
    assert prepared(*steps)["name"].tolist() == [-99, 0, 2, 13]


@pytest.mark.parametrize(
    ("condition", "remove", "left"),
    [
        ('name != "c" and (target = 1 or x > 0)', False, "abd"),
        ('name != "c" and x > 0 or target = 1', False, "abcd"),
        ('target = 0 and x > 0 || name = "d"', True, "abc"),
        ("x > median(x)", False, "d"),
    ],
)
def test_a_table_that_leaves_is_filtered_as_far_as_its_columns_allow(condition, remove, left):
    steps = [record(dscore.filter_rows, condition=condition, remove=remove)]
    assert "".join(prepared(*steps, scoring=False)["name"]) == left
    steps.append(record(dscore.remove_columns, columns=["name", "target"]))
    assert list(prepared(*steps, scoring=False)) == ["x"]


def test_a_filter_that_would_leave_nothing_is_not_skipped():
    with pytest.raises(dscore.InputError, match="No row would be left"):
        prepared(record(dscore.filter_rows, condition='name = "e"'), scoring=False)


def test_missing_codes_apply_without_the_target_and_before_the_mean_is_learned():
    missing = record(dscore.set_missing, columns=["x", "target"], codes=[-99])
    table = prepared(missing, compute("x", "x - mean(x)"))
    np.testing.assert_array_equal(table["x"], [np.nan, -3, -1, 10])


def test_a_column_that_cannot_be_recomputed_is_not_passed_off_as_prepared():
    assert list(prepared(compute("x", "x * target"))) == ["name"]


def training_rows():
    random = np.random.RandomState(0)
    rows = []
    for row in range(80):
        x, town = random.gamma(3), random.choice(["Oslo", "oslo ", "Bern", "Rome"])
        hours = "refused" if row % 3 == 0 else row % 7
        rows.append(f"{x:.3f},{town},{hours},{'yes' if x + random.randn() > 3 else 'no'}")
    return rows


LEARNING = (
    record(dscore.set_missing, columns=["hours", "sold"], codes=["refused"]),
    record(dscore.merge_spellings, column="town"),
    record(dscore.merge_levels, column="town", levels=["Bern", "Rome"], into="south"),
    record(dscore.order_levels, column="town", order=["south"]),
    record(dscore.fill_blanks, columns=["hours"], method="median", by=["town"]),
    record(dscore.keep_correction, value="x", method="rank_normal", name="normal"),
    record(dscore.keep_correction, value="x", method="histogram", name="binned"),
    record(dscore.keep_correction, value="x", method="box_cox", name="power"),
    compute("rank", "rank(x)", by=["town"]),
    compute("bin", "bins(x, 3)"),
    compute("size", 'if(x > median(x), "large", "small")'),
    record(dscore.filter_rows, condition="x < quantile(x, 0.95)"),
    compute("x", "(x - mean(x)) / sd(x)"),
    record(dscore.change_kind, column="size", kind="yes_no", yes="large"),
)
ROWS = st.builds(
    "{},{},{}".format,
    st.sampled_from(["-1", "0.5", "2.25", "3", "40", "9000", ""]),
    st.sampled_from(["Oslo", "OSLO", "Rome", "Paris"]),
    st.sampled_from(["refused", "2", "600", ""]),
)


@cache
def trained():
    first = source(" / ".join(["x,town,hours,sold", *training_rows()]))
    return first, dscore.fit_forest(RUNNER.table(first, LEARNING), target="sold", trees=10)


@settings(max_examples=12, deadline=None)
@given(ROWS, st.lists(ROWS, min_size=1, max_size=6))
def test_a_row_is_prepared_and_scored_alike_alone_and_among_any_others(row, others):
    first, model = trained()
    found = []
    for rows in ([row], [row, *others], [row, *(r.rsplit(",", 1)[0] for r in training_rows())]):
        new = source(" / ".join(["x,town,hours", *rows]), header_row=1)
        second = prepare_second(RUNNER, first, LEARNING, new, scoring=True)
        assert list(second.skipped) == [11]
        cells = [None if pd.isna(cell) else cell for cell in second.table.iloc[0]]
        found.append((cells, np.asarray(model.predict_proba(second.table))[0].tolist()))
    assert found[0] == found[1] == found[2]


def test_the_first_tables_own_rows_get_the_values_that_they_had():
    first, _ = trained()
    again = prepare_second(RUNNER, first, LEARNING, first, scoring=False).table
    pd.testing.assert_frame_equal(again, RUNNER.table(first, LEARNING))


def test_a_format_1_recipe_and_its_script_standardise_by_the_first_table(tmp_path, monkeypatch):
    lines = {"old.csv": range(40), "new.csv": [-1, *range(100, 139)]}
    sources = [source(" / ".join(["x", *map(str, xs)]), name) for name, xs in lines.items()]
    steps = [
        {"function": "compute_column", "options": {"name": "x", "expression": expression}}
        for expression in ("sqrt(x) ^ 2", "(x - mean(x)) / sd(x)")
    ]
    stored = {
        "version": 1,
        "sources": [{"name": each.name, "digest": each.digest} for each in sources],
        "steps": steps,
        "second_steps": steps,
        "call": {"function": "drift", "options": {}},
    }
    (recipe,) = recipes_from_json(json.dumps([stored]))
    expected = [np.nan, *(np.arange(100, 139) - 19.5) / np.std(np.arange(40), ddof=1)]
    np.testing.assert_allclose(RUNNER.table(*recipe.tables()[1])["x"], expected)
    assert "'x' is blank in 1 row" in " ".join(RUNNER.view(recipe).cautions)
    monkeypatch.chdir(tmp_path)
    for each in sources:
        (tmp_path / each.name).write_bytes(FILES[each.digest])
    exec(script([recipe]), names := {})  # noqa: S102
    np.testing.assert_allclose(names["second"]["x"], expected)


def test_a_rerun_reads_all_of_a_longer_file_and_keeps_the_joined_one():
    old, new = (source(" / ".join(["x", *map(str, range(n))])) for n in (400, 600))
    join = record(dscore.join_table, source("x,y / 1,2 / 2,5"), on=["x"])
    cut = Source(old.name, old.digest, {"last_row": 301})
    recipes = [Recipe(sources=(cut,), steps=(join,), call=record(dscore.describe))]
    assert RUNNER.table(*on_other_files(recipes, [new])[0].tables()[0]).shape == (600, 2)
    assert RUNNER.table(*on_other_files(recipes, [old])[0].tables()[0]).shape == (300, 2)


def test_a_rerun_still_joins_the_other_sheet_of_its_workbook():
    orders, shops = (Source("old.xlsx", "1", {"sheet": name}) for name in ("orders", "shops"))
    steps = (record(dscore.join_table, shops, on=["shop"]),)
    recipe = Recipe(sources=(orders,), steps=steps, call=record(dscore.describe))
    (moved,) = on_other_files([recipe], [Source("new.xlsx", "2", {"sheet": "June"})])
    assert [(s.digest, s.options["sheet"]) for s in moved.all_sources()] == [
        ("2", "June"),
        ("2", "shops"),
    ]


def test_a_rerun_reads_a_new_second_file_as_it_read_the_first():
    first = source("day,n / 25/01/2024,1200 / 26/01/2024,3400")
    second = source('day,n / 01/02/2024,"2,896" / 03/02/2024,700')
    recipe = Recipe(sources=(Source("a"), Source("b")), call=record(dscore.drift))
    (moved,) = on_new_files(RUNNER, [recipe], [first, second])
    table = RUNNER.table(*moved.tables()[1])
    assert (table["n"].tolist(), table["day"].dt.month.tolist()) == ([2896, 700], [2, 2])


def test_a_joined_file_is_not_served_from_the_cache_to_one_who_lacks_it():
    join = record(
        dscore.join_table, source("species,secret / setosa,1 / virginica,2"), on=["species"]
    )
    RUNNER.table(Source("iris"), [join])
    with pytest.raises(dscore.InputError, match="is not here"):
        Runner({}, RUNNER.cache).table(Source("iris"), [join])
