"""Stating what columns are: their labels, roles, scales and positive class."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_choice
from dscore.table.columns import SECONDS_IN, Level, Levels, levels, listed
from dscore.table.inference.marks import Marks, Role, marks_of, with_column, with_marks
from dscore.table.steps.checks import checked_columns

_LONGEST_LABEL = 1_000


def label_columns(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    labels: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Give columns the labels and units that sentences, axes and tables show for them.

    Options and formulas still use the columns' names.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, if `data` is a second one, which may then lack some of the columns.
    labels : dict, optional
        A label for each of some columns. An empty one takes the label away.
    units : dict, optional
        Likewise a unit. That of a duration is "seconds", "minutes", "hours" or "days", and the
        analyses then measure in it. No other values are converted.

    Returns
    -------
    DataFrame
        The same values, with the labels in `attrs`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> iris = dscore.label_columns(iris, labels={"species": "Species of iris"})
    >>> dscore.describe_columns(iris).loc["species", "label"]
    'Species of iris'
    """
    labels, units = _texts("labels", labels or {}), _texts("units", units or {})
    first = data if learn_from is None else learn_from
    changes = {name: Marks() for name in checked_columns(first, "labels", [*labels, *units])}
    for name, label in labels.items():
        changes[name]["label"] = label
    for name, unit in units.items():
        if first[name].dtype.kind == "m" and unit and unit not in SECONDS_IN:
            raise InputError(f"'{name}' is a duration. Its unit is one of {listed([*SECONDS_IN])}.")
        changes[name]["unit"] = unit
    return with_marks(data, {name: marks for name, marks in changes.items() if name in data})


def set_role(data: pd.DataFrame, *, columns: Sequence[str], role: Role) -> pd.DataFrame:
    """State the part that columns play, which defaults, cautions and splits then follow.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The columns.
    role : {"id", "subject", "occasion", "replicate", "count", "weight", "time", "target", "none"}
        "subject" says whose each row is, and "time" puts the rows in order. "none" overrules a
        wrong guess.

    Returns
    -------
    DataFrame
        The same values, with the roles in `attrs`.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.set_role(dscore.load_sample("churn"), columns=["age"], role="target")
    >>> dscore.describe_columns(churn).loc["age", "role"]
    'target'
    """
    check_choice("role", role, Role)
    changes = {name: Marks(role=role) for name in checked_columns(data, "columns", columns)}
    if role in ("target", "time", "count", "weight"):  # a table has one of each
        earlier = [name for name in data.columns if marks_of(data, name).get("role") == role]
        changes = {name: Marks(role=None) for name in earlier} | changes
    return with_marks(data, changes)


def set_positive(data: pd.DataFrame, *, columns: Sequence[str], positive: Level) -> pd.DataFrame:
    """State the level that counts as a success wherever `positive` is not given.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The columns, each of which has that level.
    positive : str, number or bool
        The level.

    Returns
    -------
    DataFrame
        The same values, with the level in `attrs`.

    Examples
    --------
    >>> import dscore
    >>> reviews = dscore.load_sample("messages")
    >>> reviews = dscore.set_positive(reviews, columns=["mood"], positive="pleased")
    >>> dscore.describe_columns(reviews).loc["mood", "positive"]
    'pleased'
    """
    found = [levels(data, name) for name in checked_columns(data, "columns", columns)]
    stated = {own.name: Marks(positive=str(own.labels[own.code_of(positive)])) for own in found}
    return with_marks(data, stated)


