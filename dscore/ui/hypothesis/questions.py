"""From a question about independent rows to the test that answers it."""

import streamlit as st

import dscore
from dscore.core.errors import InputError
from dscore.stats.hypothesis import recommendation
from dscore.stats.hypothesis.kolmogorov_smirnov import PARAMETERS, Distribution
from dscore.table.columns import listed
from dscore.ui.comparing import ABOVE_OR_BELOW, counted_level, fitting, two_levels
from dscore.ui.form import Form
from dscore.ui.hypothesis import controls
from dscore.ui.hypothesis.controls import Candidate, Options, Request, ask, pick_test
from dscore.ui.navigation import link_to
from dscore.ui.pickers import groupings, two_way_splits
from dscore.ui.text import literal

_NUMBERS, _GROUPS = "a column of numbers", "a column of groups"
_FISHER = Candidate("Fisher's exact test", dscore.fisher_exact)
_SMALL_COUNTS = "Some expected counts are small, which only an exact test can bear."


def one_group(form: Form) -> Request:
    value = form.choice("value", "Column", fitting(controls.outcomes(form), need=_NUMBERS))
    if not controls.is_number(form, value):
        return _stated_shares(form, value)
    options = {"value": value, "null_value": form.number("null_value", "Stated value", 0.0)}
    tests = [
        Candidate("One-sample t-test", dscore.one_sample_t),
        Candidate("Wilcoxon (ranks, not the mean)", dscore.one_sample_wilcoxon),
    ]
    test = pick_test(form, tests, "It compares the mean with your value.")
    return ask(form, test, options, ABOVE_OR_BELOW)


def split(form: Form) -> Request:
    names = fitting(two_way_splits(form.workspace), need=_GROUPS)
    # Not named "value": a column of groups is seldom the outcome of the next question.
    linked = form.saved("value") if form.saved("analyses") else None
    return _stated_shares(form, form.choice("split", "Column", names, linked))


def two_groups(form: Form) -> Request:
    splits = fitting(two_way_splits(form.workspace), need=_GROUPS)
    choices = fitting(
        controls.outcomes(form), splits[0] if len(splits) == 1 else None, need="an outcome"
    )
    value = form.choice("value", "Outcome", choices, form.saved("columns"))
    by = form.choice("by", "Groups from", fitting(splits, value, need=_GROUPS), form.saved("rows"))
    groups = two_levels(form, by)
    options: Options = {"value": value, "by": by, "groups": groups}
    if controls.is_number(form, value):
        controls.offer_logs(form, "value", [value])
        tests = [
            Candidate("Welch's t-test", dscore.two_sample_t, {"equal_var": False}),
            Candidate("Student's t-test", dscore.two_sample_t, {"equal_var": True}),
            Candidate("Permutation test", dscore.permutation_test),
            Candidate("Mann-Whitney (ranks, not means)", dscore.mann_whitney),
        ]
        return ask(
            form,
            pick_test(
                form, tests, "It compares two means, whatever the groups' sizes and spreads."
            ),
            options,
        )
    positive, count = counted_level(form, value), controls.count_column(form, value, by)
    tests = [Candidate("Two proportions", dscore.two_proportions), _FISHER]
    small = form.workspace.derive(
        recommendation.counts_are_small, by, value, groups, positive, count
    )
    reason = _SMALL_COUNTS if small else "The outcome is a category, so it compares two shares."
    test = pick_test(form, tests[::-1] if small else tests, reason)
    if test is _FISHER:
        options = {"rows": by, "columns": value, "groups": groups}
    return ask(form, test, options | {"positive": positive, "count": count})


def several_groups(form: Form) -> Request:
    workspace = form.workspace
    value = form.choice(
        "value", "Outcome", fitting(controls.numbers_first_logged(form), need=_NUMBERS)
    )
    splits = fitting(groupings(workspace), value, need=_GROUPS)
    usual = next((name for name in splits if workspace.columns[name].distinct > 2), None)
    by = form.choice("by", "Groups from", splits, usual)
    second_by = form.optional("second_by", "Second factor", [name for name in splits if name != by])
    groups = None if second_by else controls.some_levels(form, by, "Groups")
    if groups is not None and len(groups) < 2:
        raise InputError("Choose at least two groups, or none to compare them all.")
    controls.offer_logs(form, "value", [value])
    function, title = (
        (dscore.two_way_anova, "two-way ANOVA") if second_by else (dscore.anova, "ANOVA")
    )
    forms = {
        "welch": Candidate(f"Welch's {title}", function, {"equal_var": False}),
        "classic": Candidate(f"Classic {title}", function, {"equal_var": True}),
    }
    if not second_by:
        forms["welch"].variant["small_groups"] = False
        forms["small_groups"] = Candidate("Brown-Forsythe ANOVA", function, {"small_groups": True})
    best = workspace.derive(recommendation.suitable_anova, value, by, groups, second_by)
    tests = [forms.pop(best), *forms.values()]
    reason = {
        "welch": "It compares the means, whatever the groups' sizes and spreads.",
        "small_groups": "It allows for unequal spreads, in groups too small or even for Welch's.",
        "classic": "A group of one value has no spread of its own.",
    }[best]
    if second_by:
        return ask(
            form, pick_test(form, tests, reason), {"value": value, "by": by, "second_by": second_by}
        )
    tests.append(Candidate("Permutation test", dscore.permutation_test))
    tests.append(Candidate("Kruskal-Wallis (ranks, not means)", dscore.kruskal_wallis))
    options = {"value": value, "by": by, "groups": groups}
    return ask(form, pick_test(form, tests, reason), options, None, shuffles=True)


