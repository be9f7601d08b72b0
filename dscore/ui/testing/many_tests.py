"""The widgets for a repeated test and for a drift check."""

import streamlit as st

from dscore.errors import InputError
from dscore.stats import testing
from dscore.stats.testing.many import OF_TWO_GROUPS, WITHOUT_SIDES
from dscore.ui.form import Analysis, Form
from dscore.ui.pickers import columns_of, groupings, identifiers, measures
from dscore.ui.testing import controls
from dscore.ui.testing.controls import Asked, Options, fitting
from dscore.ui.upload import offer_second_file

DRIFTS: list[Analysis] = [testing.drift, testing.group_drift]

_TESTS = {
    "two_sample_t": "Two means (Welch)",
    "two_proportions": "Two proportions",
    "anova": "Several means (Welch)",
    "chi_squared": "Counts (chi-squared)",
    "paired_t": "Paired means",
    "one_sample_t": "Mean against a value",
    "pearson": "Pearson correlation",
    "spearman": "Spearman correlation",
    "mann_whitney": "Mann-Whitney (ranks)",
    "wilcoxon": "Paired Wilcoxon (ranks)",
    "kruskal_wallis": "Kruskal-Wallis (ranks)",
    "ks_two_sample": "Kolmogorov-Smirnov",
}
_PRESELECTED = 12
_LIVE_CELLS = 10_000_000
_CELLS_PER_TEST = 30_000  # what one more test costs, however few its rows


def many_tests(form: Form) -> Asked:
    workspace = form.workspace
    answers, numbers = columns_of(workspace, "yes_no"), measures(workspace)
    usual = "two_proportions" if len(answers) > len(numbers) else "two_sample_t"
    test = form.choice("test", "Test", _TESTS, usual if groupings(workspace) else "pearson")
    options: Options = {"test": test} | _against(form, test)
    names = numbers
    if test == "two_proportions":
        names = list(dict.fromkeys(answers + groupings(workspace, most=2)))
    elif test == "chi_squared":
        names = groupings(workspace)
    taken = options.get("by"), options.get("subject")
    names = fitting(names, *taken, need="an outcome of the right kind")
    likely = [name for name in names if name in answers or test != "two_proportions"] or names
    options["outcomes"] = form.several("outcomes", "Outcomes", names, likely[:_PRESELECTED])
    if not options["outcomes"]:
        raise InputError("Choose at least one outcome.")
    splits = [name for name in groupings(workspace) if name not in (*taken, *options["outcomes"])]
    options["subgroups"] = subgroups = form.optional("subgroups", "For each level of", splits)
    options["adjustment"] = controls.adjustment(form)
    with st.expander("More options"):
        if test == "two_proportions":
            found = form.levels_of(options["outcomes"][0])
            options["positive"] = form.optional(
                "positive", "Share of", found, none="Yes, or the rarer level"
            )
        if test not in WITHOUT_SIDES:
            options["alternative"] = controls.alternative(form, ("Higher", "Lower"))
        options["confidence"] = controls.confidence(form)
    parts = workspace.columns[subgroups].distinct if subgroups else 1
    cells = len(options["outcomes"]) * (len(workspace.data) + parts * _CELLS_PER_TEST)
    return Asked(testing.repeat_test, options, cells > _LIVE_CELLS)


def drift_check(form: Form) -> Asked | None:
    workspace = form.workspace
    splits = controls.two_way_splits(form)
    usual = None if form.restored([testing.drift]) else next(iter(splits), None)
    by = form.optional(
        "drift by", "Compare", splits, form.saved("by", usual), "This file with another"
    )
    options: Options = {}
    if by is not None:
        options = {"by": by, "groups": controls.two_levels(form, by)}
    elif not offer_second_file(workspace, "The other file"):
        return None
    names = [name for name in workspace.columns if name != by]
    linked = form.saved("columns") if form.restored(DRIFTS) else None
    options["columns"] = (
        form.several("drift columns", "Columns", names, linked or (), placeholder="All") or None
    )
    options["adjustment"] = controls.adjustment(form)
    with st.expander("More options"):
        options |= {"confidence": controls.confidence(form), "seed": form.seed()}
    cells = len(options["columns"] or names) * (len(workspace.data) + _CELLS_PER_TEST)
    return Asked(testing.drift if by is None else testing.group_drift, options, cells > _LIVE_CELLS)


def _against(form: Form, test: str) -> Options:
    """What each outcome is compared with."""
    workspace = form.workspace
    if test == "one_sample_t":
        return {"null_value": form.number("null_value", "Stated value", 0.0)}
    if test in ("pearson", "spearman"):
        return {"by": form.choice("by", "Against", fitting(measures(workspace), need="numbers"))}
    splits = controls.two_way_splits(form) if test in OF_TWO_GROUPS else groupings(workspace)
    by = form.choice("by", "Groups from", fitting(splits, need="a column of groups"))
    if test not in OF_TWO_GROUPS:
        return {"by": by, "groups": controls.some_levels(form, by, "Groups")}
    options: Options = {"by": by, "groups": controls.two_levels(form, by)}
    if test in ("paired_t", "wilcoxon"):
        names = fitting(identifiers(workspace), by, need="a column that names the subjects")
        options["subject"] = form.choice("subject", "Subject", names)
    return options
