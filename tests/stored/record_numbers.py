"""Record what a release computes for its stored recipes. Run once, in a checkout of that release:

python record_numbers.py FOLDER
"""

import json
import math
import sys
from pathlib import Path

import pandas as pd

from dscore.recipe.recipe import recipes_from_json
from dscore.recipe.runner import Runner

FIELDS = [
    "n_used",
    "statistic",
    "p_value",
    "dof",
    "estimate",
    "interval",
    "effect_size",
    "auc",
    "score",
    "threshold",
]
COLUMNS = [
    "estimate",
    "low",
    "high",
    "mean",
    "p_value",
    "p_adjusted",
    "mutual_information",
    "loss",
    "auc",
    "lift",
]
MOST_ROWS = 8


def numbers_of(result):
    """The main numbers of a result, by field, or by table and column."""
    found = {name: getattr(result, name, None) for name in FIELDS}
    for name in ("table", "follow_ups", "comparisons"):
        if isinstance(table := getattr(result, name, None), pd.DataFrame):
            columns = table.columns.intersection(COLUMNS)
            found |= {f"{name}.{each}": table[each].head(MOST_ROWS).tolist() for each in columns}
    listed = {name: v if isinstance(v, tuple | list) else [v] for name, v in found.items()}
    return {
        name: [None if math.isnan(value) else value for value in values]
        for name, values in listed.items()
        if all(isinstance(value, int | float) for value in values)
    }


if __name__ == "__main__":
    folder, runner = Path(sys.argv[1]), Runner({})
    recipes = recipes_from_json((folder / "every_analysis.json").read_bytes())
    lines = [json.dumps(numbers_of(runner.result(recipe))) for recipe in recipes]
    (folder / "numbers.jsonl").write_text("\n".join(lines) + "\n")
