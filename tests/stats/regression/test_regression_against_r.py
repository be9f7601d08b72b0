"""Against R (tests/reference/regression*.R) to 6 digits or more, and against NIST to 9."""

import io
import re

import numpy as np
import pandas as pd
import pytest

import dscore

FULL = {"features": ["bmi", "smoker", "region"], "interactions": [["bmi", "smoker"]]}
IN_SETTINGS = {"features": FULL["features"], "settings": {"interactions": FULL["interactions"]}}
MODELS = {
    "linear": {"target": "cost", **FULL},
    "logistic": {"target": "ill", **FULL},
    "count": {"target": "visits", "features": ["age", "smoker"], "exposure": "years"},
    "weighted": {"target": "cost", "features": ["bmi", "smoker"], "weights": "w"},
    "crossed": {"target": "cost", "features": [], "interactions": [["smoker", "region"]]},
    "numbers": {"target": "cost", "features": [], "interactions": [["bmi", "age"]]},
}


def agrees(ours, theirs, digits=7):
    np.testing.assert_allclose(np.asarray(ours, dtype=float), theirs, rtol=10.0**-digits)


@pytest.mark.parametrize("name", MODELS)
def test_coefficients_and_errors(patients, r, name):
    classic, robust, usual = (
        dscore.regression(patients, **MODELS[name], errors=errors)
        for errors in ("classic", "robust", None)
    )
    agrees(classic.table["estimate"], r[name]["estimate"])
    agrees(classic.table["standard_error"], r[name]["classic"])
    agrees(classic.table["p_value"], r[name]["p_classic"], 6)
    agrees(robust.table["standard_error"], r[name]["robust"])
    agrees(usual.table["standard_error"], r[name]["classic" if name == "logistic" else "robust"])
    if name != "weighted":
        agrees([usual.fit["aic"], usual.fit["deviance"]], [r[name]["aic"], r[name]["deviance"]])


def test_names_fit_and_terms(patients, r):
    linear, logistic, count = (
        dscore.regression(patients, **MODELS[name], errors="classic")
        for name in ("linear", "logistic", "count")
    )
    names = ["Intercept", "bmi", "smoker[yes]", "region[north]", "region[west]", "bmi:smoker[yes]"]
    assert linear.table.index.tolist() == names
    assert linear.terms.index.tolist() == ["bmi", "smoker", "region", "bmi:smoker"]
    agrees([linear.r_squared, linear.fit["adjusted_r_squared"]], r["r_squared"])
    agrees([logistic.r_squared, count.r_squared], r["pseudo_r_squared"])
    agrees(linear.terms["statistic"], r["terms"])
    agrees(logistic.terms["p_value"], r["logistic_terms"])


@pytest.mark.parametrize(("target", "name"), [("cost", "nested"), ("ill", "nested_logistic")])
def test_nested_models(patients, r, target, name):
    settings = {"interactions": FULL["interactions"], "errors": "classic"}
    found = dscore.compare_regressions(
        patients, target=target, features=FULL["features"], without=["smoker"], settings=settings
    )
    assert found.dof == 2
    agrees(found.p_value, r[name], 6)


def test_adjusted_means_and_their_pairs(patients, r):
    found = dscore.adjusted_predictions(
        patients, target="cost", features=["region", "bmi", "age"], feature="region"
    )
    agrees(found.table[["estimate", "standard_error", "low"]].T, list(r["means"].values()))
    columns = ["estimate", "standard_error", "low", "p_adjusted"]
    agrees(found.pairs[columns].T, list(r["pairs"].values()), 6)


def test_an_effect_in_each_group(patients, r):
    found = dscore.adjusted_effect(patients, target="cost", feature="bmi", **IN_SETTINGS)
    assert found.table["group"].tolist() == ["no", "yes"]
    agrees(found.table[["estimate", "low"]].T, list(r["slopes"].values()))
    agrees(
        found.interactions.loc["smoker", "statistic"],
        (r["linear"]["estimate"][-1] / r["linear"]["robust"][-1]) ** 2,
    )


def test_odds_ratios_and_percentage_points(patients, r):
    found = dscore.adjusted_effect(
        patients, target="ill", feature="smoker", features=["bmi", "region"]
    ).table.iloc[0]
    agrees(found[["estimate", "crude_estimate"]], r["odds_ratios"])
    error = (found["difference_high"] - found["difference"]) / 1.959963984540054
    agrees([found["difference"], error], r["risk_difference"])


def test_a_spline_on_a_log_predicts_within_and_beyond_its_knots(patients, r):
    model = dscore.regression(
        patients,
        target="cost",
        features=["age", "smoker", "bmi"],
        splines=["age"],
        interactions=[["age", "smoker"]],
        log_target=True,
        errors="classic",
    )
    new = pd.DataFrame({"bmi": [22, 45], "age": [30, 80], "smoker": ["no", "yes"]})
    agrees(model.predict_intervals(new), r["curved"])
    agrees(model.predict(new), np.array(r["curved"])[:, 0])


def test_influence_and_collinearity(patients, r):
    for target, name in ("cost", "cooks"), ("ill", "cooks_logistic"):
        checks = dscore.check_regression(patients, target=target, **IN_SETTINGS)
        agrees(checks.influence["cooks_distance"], r[name])
    checks = dscore.check_regression(patients, target="cost", features=["region", "bmi", "age"])
    agrees(checks.collinearity["inflation"], r["inflation"])


def test_firth(patients, r):
    found = dscore.regression(patients, target="rare", features=["bmi", "region"])
    assert found.model.is_firth
    assert any("Firth" in caution for caution in found.cautions)
    columns = ["estimate", "standard_error", "low", "high", "p_value"]
    agrees(found.table[columns].T, list(r["firth"].values()), 6)


def test_cr2(patients, r):
    found = dscore.regression(patients, target="cost", features=FULL["features"], cluster="ward")
    ours = found.table[["standard_error", "dof", "p_value"]].T
    agrees(ours, [r["cr2"][name] for name in ("error", "dof", "p_value")])
    agrees(found.terms.loc["region", "p_value"], r["cr2"]["joint"])


@pytest.mark.parametrize("name", ["Longley", "Pontius", "Norris"])
def test_nist(public_data, name):
    text = (public_data / "nist" / f"{name}.dat").read_text()
    certified = np.array(re.findall(r"(?m)^\s+B\d\s+(\S+)\s+(\S+)", text), dtype=float)
    data = pd.read_csv(io.StringIO(text.rpartition("Data:")[2]), sep=r"\s+")
    features = list(data.columns[1:])
    ways = [{"features": features}]
    if name == "Pontius":
        data["square"] = data["x"].astype(float) ** 2
        ways = [{"features": ["x", "square"]}, {"features": ["x"], "interactions": [["x", "x"]]}]
    for options in ways:
        found = dscore.regression(data, target="y", errors="classic", **options)
        agrees(found.table[["estimate", "standard_error"]], certified, 10)