def set_scale(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    columns: Sequence[str],
    order: Sequence[Level],
) -> pd.DataFrame:
    """Make columns ordered categories on one scale, whose steps count as 1, 2, 3 and so on.

    Rank tests, trees and formulas then take them. Blanks stay blank.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, if `data` is a second one. A level that is not on the scale is then kept
        as a new level, and the column is not ordered.
    columns : list of str
        The columns, such as the items of a questionnaire.
    order : list of str or number
        Every step of the scale, from the lowest. A column need not have them all. Letter case and
        outer spaces are ignored.

    Returns
    -------
    DataFrame
        The table with `columns` as ordered categories whose levels are text.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> medals = pd.DataFrame({"first": ["gold", "bronze"], "second": ["silver", "bronze"]})
    >>> order = ["bronze", "silver", "gold"]
    >>> medals = dscore.set_scale(medals, columns=["first", "second"], order=order)
    >>> list(medals["first"].cat.categories)
    ['bronze', 'silver', 'gold']
    """
    steps = {} if isinstance(order, str) else {_spelling(step): str(step) for step in order}
    if not 2 <= len(steps) == len(order):
        raise InputError("Give the order as a list of at least two different levels.")
    for name in checked_columns(data, "columns", columns):
        found = levels(data, name)
        others = [str(label) for label in found.labels if _spelling(label) not in steps]
        if others and learn_from is None:
            raise InputError(
                f"'{name}' also has {listed(others)}. Add to the order what belongs on the scale, "
                "and treat the rest as missing codes first."
            )
        texts = [steps.get(_spelling(label), str(label)) for label in found.labels]
        values = _categorical(found, texts, [*steps.values(), *others], ordered=not others)
        scores = {step: float(place) for place, step in enumerate(steps.values(), 1)}
        data = with_column(
            data, name, values, kind="category" if others else "ordered", scores=scores
        )
    return data


def label_levels(
    data: pd.DataFrame, *, columns: Sequence[str], labels: Mapping[str, str], ordered: bool = False
) -> pd.DataFrame:
    """Replace codes, such as 1 and 2, by their labels, in the order of the codes.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The columns that share these codes.
    labels : dict
        The label of each code. A code without one stays as it is. No two may get the same label.
    ordered : bool, default False
        Whether the codes form a scale. Numeric codes then still count as those numbers.

    Returns
    -------
    DataFrame
        The table with `columns` as categories. Blanks stay blank.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> people = pd.DataFrame({"sex": [2, 1, 2]})
    >>> labels = {"1": "male", "2": "female"}
    >>> dscore.label_levels(people, columns=["sex"], labels=labels).sex.tolist()
    ['female', 'male', 'female']
    """
    wanted = {_spelling(code): text for code, text in _texts("labels", labels).items() if text}
    if not wanted:
        raise InputError("Give at least one code a label.")
    for name in checked_columns(data, "columns", columns):
        found = levels(data, name)
        texts = [wanted.get(_spelling(code), str(code)) for code in found.labels]
        if len(set(texts)) < len(texts):
            raise InputError(
                f"Two levels of '{name}' would get one label. Merge levels to do that."
            )
        new = dict(zip(map(str, found.labels), texts, strict=True))
        marks = Marks(
            kind="ordered" if ordered else "category", positive=new.get(str(found.positive))
        )
        if set(found.labels) <= {0, 1} and not marks["positive"]:
            marks["positive"] = wanted.get("1")
        old_scores = marks_of(data, name).get("scores") or {}
        scores = {
            text: old_scores.get(str(code), code)
            for code, text in zip(found.labels, texts, strict=True)
        }
        marks["scores"] = {text: x for text, x in scores.items() if not isinstance(x, str)}
        data = with_column(data, name, _categorical(found, texts, texts, ordered), **marks)
    return data


def _categorical(
    found: Levels, texts: list[str], order: list[str], ordered: bool
) -> pd.Categorical:
    """Level i becomes `texts[i]`."""
    categories = pd.Index(order, dtype="str")
    recode = np.append(categories.get_indexer(pd.Index(texts, dtype="str")), -1)
    return pd.Categorical.from_codes(recode[found.codes], categories, ordered)


def _spelling(level: object) -> str:
    return str(level).strip().casefold().removesuffix(".0")


def _texts(option: str, texts: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(texts, Mapping) or not all(isinstance(x, str) for x in texts.values()):
        raise InputError(f"{option} must be a dict whose values are text.")
    if any(len(text) > _LONGEST_LABEL for text in texts.values()):
        raise InputError(f"Shorten the {option} to {_LONGEST_LABEL:,} characters.")
    return {key: " ".join(text.split()) for key, text in texts.items()}
