"""What a table suggests about repeated measurements: its subjects, occasions and replicates."""

import re
from collections import defaultdict
from dataclasses import dataclass

import pandas as pd
import streamlit as st

import dscore
from dscore.recipe.call import Call, record
from dscore.stats.hypothesis.recommendation import roles
from dscore.stats.repeated_ids import is_subject_name
from dscore.table.columns import listed
from dscore.table.expressions import quote_name
from dscore.table.kinds import is_logged
from dscore.table.steps.condition_names import (
    likely_keys,
    measurements,
    replicate_labels,
    series_of_columns,
)
from dscore.ui.form import Form
from dscore.ui.page import NeededError
from dscore.ui.pickers import columns_of, groupings, identifiers, measures
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace

LAYOUTS = {"wide": "A column per condition", "long": "A row per measurement"}

_CHOOSE_COLUMNS = (
    "Choose the columns that hold the same measurement under each condition, such as before and "
    "after. If each measurement has a row of its own, change the layout."
)
_AVERAGE_FIRST = (
    "Replicates are not separate subjects, and counting them so would claim too much. "
    'Press "Average the replicates" to get one value for each subject and condition.'
)
_OCCASION = re.compile(
    r"(?i)(?<![^\W_])((day|week|month|visit|session|time|[dtw])[\W_]*\d+|\d+[\W_]*(h|hr|min)"
    r"|before|after|baseline|follow[\W_]?up|(pre|post)([\W_]?test)?)(?![^\W_])"
)
_MOST_OCCASIONS = 12
_MOST_FACTORS = 30
_ROWS_SEARCHED = 100_000


@dataclass(frozen=True)
class Replicates:
    words: str
    averaging: list[Call]


def named_subject(workspace: Workspace) -> str | None:
    return next(filter(is_subject_name, identifiers(workspace)), None)


def pick_subject(form: Form, *taken: str) -> str:
    """Rows are paired by a column that is named like a subject, or that the user chooses."""
    names = [name for name in identifiers(form.workspace) if name not in taken]
    subject = form.optional("subject", "Subject", names, named_subject(form.workspace))
    if subject is None:
        raise NeededError("Choose the column that says which subject each row belongs to.")
    return subject


def pick_conditions(form: Form, names: list[str], most: int | None = None) -> list[str]:
    """The columns of a wide table that hold one measurement under several conditions."""
    replicated = find_replicates(form.workspace)
    alike = [] if replicated else [x for x in _alike_columns(form.workspace) if x in names]
    columns = form.several("columns", "Conditions, in order", names, alike[:most], most=most)
    if len(columns) < 2:
        raise NeededError(_AVERAGE_FIRST if replicated else _CHOOSE_COLUMNS)
    return columns


def looks_long(workspace: Workspace) -> bool:
    """Whether each subject has a row for each condition."""
    within = factors(workspace, named_subject(workspace))[0]
    return bool(within) and not occasions(workspace) and not _replicate_rows(workspace)


def _repeats(workspace: Workspace, subject: str) -> bool:
    column = workspace.columns[subject]
    return column.distinct + column.missing < len(workspace.data)


def factors(workspace: Workspace, subject: str | None) -> tuple[list[str], list[str]]:
    """The columns of groups that tell a subject's rows apart, and those that stay the same."""
    names = groupings(workspace)[:_MOST_FACTORS]
    if subject is None or not _repeats(workspace, subject):
        return [], [name for name in names if not is_subject_name(name)]
    return workspace.derive(roles, subject, names)


def occasions(workspace: Workspace) -> list[str]:
    """Columns named like "weight day 1" and "weight day 7": the logged ones, if there are such."""
    by_measure = defaultdict(list)
    for name in _timed_columns(workspace):
        by_measure[_OCCASION.sub("", name, count=1).strip(" _-.").casefold()].append(name)
    series = [names for names in by_measure.values() if 2 <= len(names) <= _MOST_OCCASIONS]
    return max(
        series, key=lambda names: (is_logged(workspace.data, names[0]), len(names)), default=[]
    )


def _alike_columns(workspace: Workspace) -> list[str]:
    """Columns that may hold one measurement taken again. A length and a weight are no such pair."""
    numbers = measures(workspace)
    found = [
        occasions(workspace),
        series_of_columns(columns_of(workspace, "number"))[0],
        series_of_columns(columns_of(workspace, "yes_no"))[0],
        numbers if len(numbers) == 2 and not set(groupings(workspace)) - set(numbers) else [],
    ]
    return next((names for names in found if 2 <= len(names) <= _MOST_OCCASIONS), [])


def find_replicates(workspace: Workspace) -> Replicates | None:
    return _replicate_columns(workspace) or _replicate_rows(workspace)


def offer_averaging(workspace: Workspace) -> None:
    if replicates := find_replicates(workspace):
        st.caption(literal(replicates.words))
        if st.button("Average the replicates", type="primary"):
            workspace.set_steps([*workspace.work.steps, *replicates.averaging])
            st.rerun()


def _timed_columns(workspace: Workspace) -> list[str]:
    return [name for name in columns_of(workspace, "number") if _OCCASION.search(name)]


def _replicate_columns(workspace: Workspace) -> Replicates | None:
    names = _timed_columns(workspace)
    labels = replicate_labels(names) or []
    wells = defaultdict(list)
    for label, name in zip(labels, names, strict=False):
        wells[label].append(name)
    is_new_occasion = [_OCCASION.search(x) and x not in workspace.columns for x in wells]
    if not 0 < len(wells) <= _MOST_OCCASIONS or not all(is_new_occasion):
        return None
    if min(map(len, wells.values())) < 2:
        return None
    means = [
        record(
            dscore.compute_column, name=label, expression=f"mean({', '.join(map(quote_name, own))})"
        )
        for label, own in wells.items()
    ]
    return Replicates(
        f"{listed(list(wells), 4)} each have several columns, which look like replicates.",
        [*means, record(dscore.remove_columns, columns=names)],
    )


def _replicate_rows(workspace: Workspace) -> Replicates | None:
    subject = named_subject(workspace)
    if subject is None or not _repeats(workspace, subject):
        return None
    numbers, timed = workspace.derive(measurements), _timed_columns(workspace)
    # Rows that differ in an answer, a date or a much-repeated number (a dose) are not replicates.
    most = min(_MOST_OCCASIONS, len(workspace.data) // 4)
    codes = [x for x in numbers if workspace.columns[x].distinct <= most and x not in timed]
    labels = [*workspace.derive(likely_keys), *columns_of(workspace, "yes_no", "date"), *codes]
    keys = list(dict.fromkeys([subject, *labels]))
    averaged = [name for name in numbers if name not in keys]
    if not averaged or not workspace.derive(_often_repeat, keys):
        return None
    return Replicates(
        f"The same '{subject}' is on several rows, and a test would count each as a subject.",
        [record(dscore.average_replicates, by=keys, columns=averaged)],
    )


def _often_repeat(data: pd.DataFrame, keys: list[str]) -> bool:
    return bool(data[keys].head(_ROWS_SEARCHED).duplicated().mean() > 0.25)
