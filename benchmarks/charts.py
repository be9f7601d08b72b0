"""How long each chart of a million rows takes, and how much its figure sends."""

import time
from typing import Any

import numpy as np
import pandas as pd
import plotly.io

import dscore
from dscore.views.chart_spec import chart_spec
from dscore.views.charts.chart import chart_view

ROWS = 1_000_000

_FULLEST = {"colour": "eight", "facet": "twelve"}
CHARTS: dict[str, dict[str, Any]] = {
    "means by 60 groups": {"x": "sixty", "y": "y", "top": 60},
    "means, in full": {"x": "sixty", "y": "y", **_FULLEST},
    "stacked shares, in panels": {"x": "sixty", "y": "eight", "facet": "twelve"},
    "line by day": {"x": "at", "y": "y"},
    "line by hour": {"x": "at", "y": "y", "period": "hour"},
    "line by month, in full": {"x": "at", "y": "y", "period": "month", **_FULLEST},
    "histogram": {"x": "y"},
    "histogram, in full": {"x": "y", "bins": 100, **_FULLEST},
    "density, in full": {"x": "y", "mark": "density", **_FULLEST},
    "ECDF, in full and weighted": {"x": "y", "mark": "ecdf", "weights": "w", **_FULLEST},
    "boxes": {"x": "sixty", "y": "y", "mark": "box", "colour": "eight"},
    "violins": {"x": "sixty", "y": "y", "mark": "violin", "facet": "twelve"},
    "scatter": {"x": "x", "y": "y"},
    "smoother": {"x": "x", "y": "y", "mark": "smooth"},
    "scatter, in panels": {"x": "x", "y": "y", "facet": "twelve", "weights": "w"},
    "scatter, in full and weighted": {"x": "x", "y": "y", "weights": "w", **_FULLEST},
    "heat map, in panels": {"x": "at", "y": "sixty", "mark": "heatmap", "facet": "twelve"},
    "pairs of 6": {"x": "x", "y": "y", "mark": "pairs", "columns": list("wabc")},
}


def table() -> pd.DataFrame:
    random = np.random.default_rng(0)
    data = pd.DataFrame({name: random.normal(size=ROWS) for name in "xabc"})
    data["y"], data["w"] = np.exp(data["x"] / 2 + data["a"] / 2), random.uniform(1, 3, ROWS)
    for name, count in {"eight": 8, "twelve": 12, "sixty": 60}.items():
        names = [f"level {place}" for place in range(count)]
        data[name] = pd.Categorical.from_codes(random.integers(0, count, ROWS), pd.Index(names))
    seconds = random.integers(0, 730 * 86_400, ROWS).astype("timedelta64[s]")
    return data.assign(at=np.datetime64("2022-01-01") + seconds)


def main() -> None:
    data = table()
    for options in CHARTS.values():  # compiles and imports
        dscore.chart(data.head(500), **options)
    for name, options in CHARTS.items():
        start = time.perf_counter()
        found = dscore.chart(data, **options)
        middle = time.perf_counter()
        sent = plotly.io.json.to_json_plotly(chart_spec(chart_view(found).figures[0]))
        times = f"{middle - start:.2f} s | {time.perf_counter() - middle:.2f} s"
        print(f"| {name} | {times} | {len(sent) / 1000:.0f} kB |", flush=True)


if __name__ == "__main__":
    main()
