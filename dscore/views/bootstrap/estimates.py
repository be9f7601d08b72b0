"""A bootstrapped statistic, difference or ratio."""

from collections.abc import Callable

from dscore.stats.bootstrap.estimand import Estimand
from dscore.stats.bootstrap.estimates import Bootstrap
from dscore.views import formats
from dscore.views.bootstrap.estimation import estimation_figure
from dscore.views.bootstrap.replicates import (
    METHOD,
    draw_notes,
    estimate_facts,
    estimate_text,
    magnitude_text,
    replicate_figure,
    units_drawn,
    verdict,
)
from dscore.views.subjects import dropped_subjects
from dscore.views.view import Fact, View
from dscore.views.wording import capital, condition, group_name, level_name, quoted

STATISTIC_NAMES = {
    "mean": "mean",
    "median": "median",
    "quantile": "quantile",
    "trimmed_mean": "trimmed mean",
    "sd": "standard deviation",
    "variance": "variance",
    "proportion": "proportion",
    "correlation": "correlation",
    "ratio": "ratio of totals",
}


def bootstrap_view(result: Bootstrap) -> View:
    estimand, inference = result.estimand, result.inference
    noun, axis = _noun(estimand), _axis(result)
    style: formats.Style = formats.alike
    if estimand.statistic == "proportion" and estimand.comparison == "difference":
        style = formats.points if estimand.compares else formats.percents
    figures = [
        replicate_figure(inference, result.histogram, style, f"The {noun} in each resample", axis)
    ]
    if estimand.compares:
        figures.insert(0, estimation_figure(result, style, capital(_quantity(estimand, str)), axis))
    headline = _finding(result, style) + verdict(inference, style, noun)
    facts = [*estimate_facts(inference, style, noun), *_group_facts(result)]
    if result.geometric_ratio is not None and result.geometric_interval is not None:
        options = inference.options
        ratio, ends = formats.estimated(
            result.geometric_ratio,
            result.geometric_interval,
            options.confidence,
            options.alternative,
        )
        headline += f" Before taking logs, the ratio of geometric means is {ratio} ({ends})."
        facts.insert(1, Fact("Ratio of geometric means", ratio, ends))
    notes = [formats.rows_used(result.n_used, result.n_excluded)]
    notes += draw_notes(inference, _drawn(result))
    if result.dropped:
        notes.append(f"{formats.counted(len(result.dropped), 'subject')} dropped as incomplete.")
    if any(0 < len(group.dots) < group.rows for group in result.group_summaries):
        notes.append("The dots are an even selection of the rows.")
    return View(
        headline,
        figures,
        facts,
        dropped_subjects(result.dropped),
        notes=notes,
        cautions=result.cautions,
        method=METHOD,
        side_by_side=estimand.compares,
    )


def _finding(result: Bootstrap, style: formats.Style) -> str:
    estimand, (estimate, ends) = result.estimand, estimate_text(result.inference, style)
    quantity = _quantity(estimand)
    if not estimand.compares:
        return f"The {quantity} is {estimate} ({ends})."
    first, second = (
        group_name(estimand.by, group.label) if estimand.by else quoted(group.label)
        for group in result.group_summaries
    )
    if estimand.on_differences:
        change = (
            f"{first} minus {second}"
            if estimand.value is None
            else f"'{estimand.value}', {first} minus {second},"
        )
        return f"Within pairs, the {_name(estimand)} of {change} is {estimate} ({ends})."
    if estimand.comparison == "ratio":
        return f"The {quantity} for {first} is {estimate} times that for {second} ({ends})."
    if result.estimate == 0:
        return f"The {quantity} comes out the same for {first} as for {second} ({ends})."
    if result.estimate > 0:
        return f"The {quantity} is {estimate} higher for {first} than for {second} ({ends})."
    size = f"{magnitude_text(result.inference, style)} lower"
    return (
        f"The {quantity} is {size} for {first} than for {second} (difference {estimate}, {ends})."
    )


def _name(estimand: Estimand) -> str:
    share = {"quantile": estimand.quantile, "trimmed_mean": estimand.trim}.get(estimand.statistic)
    name = STATISTIC_NAMES[estimand.statistic]
    return name if share is None else f"{formats.level(share)} {name}"


def _quantity(estimand: Estimand, name: Callable[[object], str] = quoted) -> str:
    """What is measured in each group: "mean of 'weight'". An axis does without the quotes."""
    value, other = name(estimand.value), name(estimand.other)
    if estimand.statistic == "proportion":
        return f"share with {condition(estimand.value, estimand.positive)}"
    if estimand.statistic == "correlation":
        return f"correlation of {value} and {other}"
    if estimand.statistic == "ratio":
        return f"ratio of total {value} to total {other}"
    return _name(estimand) + ("" if estimand.value is None else f" of {value}")


def _noun(estimand: Estimand) -> str:
    if estimand.on_differences:
        spread = estimand.statistic in ("sd", "variance", "quantile")
        return _name(estimand) + (" of the differences" if spread else " difference")
    return estimand.comparison if estimand.compares else _name(estimand)


def _axis(result: Bootstrap) -> str:
    if not result.group_summaries:
        return capital(_quantity(result.estimand, str))
    first, second = (level_name(group.label) for group in result.group_summaries)
    return f"{first} {'÷' if result.estimand.comparison == 'ratio' else '−'} {second}"


def _group_facts(result: Bootstrap) -> list[Fact]:
    estimand = result.estimand
    style = formats.percents if estimand.statistic == "proportion" else formats.alike
    show = style([group.estimate for group in result.group_summaries if group.estimate is not None])
    return [
        Fact(
            group_name(estimand.by, group.label),
            show(group.estimate),
            f"{_name(estimand)}, {formats.counted(group.rows, 'row')}",
        )
        for group in result.group_summaries
        if group.estimate is not None
    ]


def _drawn(result: Bootstrap) -> str:
    estimand, serial = result.estimand, result.serial_correlation
    if estimand.paired and serial is None:
        return formats.counted(result.group_summaries[0].rows, "whole pair")
    apart = estimand.compares and estimand.keep_sizes and not (estimand.cluster or serial)
    return units_drawn(estimand.cluster, estimand.strata, serial) + (
        ", each group by itself" * apart
    )
