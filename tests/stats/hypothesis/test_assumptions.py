import numpy as np
import pandas as pd
import pytest
import scipy.stats

import dscore
from tests.stats.hypothesis.conftest import grouped

BELL = scipy.stats.norm.ppf(np.linspace(0.03, 0.97, 15))


def cautions(function=dscore.two_sample_t, **groups):
    return " ".join(function(grouped(**groups), value="y", by="g").cautions)


def test_clean_data_gets_no_caution():
    assert cautions(a=BELL + 10, b=3 * BELL + 20) == ""
    assert cautions(a=[0] * 700 + [1], b=[0] * 900 + [1] * 5) == ""


def test_an_outlier_is_named():
    assert "group 'b', 41," in cautions(a=BELL, b=[*BELL, 41])


def test_skew_matters_only_in_a_small_sample():
    assert "skewed" in cautions(a=np.exp(0.7 * BELL), b=BELL)
    assert cautions(a=np.tile(np.exp(0.7 * BELL), 60), b=BELL) == ""


def test_unequal_spreads_speak_against_a_rank_test():
    assert "spreads differ" in cautions(dscore.mann_whitney, a=4 * BELL, b=np.tile(BELL, 3))


def test_small_expected_counts_point_to_fisher():
    assert "Fisher" in dscore.typed_counts(counts=[[3, 1], [1, 6]]).cautions[0]
    assert dscore.typed_counts(counts=[[3, 1], [1, 6]], test="fisher_exact").cautions == ()
    assert dscore.typed_counts(counts=[[30, 10], [10, 60]]).cautions == ()


def test_a_repeated_id_counts_only_among_the_rows_compared():
    table = grouped(a=BELL, b=BELL + 1, c=BELL).assign(id=[*range(30), *range(15)])
    assert dscore.two_sample_t(table, value="y", by="g", groups=["a", "b"]).cautions == ()
    assert (
        "repeated" in dscore.two_sample_t(table, value="y", by="g", groups=["a", "c"]).cautions[0]
    )


def test_a_repeated_id_is_found_far_down_a_long_table():
    rows = np.arange(200_000)
    table = pd.DataFrame({"user_id": rows % 100_000, "g": rows // 100_000, "y": np.sin(rows)})
    assert "repeated" in dscore.two_sample_t(table, value="y", by="g").cautions[0]


def test_replicates_in_wide_rows_are_not_subjects():
    wells = pd.DataFrame({"mouse": np.repeat(range(5), 3), "a": BELL, "b": BELL[::-1]})
    assert "'mouse' is repeated" in dscore.paired_t(wells, columns=["a", "b"]).cautions[0]


@pytest.mark.parametrize("name", ["Subject #", "pid", "cage", "who"])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_repeats_are_found_whatever_the_column_is_called(name, noise):
    table = grouped(a=[10, 12, 14], b=[13, 15, 17]).assign(**{name: list("uvwxyz")})
    table = table.loc[table.index.repeat(4)].assign(y=lambda t: t.y + noise * np.sin(range(24)))
    for analysis in (dscore.two_sample_t, dscore.anova, dscore.bootstrap):
        assert f"'{name}' is repeated" in analysis(table, value="y", by="g").cautions[0]


def test_a_repeated_id_may_be_the_index():
    table = grouped(a=BELL, b=BELL + 1).set_axis(pd.Index([*range(15)] * 2, name="patient"))
    assert "'patient' is repeated" in dscore.two_sample_t(table, value="y", by="g").cautions[0]


def test_other_repeating_columns_are_not_ids():
    table = grouped(a=BELL, b=BELL + 1).assign(
        student=["yes", "no"] * 15,
        rack=[*[1, 2, 3] * 5, *[4, 5, 6] * 5],  # within the groups, but no more alike than any rows
        size=np.tile(np.repeat(["small", "medium", "large"], 5), 2),  # alike, but in both groups
    )
    assert dscore.two_sample_t(table, value="y", by="g").cautions == ()


def test_replicate_wells_are_noticed_everywhere():
    wells = pd.DataFrame({"mouse": np.repeat(list("vwxyz"), 3), "a": BELL, "b": BELL[::-1]})
    wells["treated"] = wells.mouse > "w"
    assert "'mouse' is repeated" in dscore.bootstrap(wells, columns=["a", "b"]).cautions[0]
    drifted = dscore.group_drift(wells, by="treated")
    assert "'mouse' is repeated" in drifted.cautions[0]
    assert list(drifted.skipped) == ["mouse"]
    with pytest.raises(dscore.InputError, match="Subject 'v' has several rows"):
        dscore.mixed_anova(wells, columns=["a", "b"], subject="mouse", between="treated")
