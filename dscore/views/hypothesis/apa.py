"""A test as a line in APA style."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dscore.core.arrays import Interval
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.views import formats
from dscore.views.hypothesis.methods import METHODS
from dscore.views.hypothesis.phrases import dof_text

# These cannot exceed 1, and so are written without the zero before the point.
_BOUNDED = ("r", "ρ", "D", "V", "W", "η²", "ε²", "ηp²", "r_rb", "g")
_SHORT = {"Partial η²": "ηp²", "Rank-biserial r": "r_rb"}


def apa_line(result: HypothesisTest) -> str:
    method = METHODS[result.method]
    effect = _SHORT.get(method.effect, method.effect.split()[-1])
    if result.terms is not None and len(result.terms) > 1:
        lines = [
            f"{name}: {_statistic('F', (term['dof'], term['error_dof']), term['statistic'])}, "
            f"{_p(term['p_value'])}, {effect} = {_figure(term['effect_size'], effect)}"
            for name, term in result.terms.iterrows()
        ]
        return "\n".join([method.title, *lines])
    cases = (
        f", N = {result.n_used:,}" if method.symbol == "χ²" and result.method != "friedman" else ""
    )
    parts = [_statistic(method.symbol, result.dof, result.statistic, cases)]
    parts.append(_p(result.p_value) + ("" if result.alternative == "two_sided" else " (one-sided)"))
    if result.method == "two_proportions" and result.alternative == "two_sided":
        parts[0] += f" (χ²(1, N = {result.n_used:,}) = {result.statistic**2:,.3f})"
    if method.estimate and result.estimate is not None:
        write = _in_units([result.estimate, *(result.interval or ())])
        parts.append(f"{method.estimate.lower()} = {write(result.estimate)}")
        parts += _interval(result.interval, result.confidence, write)
    if effect != method.symbol or result.method == "wilcoxon":
        parts.append(f"{effect} = {_figure(result.effect_size or 0, effect)}")
    if not method.estimate:
        parts += _interval(
            result.effect_interval, result.confidence, partial(_figure, symbol=effect)
        )
    return f"{method.title}: {', '.join(parts)}"


def _statistic(
    symbol: str, dof: float | Sequence[float] | None, value: float, cases: str = ""
) -> str:
    name = symbol if dof is None else f"{symbol}({dof_text(dof)}{cases})"
    if symbol in ("U", "V", "k"):
        return f"{name} = {value:,.1f}".removesuffix(".0")
    return f"{name} = {_figure(value, symbol)}"


def _figure(value: float, symbol: str) -> str:
    """Two decimals, and three for a small number."""
    if abs(value) > 1e9 or symbol == "M":
        return _in_units([value])(value)
    text = f"{value:z,.{3 if abs(value) < 0.1 else 2}f}"
    return re.sub(r"^(-?)0\.", r"\1.", text) if symbol in _BOUNDED else text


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
