"""A bootstrapped statistic, difference or ratio."""

from dataclasses import replace
from functools import partial

from dscore.stats.resampling.estimates import Bootstrap
from dscore.stats.resampling.question import Question
from dscore.views import formats
from dscore.views.resampling.estimation import estimation_figure
from dscore.views.resampling.replicates import (
    METHOD,
    Wording,
    draw_notes,
    estimate_facts,
    interval_text,
    replicate_figure,
    units_drawn,
    verdict,
)
from dscore.views.view import Fact, View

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
    wording = Wording(result.standard_error, inference.request.confidence)
    if question.statistic == "proportion" and question.comparison == "difference":
        wording = replace(wording, percent=True, unit=" points" if question.compares else "")
    figures = [
        replicate_figure(inference, result.histogram, wording, f"The {noun} in each resample", axis)
    ]
    if question.compares:
        figures.insert(0, estimation_figure(result, wording, _sentence(_subject(question)), axis))
    headline = _finding(result, wording) + verdict(inference, wording, noun)
    facts = [*estimate_facts(inference, wording, noun), *_side_facts(result)]
    if result.geometric_ratio is not None and result.geometric_interval is not None:
        fold = replace(wording, standard_error=result.standard_error * result.geometric_ratio)
        ratio = fold.number(result.geometric_ratio)
        ends = fold.interval(result.geometric_interval, inference.request.alternative)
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


def _finding(result: Bootstrap, wording: Wording) -> str:
    question, ends = result.question, interval_text(result.inference, wording)
    subject, estimate = _subject(question), wording.number(result.estimate)
    if not question.compares:
        return f"The {subject} is {estimate} ({ends})."
    first, second = (str(side.label) for side in result.sides)
    if question.on_differences:
        change = (
            f"{first} minus {second}"
            if question.value is None
            else f"{question.value}, {first} minus {second},"
        )
        return f"Within pairs, the {_name(question)} of {change} is {estimate} ({ends})."
    if question.by is not None:
        first = f"{question.by} = {first}"
    if question.comparison == "ratio":
        return f"The {subject} for {first} is {estimate} times that for {second} ({ends})."
    if result.estimate == 0:
        return f"The {subject} comes out the same for {first} as for {second} ({ends})."
    size = f"{wording.number(abs(result.estimate))} {'higher' if result.estimate > 0 else 'lower'}"
    return f"The {subject} is {size} for {first} than for {second} (difference {estimate}, {ends})."


def _name(question: Question) -> str:
    share = {"quantile": question.quantile, "trimmed_mean": question.trim}.get(question.statistic)
    name = STATISTIC_NAMES[question.statistic]
    return name if share is None else f"{formats.level(share)} {name}"


def _subject(question: Question) -> str:
    """What is measured in each group: "mean of weight"."""
    if question.statistic == "proportion":
        level = f"{question.positive}"
        return (
            f"share of {level}"
            if question.value is None
            else f"share with {question.value} = {level}"
        )
    if question.statistic == "correlation":
        return f"correlation of {question.value} and {question.other}"
    if question.statistic == "ratio":
        return f"ratio of total {question.value} to total {question.other}"
    return _name(question) + ("" if question.value is None else f" of {question.value}")


def _noun(question: Question) -> str:
    if question.on_differences:
        spread = question.statistic in ("sd", "variance", "quantile")
        return _name(question) + (" of the differences" if spread else " difference")
    return question.comparison if question.compares else _name(question)


def _axis(result: Bootstrap) -> str:
    if not result.sides:
        return _sentence(_subject(result.question))
    first, second = (side.label for side in result.sides)
    return f"{first} {'÷' if result.question.comparison == 'ratio' else '−'} {second}"


def _side_facts(result: Bootstrap) -> list[Fact]:
    question = result.question
    show = partial(formats.number, digits=4)
    if question.statistic == "proportion":
        show = partial(formats.percent, decimals=2 if result.n_used > 2_000 else 1)
    return [
        Fact(
            str(side.label),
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


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
