"""Regression at a million rows beside glum, pyfixest and statsmodels, standard errors included.

Run `python -m benchmarks.regression`. glum and pyfixest are not among the project's requirements.
"""

import sys
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import dscore
from benchmarks.timing import report, seconds
from dscore.core.randomness import random_state

ROWS = 1_000_000
NUMBERS = [f"x{index}" for index in range(10)]
LEVELS = {"a": 5, "b": 12, "c": 40}
FEATURES = [*NUMBERS, *LEVELS]
FAMILIES = {"linear": "normal", "logistic": "binomial", "count": "poisson"}


def simulated(rows: int, family: str) -> pd.DataFrame:
    random = random_state(0)
    data = pd.DataFrame({name: random.randn(rows) for name in NUMBERS})
    linear = data.to_numpy() @ np.linspace(-0.3, 0.3, len(NUMBERS))
    for name, count in LEVELS.items():
        codes = random.randint(count, size=rows)
        data[name] = pd.Categorical.from_codes(codes, pd.Index([f"l{x}" for x in range(count)]))
        linear += 0.3 * random.randn(count)[codes]
    if family == "linear":
        return data.assign(y=linear + random.randn(rows))
    if family == "logistic":
        return data.assign(y=(random.logistic(size=rows) < linear) * 1)
    return data.assign(y=random.poisson(np.exp(linear)))


def ours(data: pd.DataFrame, family: Any) -> float:
    found = dscore.regression(data, target="y", features=FEATURES, family=family)
    return float(found.table["standard_error"]["x0"])


def with_glum(data: pd.DataFrame, family: str) -> float:
    from glum import GeneralizedLinearRegressor

    model = GeneralizedLinearRegressor(family=FAMILIES[family], alpha=0, drop_first=True)
    model.fit(data[FEATURES], data["y"])
    return float(model.std_errors(data[FEATURES], data["y"], robust=family != "logistic")[1])


def with_pyfixest(data: pd.DataFrame, family: str) -> float:
    """At its quickest: the categories are absorbed, and the errors are HC1."""
    import pyfixest

    formula = f"y ~ {' + '.join(NUMBERS)} | {' + '.join(LEVELS)}"
    if family == "logistic":
        return float(pyfixest.feglm(formula, data, family="logit", vcov="iid").se()["x0"])
    fit = pyfixest.feols if family == "linear" else pyfixest.fepois
    return float(fit(formula, data, vcov="hetero").se()["x0"])


def with_statsmodels(data: pd.DataFrame, family: str) -> float:
    import statsmodels.formula.api as formulas

    formula = f"y ~ {' + '.join(FEATURES)}"
    if family == "linear":
        return float(formulas.ols(formula, data).fit(cov_type="HC3").bse["x0"])
    if family == "logistic":
        return float(formulas.logit(formula, data).fit(disp=0).bse["x0"])
    return float(formulas.poisson(formula, data).fit(disp=0, cov_type="HC0").bse["x0"])


PEERS: dict[str, tuple[Callable[[pd.DataFrame, str], float], int]] = {
    "glum": (with_glum, 4),
    "pyfixest": (with_pyfixest, 4),
    "statsmodels": (with_statsmodels, 15),
}


def main(families: list[str]) -> None:
    warnings.simplefilter("ignore")
    for family in families:
        data, small = simulated(ROWS, family), simulated(20_000, family)
        own = seconds(partial(ours, data, family), 4)
        for name, (peer, target) in PEERS.items():
            # The small table warms the peer up, and shows that it answers the same question.
            np.testing.assert_allclose(peer(small, family), ours(small, family), rtol=0.02)
            theirs = seconds(partial(peer, data, family), 2 if name == "glum" else 1)
            report(family, own, name, theirs, target)
        tracemalloc.start()
        ours(data, family)
        peak = tracemalloc.get_traced_memory()[1] / data.memory_usage().sum()
        tracemalloc.stop()
        print(f"{family}: at its peak, {peak:.2f} times the table's memory", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(FAMILIES))