def counts(form: Form) -> Request:
    splits = fitting(groupings(form.workspace), need="a column of categories")
    rows = form.choice("rows", "Column", splits)
    others = [name for name in splits if name != rows]
    if not others:
        return _stated_shares(form, rows)
    columns = form.choice("columns", "Against", others)
    groups = controls.some_levels(form, rows, "Levels of the column")
    count = controls.count_column(form, rows, columns)
    two_by_two = len(groups or form.levels_of(rows)) == len(form.levels_of(columns)) == 2
    tests = [Candidate("Chi-squared", dscore.chi_squared, {"yates": False}), _FISHER]
    reason = "It asks whether two sets of categories are related, and the counts are large enough."
    if form.workspace.derive(recommendation.counts_are_small, rows, columns, groups, None, count):
        tests, reason = tests[::-1], _SMALL_COUNTS
    if two_by_two:
        tests.append(Candidate("Chi-squared (Yates)", dscore.chi_squared, {"yates": True}))
    options = {"rows": rows, "columns": columns, "groups": groups, "count": count}
    sides = ("Odds ratio above 1", "Odds ratio below 1") if two_by_two else None
    return ask(form, pick_test(form, tests, reason), options, sides)


def relationship(form: Form) -> Request:
    names = controls.numbers_first_logged(form)
    x = form.choice("x", "First column", fitting(names, need=_NUMBERS))
    y = form.choice("y", "Second column", fitting(names, x, need="a second column of numbers"))
    tests = [
        Candidate("Pearson (straight line)", dscore.correlation_test, {"method": "pearson"}),
        Candidate("Spearman (ranks)", dscore.correlation_test, {"method": "spearman"}),
    ]
    reason = "Neither column has outliers or a long tail."
    if extreme := [
        name for name in (x, y) if form.workspace.derive(recommendation.has_extreme_values, name)
    ]:
        tests = tests[::-1]
        reason = f"A few extreme values of {listed(extreme)} would decide a line."
    test = pick_test(form, tests, reason)
    options = {"x": x, "y": y, "permute": form.flag("permute", "p-value by permutation")}
    return ask(
        form, test, options, ("They rise together", "One rises as the other falls"), shuffles=True
    )


def distributions(form: Form) -> Request:
    value = form.choice(
        "value", "Column", fitting(controls.numbers_first_logged(form), need=_NUMBERS)
    )
    splits = [name for name in two_way_splits(form.workspace) if name != value]
    usual = None if form.restored([dscore.ks_one_sample]) else next(iter(splits), None)
    by = form.optional("by", "Groups from", splits, usual, none="None: use a stated distribution")
    reason = "It finds any difference in level, spread or shape."
    if by is not None:
        options: Options = {"value": value, "by": by, "groups": two_levels(form, by)}
        test = pick_test(form, [Candidate("Kolmogorov-Smirnov", dscore.ks_two_sample)], reason)
        return ask(form, test, options)
    wording = {name: name.replace("_", "-").capitalize() for name in PARAMETERS}
    distribution = form.choice("distribution", "Distribution", wording)
    options = {
        "value": value,
        "distribution": distribution,
        "parameters": _parameters(form, distribution),
    }
    st.caption("State these from outside the data. To test for any normal curve at all, use:")
    link_to("distributions")
    test = pick_test(form, [Candidate("Kolmogorov-Smirnov", dscore.ks_one_sample)], reason)
    return ask(form, test, options, ("Values are larger", "Values are smaller"))


def _parameters(form: Form, distribution: Distribution) -> list[float]:
    names, linked = PARAMETERS[distribution], form.saved("parameters") or ()
    usual = linked if len(linked) == len(names) else [0.0, 1.0][-len(names) :]
    return [
        form.number(f"stated {name}", name[0].upper() + name[1:], float(number))
        for name, number in zip(names, usual, strict=True)
    ]


def _stated_shares(form: Form, value: str) -> Request:
    found = form.levels_of(value)
    tests = [
        Candidate("Chi-squared goodness of fit", dscore.goodness_of_fit),
        Candidate("Binomial test", dscore.binomial_test),
    ]
    reason = "It compares every level's count with its expected share."
    if len(found) == 2:
        tests, reason = tests[::-1], "With two levels there is an exact test of the share."
    test = pick_test(form, tests, reason)
    options: Options = {"value": value}
    if test.function is dscore.binomial_test:
        options["positive"] = counted_level(form, value)
        options["probability"] = form.number("probability", "Expected share", 0.5, 0.0, 1.0, 0.05)
    else:
        names, linked = list(map(str, found)), form.saved("probabilities") or {}
        shares = controls.stated_shares(form, len(found), [linked[n] for n in names if n in linked])
        st.caption(literal(f"In the order {listed(found, 12)}."))
        options["probabilities"] = shares and dict(zip(names, shares, strict=True))
    return ask(form, test, options | {"count": controls.count_column(form, value)}, ABOVE_OR_BELOW)
