"""Safe defaults, bad input, and faults that users of other tools have reported."""

import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.stats.regression import solving

COST = {"target": "cost", "features": ["bmi", "smoker"]}


def said(result, words):
    return any(words in caution for caution in result.cautions)


@pytest.mark.parametrize(
    ("target", "family"),
    [
        ("cost", "linear"),
        ("age", "linear"),
        ("smoker", "logistic"),
        ("ill", "logistic"),
        ("visits", "count"),
    ],
)
def test_the_family_follows_the_target(patients, target, family):
    assert dscore.regression(patients, target=target, features=["bmi"]).family == family
    renamed = patients.rename(columns={target: "y"})
    assert dscore.regression(renamed, target="y", features=["bmi"]).family == family


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda d: d.assign(cost=0.1), {}, "constant"),
        (lambda d: d.assign(ill=1), {"target": "ill"}, "constant"),
        (lambda d: d.head(3), {"features": ["bmi", "age", "w"]}, "more rows than terms"),
        (lambda d: d.assign(who="P" + d.index.astype(str)), {"features": ["who"]}, "an ID"),
        (lambda d: d.assign(order_id=d.index * 7), {"features": ["order_id"]}, "an ID"),
        (
            lambda d: d.assign(visits=d.visits - 1),
            {"target": "visits", "family": "count"},
            "negative",
        ),
        (lambda d: d.assign(years=0), {"target": "visits", "exposure": "years"}, "above 0"),
        (lambda d: d, {"target": "visits", "log_target": True}, "have a log"),
        (lambda d: d, {"target": "region"}, "needs two"),
        (lambda d: d, {"features": ["cost"]}, "is the target"),
        (lambda d: d, {"features": "bmi"}, "must be a list"),
        (lambda d: d, {"interactions": ["bmi", "smoker"]}, "list of pairs"),
        (lambda d: d, {"reference": {"smoker": "often"}}, "no level"),
        (lambda d: d, {"cluster": "ward", "errors": "classic"}, "ignore clusters"),
        (lambda d: d.assign(bmi=np.nan), {}, "most blanks are in 'bmi'"),
    ],
)
def test_bad_input(patients, change, options, words):
    with pytest.raises(dscore.InputError, match=words):
        dscore.regression(change(patients), **COST | options)


def test_no_convergence_is_an_error(patients, monkeypatch):
    monkeypatch.setattr(solving, "_MOST_STEPS", 2)
    with pytest.raises(dscore.InputError, match="did not converge"):
        dscore.regression(patients, target="ill", features=["bmi"])


def test_labels_follow_a_changed_reference_level(patients):
    options = {"target": "cost", "features": ["region"]}
    means = patients.groupby("region")["cost"].mean()
    settings = {"reference": {"region": "north"}}
    table = dscore.regression(patients, **options, **settings).table["estimate"]
    assert table.to_dict() == pytest.approx(
        {"Intercept": means["north"]}
        | {f"region[{level}]": means[level] - means["north"] for level in ("east", "west")}
    )
    effects = dscore.adjusted_effect(patients, **options, feature="region", settings=settings)
    for row in effects.table.itertuples():
        assert row.second == "north"
        assert row.estimate == pytest.approx(means[row.first] - means["north"])


def test_no_reference_level_or_zero_changes_a_test_of_a_term(patients):
    options = COST | {"interactions": [["bmi", "smoker"]]}
    moved = patients.assign(bmi=patients.bmi * 3 - 500)
    other = dscore.regression(moved, **options, reference={"smoker": "yes"})
    pd.testing.assert_frame_equal(dscore.regression(patients, **options).terms, other.terms)


def test_pseudo_r_squared_compares_models_on_the_same_rows(patients):
    noise = np.random.RandomState(0).randn(len(patients))
    data = patients.assign(noise=np.where(patients.index % 2, noise, np.nan))
    found = dscore.regression(data, target="ill", features=["noise"])
    assert found.r_squared < 0.05
    same_rows = dscore.regression(data.dropna(), target="ill", features=["noise"])
    assert found.r_squared == pytest.approx(same_rows.r_squared)


def test_complete_separation_is_finite_and_plainly_significant():
    data = pd.DataFrame({"dose": np.arange(20) / 2, "dead": np.arange(20) >= 10})
    found = dscore.regression(data, target="dead", features=["dose"])
    slope = found.table.loc["dose"]
    assert said(found, "Firth")
    assert 0 < slope["low"] < slope["estimate"] < slope["high"] < 100
    assert slope["p_value"] == pytest.approx(found.terms.loc["dose", "p_value"])
    assert found.r_squared < 0.95


