"""A bootstrapped statistic, difference or ratio."""

from collections.abc import Callable

from dscore.stats.bootstrap.estimand import Question
from dscore.stats.bootstrap.estimates import Bootstrap
from dscore.views import formats
from dscore.views.bootstrap.estimation import estimation_figure
from dscore.views.bootstrap.replicates import (
    METHOD,
    draw_notes,
    estimate_facts,
    estimate_text,
    replicate_figure,
    units_drawn,
    verdict,
)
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
    question, inference = result.question, result.inference
    noun, axis = _noun(question), _axis(result)
    style: formats.Style = formats.alike
    if question.statistic == "proportion" and question.comparison == "difference":
        style = formats.points if question.compares else formats.percents
    figures = [
        replicate_figure(inference, result.histogram, style, f"The {noun} in each resample", axis)
    ]
    if question.compares:
        figures.insert(0, estimation_figure(result, style, capital(_subject(question, str)), axis))
    headline = _finding(result, style) + verdict(inference, style, noun)
    facts = [*estimate_facts(inference, style, noun), *_side_facts(result)]
    if result.geometric_ratio is not None and result.geometric_interval is not None:
        request = inference.request
        ratio, ends = formats.estimated(
            result.geometric_ratio,
            result.geometric_interval,
            request.confidence,
            request.alternative,
        )
        headline += f" Before taking logs, the ratio of geometric means is {ratio} ({ends})."
        facts.insert(1, Fact("Ratio of geometric means", ratio, ends))
    notes = [formats.rows_used(result.n_used, result.n_excluded)]
    notes += draw_notes(inference, _drawn(result))
    if any(0 < len(side.dots) < side.rows for side in result.sides):
        notes.append("The dots are an even selection of the rows.")
    return View(
        headline,
        figures,
        facts,
        notes=notes,
        cautions=result.cautions,
        method=METHOD,
        side_by_side=question.compares,
    )


def _finding(result: Bootstrap, style: formats.Style) -> str:
    question, (estimate, ends) = result.question, estimate_text(result.inference, style)
    subject = _subject(question)
    if not question.compares:
        return f"The {subject} is {estimate} ({ends})."
    first, second = (
        group_name(question.by, side.label) if question.by else quoted(side.label)
        for side in result.sides
    )
    if question.on_differences:
        change = (
            f"{first} minus {second}"
            if question.value is None
            else f"'{question.value}', {first} minus {second},"
        )
        return f"Within pairs, the {_name(question)} of {change} is {estimate} ({ends})."
    if question.comparison == "ratio":
        return f"The {subject} for {first} is {estimate} times that for {second} ({ends})."
    if result.estimate == 0:
        return f"The {subject} comes out the same for {first} as for {second} ({ends})."
    if result.estimate > 0:
        return f"The {subject} is {estimate} higher for {first} than for {second} ({ends})."
    size = f"{estimate.lstrip('-')} lower"
    return f"The {subject} is {size} for {first} than for {second} (difference {estimate}, {ends})."


def _name(question: Question) -> str:
    share = {"quantile": question.quantile, "trimmed_mean": question.trim}.get(question.statistic)
    name = STATISTIC_NAMES[question.statistic]
    return name if share is None else f"{formats.level(share)} {name}"


def _subject(question: Question, name: Callable[[object], str] = quoted) -> str:
    """What is measured in each group: "mean of 'weight'". An axis does without the quotes."""
    value, other = name(question.value), name(question.other)
    if question.statistic == "proportion":
        return f"share with {condition(question.value, question.positive)}"
    if question.statistic == "correlation":
        return f"correlation of {value} and {other}"
    if question.statistic == "ratio":
        return f"ratio of total {value} to total {other}"
    return _name(question) + ("" if question.value is None else f" of {value}")


def _noun(question: Question) -> str:
    if question.on_differences:
        spread = question.statistic in ("sd", "variance", "quantile")
        return _name(question) + (" of the differences" if spread else " difference")
    return question.comparison if question.compares else _name(question)


def _axis(result: Bootstrap) -> str:
    if not result.sides:
        return capital(_subject(result.question, str))
    first, second = (level_name(side.label) for side in result.sides)
    return f"{first} {'÷' if result.question.comparison == 'ratio' else '−'} {second}"


def _side_facts(result: Bootstrap) -> list[Fact]:
    question = result.question
    style = formats.percents if question.statistic == "proportion" else formats.alike
    show = style([side.estimate for side in result.sides if side.estimate is not None])
    return [
        Fact(
            group_name(question.by, side.label),
            show(side.estimate),
            f"{_name(question)}, {formats.counted(side.rows, 'row')}",
        )
        for side in result.sides
        if side.estimate is not None
    ]


def _drawn(result: Bootstrap) -> str:
    question = result.question
    if question.paired:
        return formats.counted(result.sides[0].rows, "whole pair")
    apart = question.compares and question.keep_sizes and question.cluster is None
    return units_drawn(question.cluster, question.strata) + (", each group by itself" * apart)
