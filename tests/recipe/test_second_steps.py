import pandas as pd

import dscore
from dscore.recipe.call import record
from dscore.recipe.second_steps import second_steps
from tests.pages.driving import workspace_on

NEW = pd.DataFrame({"name": list("abcd"), "x": [-99, 0, 2, 3]})


def prepared(*steps, scoring=True):
    workspace = workspace_on("iris")
    workspace.load_second("new.parquet", NEW.to_parquet())
    runner, second = workspace.runner, workspace.work.second
    fitting = second_steps(runner, second, steps, scoring=scoring)
    return runner.table(second, tuple(fitting.values()))


def test_a_table_for_scoring_keeps_its_rows_and_its_id():
    steps = (
        record(dscore.filter_rows, condition="x > 0"),
        record(dscore.keep_columns, columns=["x"]),
    )
    assert prepared(*steps).shape == (4, 2)
    assert prepared(*steps, scoring=False).shape == (2, 1)


def test_a_filter_stays_if_a_later_step_needs_it():
    positive = record(dscore.filter_rows, condition="x > 0")
    logged = record(dscore.compute_column, name="log x", expression="log(x)")
    assert prepared(positive, logged).shape == (2, 3)


def test_missing_codes_apply_without_the_target():
    table = prepared(record(dscore.set_missing, columns=["x", "target"], codes=[-99]))
    assert table["x"].isna().tolist() == [True, False, False, False]
