"""The files that the lab scientist and the marketer bring."""

import numpy as np
import pandas as pd

DAYS = ["Day 1", "Day 3", "Day 7"]
ABSENT_MOUSE = "M05"
LEAK = "ExitSurvey"


def write_assay(path):
    """16 mice with 3 wells each, as a spreadsheet in a German locale saves them."""
    random = np.random.default_rng(7)
    rows = []
    for number in range(1, 17):
        treatment, growth = ("Vehicle", [0, 0.1, 0.2]) if number <= 8 else ("Drug", [0, 0.5, 1.1])
        visits = 2.5 + random.normal(0, 0.3) + np.array(growth) + random.normal(0, 0.15, 3)
        for well in (1, 2, 3):
            readings = np.exp(visits + random.normal(0, 0.08, 3)).round(2)
            rows.append([f"M{number:02}", treatment, well, *readings])
    wells = pd.DataFrame(rows, columns=["Mouse", "Treatment", "Well", *DAYS])
    wells.loc[wells["Mouse"] == ABSENT_MOUSE, DAYS[-1]] = np.nan
    body = wells.to_csv(sep=";", decimal=",", index=False)
    path.write_text(f"IL-6 in serum (pg/ml), run 12;;;;;\n{body}", encoding="utf-8")
    return wells


def write_customers(telco, this_month, next_month):
    """Only those who left were sent an exit survey. Next month has no survey and no answer."""
    customers = pd.read_csv(telco, dtype=str, keep_default_na=False)
    answered = np.random.default_rng(7).random(len(customers)) < 0.98
    surveyed = np.where((customers["Churn"] == "Yes") & answered, "sent", "not sent")
    known, new = customers.assign(**{LEAK: surveyed}).iloc[:6_000], customers.iloc[6_000:]
    known.to_csv(this_month, index=False)
    new.drop(columns="Churn").to_csv(next_month, index=False)
    return known, new
