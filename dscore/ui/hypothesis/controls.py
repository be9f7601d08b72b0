"""Widgets that several questions share, and the test that they lead to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from dscore import keep_correction
from dscore.core.errors import InputError
from dscore.recipe.call import defaults, record
from dscore.table.columns import Level, raw_numbers
from dscore.table.kinds import is_logged
from dscore.ui.comparing import FIRST_OR_SECOND, alternative
from dscore.ui.form import Analysis, Form
from dscore.ui.pickers import groupings, measures
from dscore.ui.text import literal

Options = dict[str, Any]

_COUNT_NAMES = ("count", "counts", "n", "freq", "frequency")
_LIVE_DRAWS = 1e9  # rows times resamples that two groups take about half a second over
_SHUFFLE_COST = 10  # a full shuffle, against picking one of two groups


@dataclass(frozen=True)
class Candidate:
    """A test on offer: an analysis, and the options that make it this test."""

    title: str
    function: Analysis
    variant: Options = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    """The call that the widgets ask for. A `slow` one waits for a click."""

    function: Analysis
    options: Options
    slow: bool = False


def pick_test(form: Form, candidates: Sequence[Candidate], reason: str) -> Candidate:
    """The first candidate is the recommended one, for this `reason`."""
    titles = {each.title: each.title for each in candidates}
    best = candidates[0].title
    linked = [
        each.title
        for each in candidates
        if form.restored([each.function])
        and all(form.saved(k) == v for k, v in each.variant.items())
    ]
    # Keyed by the recommendation, so that a new recommendation resets the choice.
    chosen = form.choice(f"test beside {best}", "Test", titles, (linked or [best])[0])
    st.caption(literal(f"Recommended: {best}. {reason}"))
    return next(each for each in candidates if each.title == chosen)


def ask(
    form: Form,
    test: Candidate,
    options: Options,
    sides: tuple[str, str] | None = FIRST_OR_SECOND,
    *,
    shuffles: bool = False,
) -> Request:
    """Add the options that every test has. `shuffles` marks the slower kind of permutation."""
    accepted, options = defaults(test.function), options | test.variant
    draws = len(form.workspace.data) * (_SHUFFLE_COST if shuffles else 1)
    if sides and "alternative" in accepted:
        options["alternative"] = alternative(form, sides)
    with st.expander("More options"):
        options["confidence"] = confidence(form)
        if "second_opinion" in accepted:
            options["second_opinion"] = form.flag(
                "second_opinion",
                "Second opinion",
                draws * accepted["resamples"] <= _LIVE_DRAWS,
                help="Check the result by permutation and by the bootstrap.",
            )
        resampled = options.get("second_opinion", options.get("permute", "resamples" in accepted))
        if resampled:
            options |= {"resamples": form.resamples(accepted["resamples"]), "seed": form.seed()}
    by_row = bool(resampled) and test.function.__name__ not in ("fisher_exact", "ks_two_sample")
    return Request(
        test.function, options, by_row and draws * options["resamples"] > 2 * _LIVE_DRAWS
    )


def confidence(form: Form) -> float:
    linked = round(1 - form.saved("confidence", 0.95), 12)
    note = "Intervals follow it: 0.05 gives 95% intervals."
    alpha = form.number("alpha", "Significance level (α)", linked, 1e-9, 0.5, 0.01, help=note)
    return round(1 - alpha, 12)


def guessed(form: Form, guess: Any) -> Any:
    """The guess, unless the page was opened from a link: what a link leaves out stays out."""
    return None if form.saved("analyses") else guess


def numbers_first_logged(form: Form) -> list[str]:
    """The columns of numbers, logs first: whoever took logs means to test them."""
    data = form.workspace.data
    names = measures(form.workspace)
    return sorted(names, key=lambda name: not is_logged(data, name)) if data.attrs else names


def outcomes(form: Form) -> list[str]:
    """Numbers, then answers, then other categories."""
    columns = form.workspace.columns
    categories = sorted(groupings(form.workspace), key=lambda name: columns[name].kind != "yes_no")
    names, count = dict.fromkeys(numbers_first_logged(form) + categories), likely_count(form)
    return sorted(names, key=lambda name: name == count)


def is_number(form: Form, name: str) -> bool:
    return form.workspace.columns[name].kind == "number"


def some_levels(form: Form, by: str, label: str, name: str = "groups") -> list[Level] | None:
    return form.several(name, label, form.levels_of(by), placeholder="All") or None


def offer_logs(form: Form, setting: str, names: Sequence[str]) -> None:
    """One click keeps the logs of these columns, and puts them in the widget named `setting`."""
    workspace = form.workspace
    if not all(workspace.derive(_can_be_logged, name) for name in names):
        return
    note = "Compares ratios (fold changes) and not differences, and tames skew."
    if st.button("Take logs", help=note, icon=":material/function:"):
        logs = {f"log {name}": name for name in names}
        steps = [
            record(keep_correction, value=name, name=logged, method="log")
            for logged, name in logs.items()
            if logged not in workspace.columns
        ]
        workspace.set_steps([*workspace.work.steps, *steps])
        form.save(setting, list(logs) if setting == "columns" else next(iter(logs)))
        st.rerun()


def likely_count(form: Form) -> str | None:
    """In a table that is already counted, each combination of categories has one row."""
    workspace = form.workspace
    name = next((name for name in measures(workspace) if name.lower() in _COUNT_NAMES), None)
    keys = [other for other in groupings(workspace) if other != name and not is_number(form, other)]
    return name if name and keys and workspace.derive(_one_row_each, keys) else None


def count_column(form: Form, *taken: str | None) -> str | None:
    names = [name for name in measures(form.workspace) if name not in taken]
    if not names:
        return None
    likely = guessed(form, likely_count(form))
    note = (
        "For a table that is already counted: the column that says how many cases a row stands for."
    )
    return form.optional("count", "Cases per row", names, likely, none="One", help=note)


def stated_shares(form: Form, count: int, linked: Sequence[float] | None) -> list[float] | None:
    """None for equal shares."""
    text = form.text(
        "stated shares",
        "Expected shares",
        ", ".join(map(str, linked or ())),
        help="One number per level, as shares (0.3, 0.7), percentages (30, 70) or a ratio "
        "(3:7). Leave it empty for equal shares.",
    )
    try:
        shares = [float(part) for part in re.split(r"[\s,;:/%]+", text) if part]
    except ValueError:
        raise InputError("Write the expected shares as numbers, such as 30, 70.") from None
    if not shares:
        return None
    if len(shares) != count or not all(0 < share < 1e12 for share in shares):
        raise InputError(f"Give {count} expected shares, each above 0, or none for equal shares.")
    return shares if max(shares) < 1 else [share / sum(shares) for share in shares]


def _can_be_logged(data: pd.DataFrame, name: str) -> bool:
    return not is_logged(data, name) and not (raw_numbers(data, name) <= 0).any()


def _one_row_each(data: pd.DataFrame, keys: list[str]) -> bool:
    return not data[keys].head(100_000).duplicated().any()
