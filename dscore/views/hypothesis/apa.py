"""A test as a line in APA style."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dscore.core.arrays import Interval
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.views import formats
from dscore.views.hypothesis.methods import METHODS, Quantity
from dscore.views.hypothesis.phrases import dof_text, full_title, interval_level


def apa_line(result: HypothesisTest) -> str:
    method = METHODS[result.method]
    statistic, effect = method.statistic, method.effect
    if result.terms is not None and len(result.terms) > 1:
        lines = [
            f"{name}: {_stated(statistic, term['statistic'], (term['dof'], term['error_dof']))}, "
            f"{_p(term['p_value'])}, {_stated(effect, term['effect_size'])}"
            for name, term in result.terms.iterrows()
        ]
        return "\n".join([method.title, *lines])
    cases = f", N = {result.n_used:,}" if method.compares == "counts" else ""
    parts = [_stated(statistic, result.statistic, result.dof, cases)]
    parts.append(_p(result.p_value) + ("" if result.alternative == "two_sided" else " (one-sided)"))
    if result.method == "two_proportions" and result.alternative == "two_sided":
        parts[0] += f" (χ²(1, N = {result.n_used:,}) = {result.statistic**2:,.3f})"
    if method.estimate and result.estimate is not None:
        write = _in_units([result.estimate, *(result.interval or ())])
        parts.append(f"{method.estimate.symbol} = {write(result.estimate)}")
        parts += _interval(result.interval, interval_level(result), write)
    if effect is not statistic:
        parts.append(_stated(effect, result.effect_size or 0))
    if not method.estimate:
        parts += _interval(result.effect_interval, result.confidence, partial(_figure, effect))
    return f"{full_title(result)}: {', '.join(parts)}"


def _stated(
    quantity: Quantity, value: float, dof: float | Sequence[float] | None = None, cases: str = ""
) -> str:
    brackets = "" if dof is None else f"({dof_text(dof)}{cases})"
    return f"{quantity.symbol}{brackets} = {_figure(quantity, value)}"


def _figure(quantity: Quantity, value: float) -> str:
    """Two decimals, and three for a small number."""
    if quantity.scale == "count":
        return f"{value:,.1f}".removesuffix(".0")
    if abs(value) > 1e9 or quantity.scale == "units":
        return _in_units([value])(value)
    text = f"{value:z,.{3 if abs(value) < 0.1 else 2}f}"
    return re.sub(r"^(-?)0\.", r"\1.", text) if quantity.scale == "bounded" else text


def _in_units(values: Sequence[float]) -> formats.Writer:
    rounding = formats.alike(values)
    return replace(rounding, decimals=max(2, rounding.decimals))


def _p(p: float) -> str:
    if 0.001 <= p <= 0.999:
        return f"p = {f'{p:.3f}'[1:]}"
    return "p < .001" if p < 0.001 else "p > .999"


def _interval(ends: Interval | None, confidence: float, write: formats.Writer) -> list[str]:
    if ends is None:
        return []
    low, high = map(write, ends)
    return [f"{formats.level(confidence)} CI [{low}, {high}]"]
