"""Questions about one column, counts, relationships and distributions, and their tests."""

import streamlit as st

import dscore
from dscore.stats.hypothesis import recommendation
from dscore.stats.hypothesis.kolmogorov_smirnov import PARAMETERS, Distribution
from dscore.table.columns import listed
from dscore.table.inference.roles import predictor_first
from dscore.ui.comparing import (
    ABOVE_OR_BELOW,
    counted_level,
    fitting,
    textbook_correlation,
    two_levels,
)
from dscore.ui.form import Form
from dscore.ui.hypothesis import controls
from dscore.ui.hypothesis.controls import (
    EQUIVALENCE,
    FISHER,
    GROUPS,
    NUMBERS,
    SMALL_COUNTS,
    Candidate,
    Options,
    Request,
    ask,
    pick_test,
)
from dscore.ui.hypothesis.typed_shares import stated_shares
from dscore.ui.navigation import link_to
from dscore.ui.pickers import groupings, two_way_splits
from dscore.ui.text import literal


def one_group(form: Form) -> Request:
    value = form.choice("value", "Column", fitting(controls.outcomes(form), need=NUMBERS))
    if not controls.is_number(form, value):
        return _stated_shares(form, value)
    options = {"value": value, "null_value": form.number("null_value", "Stated value", 0.0)}
    tests = [
        Candidate("Compare the mean", dscore.compare_to_value),
        Candidate("One-sample t-test", dscore.one_sample_t),
        Candidate("Wilcoxon (ranks, not the mean)", dscore.one_sample_wilcoxon),
        EQUIVALENCE,
    ]
    reason = "It is the t-test, made stricter where skew, ties or time would mislead that."
    test = pick_test(form, tests, reason)
    return ask(form, test, options, ABOVE_OR_BELOW)


def split(form: Form) -> Request:
    names = fitting(two_way_splits(form.workspace), need=GROUPS)
    # Not named "value": a column of groups is seldom the outcome of the next question.
    linked = form.saved("value") if form.saved("analyses") else None
    return _stated_shares(form, form.choice("split", "Column", names, linked))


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
    tests = [Candidate("Chi-squared", dscore.chi_squared, {"yates": False}), FISHER]
    reason = "It asks whether two sets of categories are related, and the counts are large enough."
    if form.workspace.derive(recommendation.counts_are_small, rows, columns, groups, None, count):
        tests, reason = tests[::-1], SMALL_COUNTS
    if two_by_two:
        tests.append(Candidate("Chi-squared (Yates)", dscore.chi_squared, {"yates": True}))
    options: Options = {"rows": rows, "columns": columns, "groups": groups, "count": count}
    if not two_by_two or form.saved("control") is not None:
        options["control"] = controls.control(form, groups or form.levels_of(rows))
    sides = ("Odds ratio above 1", "Odds ratio below 1") if two_by_two else None
    return ask(form, pick_test(form, tests, reason), options, sides)


def relationship(form: Form) -> Request:
    names = predictor_first(form.workspace.columns, controls.numbers_first_logged(form))
    x = form.choice("x", "First column", fitting(names, need=NUMBERS))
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
    elif controls.is_ordered(form, x) or controls.is_ordered(form, y):
        tests, reason = tests[::-1], "An ordered category has ranks, but no distances."
    test = pick_test(form, tests, reason)
    options = {"x": x, "y": y, "permute": form.flag("permute", "p-value by permutation")}
    options["equal_var"] = textbook_correlation(form)
    return ask(
        form, test, options, ("They rise together", "One rises as the other falls"), shuffles=True
    )


def distributions(form: Form) -> Request:
    value = form.choice(
        "value", "Column", fitting(controls.numbers_first_logged(form), need=NUMBERS)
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
        shares = stated_shares(form, len(found), [linked[n] for n in names if n in linked])
        st.caption(literal(f"In the order {listed(found, 12)}."))
        options["probabilities"] = shares and dict(zip(names, shares, strict=True))
    return ask(form, test, options | {"count": controls.count_column(form, value)}, ABOVE_OR_BELOW)
