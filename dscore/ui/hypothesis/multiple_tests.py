"""The widgets for a repeated test and for a drift check."""

import dscore
from dscore.stats.hypothesis.multiple_tests import (
    CORRELATIONS,
    OF_ONE_GROUP,
    OF_TWO_GROUPS,
    WITHOUT_SIDES,
)
from dscore.table.columns import Level
from dscore.ui import repeats
from dscore.ui.comparing import (
    adjustment,
    alternative,
    fitting,
    textbook_correlation,
    two_levels,
    worded,
)
from dscore.ui.form import Analysis, Form
from dscore.ui.hypothesis import controls
from dscore.ui.hypothesis.controls import Options, Request
from dscore.ui.page import NeededError
from dscore.ui.pickers import columns_of, groupings, is_counter, measures, two_way_splits
from dscore.ui.question_settings import more_options
from dscore.ui.serial_correlation import allow_for_time
from dscore.ui.upload import offer_second_file

DRIFTS: list[Analysis] = [dscore.drift, dscore.group_drift]

_TESTS = {
    "compare_groups": "Means of groups (recommended)",
    "compare_pairs": "Paired means (recommended)",
    "compare_to_value": "Mean against a value (recommended)",
    "two_sample_t": "Two means (Welch)",
    "two_proportions": "Two proportions",
    "anova": "Several means (Welch)",
    "chi_squared": "Counts (chi-squared)",
    "paired_t": "Paired t-test",
    "one_sample_t": "One-sample t-test",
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


def many_tests(form: Form) -> Request:
    workspace = form.workspace
    answers, numbers = columns_of(workspace, "yes_no"), measures(workspace)
    splits = two_way_splits(workspace)
    usual = "two_proportions" if len(answers) > len(numbers) else "compare_groups"
    if repeats.looks_long(workspace):
        usual = "compare_pairs"
    elif not splits:
        usual = "pearson"
    test = form.choice("test", "Test", _TESTS, usual)
    options: Options = {"test": test} | _against(form, test)
    names = numbers
    if test == "two_proportions":
        names = list(dict.fromkeys(answers + groupings(workspace, most=2)))
    elif test == "chi_squared":
        names = groupings(workspace)
    taken = options.get("by"), options.get("subject")
    names = fitting(names, *taken, need="an outcome that suits this test")
    shares = test == "two_proportions"
    # A column whose logs were taken would be tested twice.
    measured = [x for x in names if not is_counter(x) and f"log {x}" not in workspace.columns]
    likely = ([name for name in names if name in answers] if shares else measured) or names
    options["outcomes"] = form.several("outcomes", "Outcomes", names, likely[:_PRESELECTED])
    if not options["outcomes"]:
        raise NeededError("Choose at least one outcome.")
    splits = [name for name in groupings(workspace) if name not in (*taken, *options["outcomes"])]
    options["subgroups"] = subgroups = form.optional("subgroups", "For each level of", splits)
    options["adjustment"] = adjustment(form)
    several = (
        test == "compare_groups" and len(options["groups"] or form.levels_of(options["by"])) > 2
    )
    if test not in WITHOUT_SIDES and not several:
        options["alternative"] = alternative(form, ("Higher", "Lower"))
    with more_options(dscore.repeat_test, options):
        if shares:
            counted: dict[Level | None, str] = {None: "The positive level"}
            counted |= worded(form.levels_of(options["outcomes"][0])).items()
            options["positive"] = form.choice("positive", "Share of", counted)
        if test in CORRELATIONS:
            options["equal_var"] = textbook_correlation(form)
        options |= {"confidence": controls.confidence(form), "serial": allow_for_time(form)}
    parts = workspace.columns[subgroups].distinct if subgroups else 1
    cells = len(options["outcomes"]) * (len(workspace.data) + parts * _CELLS_PER_TEST)
    return Request(dscore.repeat_test, options, cells > _LIVE_CELLS)


def drift_check(form: Form) -> Request:
    workspace = form.workspace
    splits = two_way_splits(form.workspace)
    usual = None if form.restored([dscore.drift]) else next(iter(splits), None)
    by = form.optional(
        "drift by", "Compare", splits, form.saved("by", usual), "This file with another"
    )
    options: Options = {}
    if by is not None:
        options = {"by": by, "groups": two_levels(form, by)}
    elif offer_second_file(workspace, "The other file", scoring=False) is None:
        raise NeededError("Upload the file to compare with.")
    names = [name for name in workspace.columns if name != by]
    linked = form.saved("columns") if form.restored(DRIFTS) else None
    options["columns"] = (
        form.several("drift columns", "Columns", names, linked or (), placeholder="All") or None
    )
    options["adjustment"] = adjustment(form)
    with more_options(dscore.drift, options):
        options |= {"confidence": controls.confidence(form), "seed": form.seed()}
    cells = len(options["columns"] or names) * (len(workspace.data) + _CELLS_PER_TEST)
    return Request(dscore.drift if by is None else dscore.group_drift, options, cells > _LIVE_CELLS)


def _against(form: Form, test: str) -> Options:
    """What each outcome is compared with."""
    workspace = form.workspace
    if test in OF_ONE_GROUP:
        return {"null_value": form.number("null_value", "Stated value", 0.0)}
    if test in CORRELATIONS:
        return {"by": form.choice("by", "Against", fitting(measures(workspace), need="numbers"))}
    splits = two_way_splits(workspace)
    paired = test in ("compare_pairs", "paired_t", "wilcoxon")
    within = repeats.factors(workspace, repeats.named_subject(workspace))[0] if paired else []
    by = form.choice("by", "Groups from", fitting(within + splits, need="a column of groups"))
    two = test == "compare_groups" and len(form.levels_of(by)) == 2 and not form.saved("analyses")
    if test not in OF_TWO_GROUPS and not two:
        return {"by": by, "groups": controls.some_levels(form, by, "Groups")}
    options: Options = {"by": by, "groups": two_levels(form, by)}
    if paired:
        options["subject"] = repeats.pick_subject(form, by)
    return options