def test_firth_adds_a_half_to_each_cell():
    data = pd.DataFrame({"g": ["a"] * 10 + ["b"] * 8, "y": [0] * 10 + [1] * 5 + [0] * 3})
    odds = dscore.regression(data, target="y", features=["g"]).table["estimate"]
    assert np.exp(odds.cumsum()).tolist() == pytest.approx([0.5 / 10.5, 5.5 / 3.5])
    rates = dscore.regression(data, target="y", features=["g"], family="count").table
    assert np.exp(rates["estimate"].cumsum()).tolist() == pytest.approx([0.5 / 10, 5.5 / 8])
    assert rates["standard_error"].min() > 1  # half an event says little


def test_a_far_value_is_not_taken_for_separation(patients):
    patients.loc[patients["ill"].idxmax(), "bmi"] = 99_999
    assert not dscore.regression(patients, target="ill", features=["bmi"]).model.is_firth


def test_a_dependent_column_is_named(patients):
    data = patients.assign(twice=2 * patients.bmi + 1)
    found = dscore.regression(data, target="cost", features=["bmi", "twice", "smoker"])
    assert said(found, "'twice'")
    assert found.table.loc["twice"].isna().all()
    without = dscore.regression(data, **COST)
    pd.testing.assert_frame_equal(found.table.drop("twice"), without.table)
    assert found.predict(data).tolist() == pytest.approx(without.predict(data).tolist())
    with pytest.raises(dscore.InputError, match="cannot be told apart"):
        dscore.adjusted_effect(data, target="cost", feature="bmi", features=["twice"])


def test_an_empty_cell_has_no_effect_and_no_prediction(patients):
    is_absent = (patients.smoker == "yes") & (patients.region == "north")
    settings = {"interactions": [["smoker", "region"]]}
    options = {"target": "cost", "features": ["bmi"]}
    found = dscore.adjusted_effect(
        patients[~is_absent], **options, feature="smoker", settings=settings
    )
    assert found.table["estimate"].isna().tolist() == [False, True, False]
    model = dscore.regression(patients[~is_absent], **options, **settings)
    assert model.predict(patients).isna().tolist() == is_absent.tolist()


def test_blanks_are_counted_and_crude_uses_the_same_rows(patients):
    patients.loc[:29, "bmi"] = np.nan
    patients.loc[25:34, "smoker"] = None
    found = dscore.adjusted_effect(patients, **COST, feature="smoker")
    assert (found.model.missing, found.n_excluded) == ({"bmi": 30, "smoker": 10}, 35)
    means = patients.dropna().groupby("smoker")["cost"].mean()
    assert found.table.loc[0, "crude_estimate"] == pytest.approx(means["yes"] - means["no"])


def test_a_subject_that_repeats_is_a_cluster():
    # Balanced clusters give the t test of their means: 10, 12, 14 against 13, 15, 17.
    data = pd.DataFrame(
        {"subject": list("abcdef"), "g": list("xxxyyy"), "y": [10, 12, 14, 13, 15, 17]}
    )
    found = dscore.regression(pd.concat([data] * 4), target="y", features=["g"])
    assert found.model.cluster == "subject"
    assert found.table.loc["g[y]", ["dof", "p_value"]].tolist() == pytest.approx(
        [4, 0.14007], abs=1e-5
    )
    ignored = dscore.regression(pd.concat([data] * 4), target="y", features=["g"], independent=True)
    assert said(ignored, "too narrow")


def test_many_clusters_of_copies_say_no_more_than_their_originals():
    random = np.random.RandomState(0)
    data = pd.DataFrame({"x": random.randn(1_500), "y": random.randn(1_500), "c": range(1_500)})
    once = dscore.regression(data, target="y", features=["x"])
    thrice = dscore.regression(pd.concat([data] * 3), target="y", features=["x"], cluster="c")
    assert thrice.model.errors == "CR1"
    np.testing.assert_allclose(thrice.table["standard_error"], once.table["standard_error"], 0.01)


def test_two_random_walks_are_not_found_related():
    random, days = np.random.RandomState(1), pd.date_range("2020-01-01", periods=200)
    alarms = {True: 0, False: 0}
    for _ in range(30):
        data = pd.DataFrame(random.randn(200, 3).cumsum(axis=0), columns=["y", "x", "z"])
        data = data.assign(date=days).sample(frac=1, random_state=0)
        for serial in alarms:
            found = dscore.regression(data, target="y", features=["x", "z"], serial=serial)
            alarms[serial] += found.table.loc["x", "p_value"] < 0.05
    assert alarms[True] <= 5 < 15 <= alarms[False]


