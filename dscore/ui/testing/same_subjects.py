"""From repeated measurements, long or wide, to the test that compares them."""

import re

from dscore.errors import InputError
from dscore.stats import testing
from dscore.stats.repeated_ids import is_subject_name
from dscore.stats.testing.advice import roles, suits_classic_mixed_anova
from dscore.table.columns import Level
from dscore.table.kinds import is_logged
from dscore.ui.form import Form
from dscore.ui.pickers import groupings, identifiers
from dscore.ui.testing import controls
from dscore.ui.testing.controls import Asked, Candidate, Options, ask, fitting, guessed, pick_test

_OCCASION = re.compile(
    r"(?i)(^|[\W_])((day|week|month|visit|session|time|[dtw])[\W_]*\d+|before|after|pre|post)($|[\W_])"
)
_LAYOUTS = {"wide": "A column per condition", "long": "A row per measurement"}
_MOST_FACTORS = 30


def looks_repeated(form: Form) -> bool:
    subject = _named_subject(form)
    return bool(_occasions(form) or (subject and _roles(form, subject)[0]))


def same_subjects(form: Form) -> Asked:
    subject = _named_subject(form)
    if form.saved("analyses"):
        long = form.saved("value") is not None and not form.saved("columns")
    else:
        long = not _occasions(form) and bool(subject and _roles(form, subject)[0])
    layout = form.choice("layout", "Layout", _LAYOUTS, "long" if long else "wide")
    options, steady = _long(form, subject) if layout == "long" else _wide(form, subject)
    measured = options.get("columns") or [options["value"]]
    conditions = options.get("columns") or options["groups"] or form.levels_of(options["by"])
    if not any(controls.is_number(form, name) for name in measured):
        return _answers(form, options, measured, len(conditions))
    controls.offer_logs(form, "columns" if "columns" in options else "value", measured)
    taken = [*measured, options["subject"], options.get("by")]
    splits = [name for name in groupings(form.workspace) if name not in taken]
    likely = next((name for name in steady if name in splits and len(conditions) > 2), None)
    note = "Such as the treatment: each subject is in one group throughout."
    between = form.optional(
        "between", "Groups of subjects", splits, guessed(form, likely), help=note
    )
    if between is not None:
        options["between"] = between
        options["between_groups"] = controls.some_levels(form, between, "Groups", "between_groups")
        tests = [
            Candidate("Mixed ANOVA", testing.mixed_anova, {"equal_var": True}),
            Candidate("Mixed ANOVA (unequal spreads)", testing.mixed_anova, {"equal_var": False}),
        ]
        reason = "It tests the change, the groups, and whether the groups change differently."
        if not form.workspace.derive(suits_classic_mixed_anova, **options):
            tests.reverse()
            reason += " The groups differ in size or spread, which would mislead the classic form."
    elif len(conditions) > 2:
        tests = [
            Candidate("Repeated-measures ANOVA", testing.repeated_anova),
            Candidate("Friedman (ranks, not means)", testing.friedman),
        ]
        reason = "It compares several means within each subject."
    else:
        tests = [
            Candidate("Paired t-test", testing.paired_t),
            Candidate("Paired permutation test", testing.paired_permutation_test),
            Candidate("Wilcoxon (ranks, not means)", testing.wilcoxon),
        ]
        reason = "It tests the mean of each subject's own difference."
    return ask(form, pick_test(form, tests, reason), options)


def _wide(form: Form, subject: str | None) -> tuple[Options, list[str]]:
    names, occasions = controls.outcomes(form), _occasions(form)
    columns = form.several("columns", "Conditions, in order", names, occasions or names[:2])
    if len(columns) < 2:
        raise InputError("Choose at least two columns, one for each condition.")
    others = [name for name in identifiers(form.workspace) if name not in columns]
    note = "Used only to name the subjects that are dropped as incomplete."
    subject = form.optional(
        "subject", "Subject", others, guessed(form, subject), "Row number", note
    )
    steady = [name for name in groupings(form.workspace) if not is_subject_name(name)]
    if subject is not None:
        steady = _roles(form, subject)[1]
    return {"columns": columns, "subject": subject}, steady if occasions else []


def _long(form: Form, likely: str | None) -> tuple[Options, list[str]]:
    names = fitting(identifiers(form.workspace), need="a column that names the subjects")
    subject = form.choice("subject", "Subject", names, likely)
    within, steady = _roles(form, subject)
    splits = fitting(groupings(form.workspace), subject, need="a column of conditions")
    # Not named "by": the groups of another question are seldom this one's conditions.
    by = form.choice(
        "conditions",
        "Conditions from",
        splits,
        guessed(form, (within or splits)[0]) or form.saved("by"),
    )
    value = form.choice(
        "value", "Outcome", fitting(controls.outcomes(form), subject, by, need="an outcome")
    )
    groups: list[Level] | None
    if len(form.levels_of(by)) == 2:
        groups = controls.two_levels(form, by, "condition")
    else:
        groups = controls.some_levels(form, by, "Conditions, in order")
    if groups is not None and len(groups) < 2:
        raise InputError("Choose at least two conditions, or none to compare them all.")
    return {"value": value, "by": by, "groups": groups, "subject": subject}, steady


def _answers(form: Form, options: Options, measured: list[str], conditions: int) -> Asked:
    if conditions != 2:
        raise InputError("Answers are compared in two conditions at a time. Choose two.")
    options["positive"] = controls.counted_level(form, measured[0])
    if "columns" in options:
        options["count"] = controls.count_column(form, *measured)
    tests = [Candidate("McNemar's test", testing.mcnemar)]
    return ask(
        form, pick_test(form, tests, "It compares two shares in the same subjects."), options
    )


def _named_subject(form: Form) -> str | None:
    return next(filter(is_subject_name, identifiers(form.workspace)), None)


def _roles(form: Form, subject: str) -> tuple[list[str], list[str]]:
    workspace = form.workspace
    names = groupings(workspace)[:_MOST_FACTORS]
    if workspace.columns[subject].distinct + workspace.columns[subject].missing == len(
        workspace.data
    ):
        return [], names
    return workspace.derive(roles, subject, names)


def _occasions(form: Form) -> list[str]:
    """Columns named like "day 1" or "after": the logged ones, if there are such."""
    data = form.workspace.data
    names = [
        name for name in data.columns if _OCCASION.search(name) and controls.is_number(form, name)
    ]
    logged = [name for name in names if is_logged(data, name)]
    names = logged if len(logged) > 1 else [name for name in names if name not in logged]
    return names if 2 <= len(names) <= 12 else []
