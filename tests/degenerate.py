"""Ways to make a table as unhelpful as it can be while its columns keep their names."""

import numpy as np
import pandas as pd


def on_numbers(change):
    def spoil(data):
        numeric = data.select_dtypes("number")
        return data.assign(**{name: change(values * 1.0) for name, values in numeric.items()})

    return spoil


def on_categories(change):
    def spoil(data):
        chosen = data.select_dtypes(["category", "str"])
        return data.assign(**{name: change(values) for name, values in chosen.items()})

    return spoil


def _one_class(values):
    return pd.Series(values.dropna().iloc[0], values.index, values.dtype)


def _class_of_one(values):
    spoiled = _one_class(values)
    spoiled.iloc[-1] = values[values != spoiled.iloc[0]].dropna().iloc[0]
    return spoiled


SPOILERS = {
    "no rows": lambda data: data.head(0),
    "one row": lambda data: data.head(1),
    "three rows": lambda data: data.head(3),
    "one column": lambda data: data.iloc[:, -1:],
    "all missing": lambda data: data.mask(np.ones(data.shape, bool)),
    "numbers missing": on_numbers(lambda values: values * np.nan),
    "constant": on_numbers(lambda values: values * 0 + 0.1),
    "zeros": on_numbers(lambda values: values * 0),
    "infinities": on_numbers(lambda values: values.mask(values.index % 7 == 0, np.inf)),
    "huge": on_numbers(lambda values: values * 1e300),
    "large": on_numbers(lambda values: values * 1e50),
    "small": on_numbers(lambda values: values * 1e-50),
    "tiny": on_numbers(lambda values: values * 1e-300),
    "one class": on_categories(_one_class),
    "a class of one": on_categories(_class_of_one),
    "distinct text": on_categories(lambda values: "a few words " + values.index.astype("str")),
}