def test_the_scale_of_sampling_weights_changes_nothing(patients):
    tables = [
        dscore.regression(
            patients.assign(w=patients.w * size), target="ill", features=["bmi"], weights="w"
        ).table
        for size in (1, 1e6)
    ]
    pd.testing.assert_frame_equal(*tables)


def test_a_level_with_one_row_leaves_every_error_finite(patients):
    patients.loc[0, "region"] = "south"
    found = dscore.regression(patients, target="cost", features=["region"])
    assert found.table["standard_error"].min() > 1
    assert said(found, "single row")


def test_an_exact_fit_has_estimates_and_no_tests(patients):
    found = dscore.regression(patients.assign(cost=0.1 * patients.bmi + 3), **COST)
    assert found.table["estimate"].tolist() == pytest.approx([3, 0.1, 0], abs=1e-12)
    assert found.table["p_value"].isna().all()


def test_a_long_table_gives_the_estimates_of_the_rows_that_it_repeats(patients):
    long, options = pd.concat([patients] * 1_101), {"target": "ill", "features": ["bmi", "region"]}
    once, often = (dscore.regression(data, **options).table for data in (patients, long))
    np.testing.assert_allclose(often["estimate"], once["estimate"], 1e-9)
    np.testing.assert_allclose(often["standard_error"] * 1_101**0.5, once["standard_error"], 1e-7)


def test_a_second_table_is_checked(patients):
    new = pd.DataFrame({"bmi": ["25", "tall", "25", "90"], "smoker": ["yes", "no", "pipe", "no"]})
    found = dscore.regression_predictions(patients, new, **COST)
    assert found.table["estimate"].isna().tolist() == [False, True, True, False]
    assert all(said(found, words) for words in ("'tall'", "'pipe'", "beyond the range"))
    with pytest.raises(dscore.InputError, match="lack 'smoker'"):
        dscore.regression_predictions(patients, new[["bmi"]], **COST)


@pytest.mark.parametrize("cluster", [None, "ward"])
def test_the_fan_is_about_as_wide_as_the_band(patients, cluster):
    found = dscore.adjusted_predictions(
        patients, **COST, feature="bmi", by="smoker", fan=200, settings={"cluster": cluster}
    )
    np.testing.assert_allclose(found.fan.std(axis=1), found.table["standard_error"], 0.35)


def test_held_out_scores_of_noise_do_not_flatter():
    random = np.random.RandomState(0)
    data = pd.DataFrame(random.randn(400, 40)).add_prefix("x").assign(y=random.rand(400) < 0.5)
    options = {"target": "y", "features": list(data.columns[:-1])}
    data["seen"] = dscore.regression(data, **options).predict(data)
    scored = dscore.add_regression_scores(data, **options, name="unseen")
    seen, unseen = (dscore.roc(scored, target="y", score=x).auc for x in ("seen", "unseen"))
    assert unseen < 0.58 < 0.65 < seen
    second = dscore.add_regression_scores(data.drop(columns="y"), data, **options, name="new")
    assert second["new"].tolist() == data["seen"].tolist()


def faulty_tables():
    random = np.random.RandomState(0)
    x, z, noise = random.randn(3, 600)
    yield "log_target", {"y": np.exp(x / 2 + noise / 2)}, {}
    yield "splines", {"y": x**2 + noise}, {}
    yield "interactions", {"y": random.logistic(size=600) < 2 * x + 2 * z + 3 * x * z}, {}
    yield "features", {"y": x + noise, "z": x + z / 20}, {}
    yield "errors", {"y": random.negative_binomial(1, 0.2, 600)}, {"errors": "classic"}
    yield "errors", {"y": noise * x}, {"errors": "classic"}


@pytest.mark.parametrize(("option", "columns", "settings"), list(faulty_tables()))
def test_advice_names_the_fault_and_following_it_ends_it(option, columns, settings):
    x, z, _ = np.random.RandomState(0).randn(3, 600)
    data, features = pd.DataFrame({"x": x, "z": z} | columns), ["x", "z"]
    first = dscore.check_regression(data, target="y", features=features, settings=settings).advice[
        0
    ]
    assert option in first.changes
    settings = settings | first.changes
    features = settings.pop("features", features)
    assert not dscore.check_regression(
        data, target="y", features=features, settings=settings
    ).advice


def test_an_influential_row_is_named_by_its_place_in_the_table(patients):
    patients.loc[0, "bmi"] = np.nan
    patients.loc[9, "bmi"] = 270
    assert dscore.check_regression(patients, **COST).advice[-1].rows == (10,)
