"""The sentence that sums up a test: the direction, the size, and how sure it is."""

import math

import numpy as np
import pandas as pd

from dscore.stats.hypothesis.result import Crosstab, HypothesisTest, is_significant
from dscore.stats.summaries import CdfDistance
from dscore.table.columns import Level
from dscore.table.inference.positive import likely_positive
from dscore.views import formats
from dscore.views.formats import number
from dscore.views.hypothesis.methods import METHODS, TRENDS
from dscore.views.hypothesis.over_time import is_over_time
from dscore.views.hypothesis.phrases import interval_level, side_name, unlogged
from dscore.views.wording import capital, condition, group_name, joined, quoted


def headline(result: HypothesisTest) -> str:
    if result.summary.index.nlevels > 1:
        return _two_factors(result)
    if result.margin is not None:
        return _equivalent(result, result.margin)
    claim, evidence = _claim(result), f"{_size(result)}{formats.p_value(result.p_value)})"
    if result.significant:
        return f"{capital(claim)}: {evidence}."
    if _has_no_effect(result):
        return f"In this sample {claim}: {evidence}. A real difference may still exist."
    if result.alternative != "two_sided" and result.p_value > 0.5 and _contradicts(result):
        return f"In this sample {claim}, against the direction tested: {evidence}."
    return f"In this sample {claim}, but chance alone could explain that: {evidence}."


def estimate_text(result: HypothesisTest) -> tuple[str, str]:
    """The estimate and its interval, in the estimate's own units."""
    style: formats.Style = formats.alike
    if METHODS[result.method].compares == "shares":
        style = formats.percents if result.method == "binomial" else formats.points
    return formats.estimated(
        result.estimate or 0, result.interval, interval_level(result), result.alternative, style
    )


def _claim(result: HypothesisTest) -> str:
    if isinstance(result.picture, Crosstab):
        return _related(result, result.picture)
    if isinstance(result.picture, CdfDistance):
        return _apart(result, result.picture)
    if result.method == "goodness_of_fit":
        place = int(result.summary["residual"].argmax())
        row = result.summary.iloc[place]
        both = row[["share", "expected"]]
        share, expected = map(formats.percents(both), both)
        side = _compared(result, "above", "above", "just")
        subject = _share_of(result.outcome, result.labels[place])
        return f"{subject} is {share}, {side} the {expected} expected"
    if METHODS[result.method].compares == "correlation":
        trend = _compared(result, "tends to rise", "tends to fall", "neither rises nor falls")
        return f"'{result.outcome}' {trend} as '{result.by}' rises"
    if result.method in TRENDS:
        first, last = (side_name(result, result.labels[end]) for end in (0, -1))
        return f"{_moving(result)} from {first} to {last}"
    if is_over_time(result):
        later, earlier = (unlogged(result, label) for label in result.labels)
        return f"{_moving(result)} from {earlier} to {later}{_shares_moved(result)}"
    if result.method == "brunner_munzel_pairs":
        return _clearest_pair(result, pd.DataFrame(result.follow_ups))
    if result.estimate is None:
        return _highest_and_lowest(result)
    if len(result.labels) == 1:
        stated = (
            f"{100 * result.null_value:.9g}%"
            if result.method == "binomial"
            else f"{result.null_value:,.12g}"
        )
        return f"{_subject(result)} {_compared(result, 'above', 'below', 'right at')} {stated}"
    first, second = (side_name(result, label) for label in result.labels)
    if METHODS[result.method].compares == "shares":
        shares = map(formats.percents(result.summary["share"]), result.summary["share"])
        first, second = (f"{n} ({s})" for n, s in zip((first, second), shares, strict=True))
    direction = _compared(result, "higher", "lower", "the same")
    link = "as" if _has_no_effect(result) else "than"
    return f"{_subject(result)} {direction} for {first} {link} for {second}"


def _subject(result: HypothesisTest) -> str:
    """What is compared, and its verb."""
    of = f" of '{result.outcome}'" if result.outcome else ""
    if METHODS[result.method].compares == "ranks":
        return f"values{of} tend to be"
    if result.positive is not None:
        return f"{_share_of(result.outcome, result.positive)} is"
    return f"the mean{of} is"


def _moving(result: HypothesisTest) -> str:
    """What is compared, and which way it goes."""
    of = f" of '{result.outcome}'" if result.outcome else ""
    if METHODS[result.method].compares == "ranks":
        return f"values{of} tend to {_compared(result, 'rise', 'fall', 'stay the same')}"
    subject = (
        f"the mean{of}" if result.positive is None else _share_of(result.outcome, result.positive)
    )
    return f"{subject} {_compared(result, 'rises', 'falls', 'stays the same')}"


def _shares_moved(result: HypothesisTest) -> str:
    if "share" not in result.summary:
        return ""
    later, earlier = map(formats.percents(result.summary["share"]), result.summary["share"])
    return f" ({earlier} to {later})"


def _clearest_pair(result: HypothesisTest, pairs: pd.DataFrame) -> str:
    if _has_no_effect(result):
        return f"{_subject(result)} the same throughout"
    pair = pairs.iloc[int(pairs["p_adjusted"].argmin())]
    first, second = (side_name(result, pair[side]) for side in ("first", "second"))
    direction = _compared(result, "higher", "lower", "")
    return f"{_subject(result)} {direction} for {first} than for {second}, the clearest pair"


def _equivalent(result: HypothesisTest, margin: float) -> str:
    of = f" of '{result.outcome}'" if result.outcome else ""
    if len(result.labels) == 1:
        subject, other = f"The mean{of}", f"{result.null_value:,.12g}"
    else:
        first, second = (side_name(result, label) for label in result.labels)
        subject, other = f"The mean{of} for {first}", f"that for {second}"
    verdict = "is within" if result.significant else "is not shown to be within"
    evidence = f"{_size(result)}{formats.p_value(result.p_value)})"
    return f"{subject} {verdict} {margin:,.12g} of {other}: {evidence}."


def _shift_says_little(result: HypothesisTest) -> bool:
    """Among many ties, a rank test's shift can be 0 although one side is clearly higher."""
    if METHODS[result.method].compares != "ranks" or _has_no_effect(result):
        return False
    low, high = result.interval or (math.inf, -math.inf)
    contradicts = result.significant and low <= result.null_value <= high
    return result.estimate == result.null_value or contradicts


def _share_of(outcome: str, level: Level) -> str:
    return f"the share with {condition(outcome, level)}"


def _size(result: HypothesisTest) -> str:
    """The number to quote, up to the open bracket that the p-value closes."""
    method, confidence, sides = METHODS[result.method], interval_level(result), result.alternative
    if result.logged and result.ratio is not None and result.margin is None:
        value, ends = formats.estimated(
            result.ratio.value, result.ratio.interval, confidence, sides
        )
        text = f"a ratio of geometric means of {value}"
    elif method.estimate and not _shift_says_little(result):
        value, ends = estimate_text(result)
        text = ("a change of " if is_over_time(result) else method.estimate.lead_in) + value
    else:
        effect = result.effect_size or 0
        value, ends = formats.estimated(effect, _agreeing_interval(result), confidence, sides)
        text = method.effect.lead_in + value
    return f"{text} ({ends}; " if ends else f"{text} ("


def _agreeing_interval(result: HypothesisTest) -> tuple[float, float] | None:
    """An effect's interval is found apart from the test, so near the threshold they can differ."""
    if result.effect_interval is None:
        return None
    low, high = result.effect_interval
    # An end at exactly 0 is the bound of an effect that has no sign, and fits either verdict.
    contradicts = low < 0 < high if result.significant else not low <= 0 <= high
    return None if contradicts else (low, high)


def _has_no_effect(result: HypothesisTest) -> bool:
    return abs(result.effect_size or 0) < 1e-12


def _compared(result: HypothesisTest, above: str, below: str, level: str) -> str:
    return level if _has_no_effect(result) else above if (result.effect_size or 0) > 0 else below


def _contradicts(result: HypothesisTest) -> bool:
    if result.estimate is None:
        return False
    return (result.estimate > result.null_value) == (result.alternative == "less")


def _highest_and_lowest(result: HypothesisTest) -> str:
    ranked = METHODS[result.method].compares == "ranks"
    centres = result.summary["mean_rank" if ranked else "mean"]
    if _has_no_effect(result):
        return f"{_subject(result)} the same throughout"
    top, bottom = (
        side_name(result, result.labels[int(at)]) for at in (centres.argmax(), centres.argmin())
    )
    if not ranked:
        ends = centres.min(), centres.max()
        low, high = map(formats.alike(ends), ends)
        top, bottom = f"{top} ({high})", f"{bottom} ({low})"
    return f"{_subject(result)} highest for {top} and lowest for {bottom}"


def _related(result: HypothesisTest, table: Crosstab) -> str:
    if _has_no_effect(result):
        return f"the shares of '{result.outcome}' are the same for every '{result.by}'"
    residuals, observed = table.residuals.to_numpy().round(9), table.observed
    # Of two columns, speak of the one whose risks are compared, or else of the yes.
    second = result.positive == observed.columns[-1] or (
        result.positive is None and likely_positive(observed.columns.tolist()).value == 1
    )
    column = int(residuals.max(axis=0).argmax()) if residuals.shape[1] > 2 else int(second)
    row = 0 if result.positive is not None else int(residuals[:, column].argmax())
    counts, totals = observed.to_numpy()[:, column], observed.to_numpy().sum(axis=1)
    own = counts[row] / totals[row]
    others = np.delete(counts, row).sum() / np.delete(totals, row).sum()
    write = formats.percents([own, others])
    rest = group_name(result.by, observed.index[1 - row]) if len(observed) == 2 else "the rest"
    return (
        f"{_share_of(result.outcome, observed.columns[column])} is "
        f"{'higher' if own > others else 'lower'} for {group_name(result.by, observed.index[row])} "
        f"({write(own)}) than for {rest} ({write(others)})"
    )


def _apart(result: HypothesisTest, gap: CdfDistance) -> str:
    first, second = (group_name(result.by, label) for label in result.labels)
    if _has_no_effect(result):
        return f"the distribution of '{result.outcome}' shows no gap between {first} and {second}"
    own, other = map(formats.percents(gap.heights), gap.heights)
    if result.method == "ks_one_sample":
        return (
            f"the distribution of '{result.outcome}' departs from {second}, with {own} of values "
            f"up to {number(gap.at)} where {other} are expected"
        )
    return (
        f"the distribution of '{result.outcome}' differs between the groups, with {own} of {first} "
        f"and {other} of {second} at or below {number(gap.at)}"
    )


def _two_factors(result: HypothesisTest) -> str:
    terms = pd.DataFrame(result.terms)
    first, second = map(quoted, result.summary.index.names)
    if result.method.endswith("mixed_anova") and not result.by:
        second = "the conditions"  # they are columns, so no column names them
    what = f"the mean of '{result.outcome}'" if result.outcome else "the mean"
    verdicts = [
        f"{'depends' if is_significant(p, result.confidence) else 'does not clearly depend'} on "
        f"{name} ({formats.p_value(p)})"
        for name, p in zip((first, second), terms["p_value"], strict=False)
    ]
    overall = f"{what} {verdicts[0]}, and {verdicts[1]}."
    if len(terms) < 3:
        return f"Overall, {overall} {_extreme_cells(result)}"
    link = "differs" if result.significant else "does not clearly differ"
    p = formats.p_value(result.p_value)
    if result.method.endswith("mixed_anova"):
        return (
            f"The change over {second} {link} by {first} ({p}){_changes(result)}. Overall, "
            f"{overall}"
        )
    return (
        f"The effect of {first} {link} by {second} ({p}). Overall, {overall} "
        f"{_extreme_cells(result)}"
    )


def _extreme_cells(result: HypothesisTest) -> str:
    means = result.summary["mean"]
    write = formats.alike([means.min(), means.max()])
    top, bottom = (
        " with ".join(map(group_name, map(str, means.index.names), means.index[at]))
        + f" ({write(means.iloc[at])})"
        for at in (int(means.argmax()), int(means.argmin()))
    )
    return f"It is highest for {top} and lowest for {bottom}."


def _changes(result: HypothesisTest) -> str:
    """From the first condition to the last, in each group."""
    start, end, pairs = result.labels[0], result.labels[-1], result.follow_ups
    if pairs is None:
        return ""
    by, described = str(result.summary.index.names[0]), []
    pairs = pairs[pairs["kind"] == "change"]
    pairs = pairs[(pairs["first"] == end) & (pairs["second"] == start)].set_index("within")
    for group in result.summary.index.get_level_values(0).unique():
        if str(group) not in pairs.index:
            continue
        row = pairs.loc[str(group)].to_dict()
        if result.logged and 0 < row["ratio"] < math.inf:
            ends = row["ratio_low"], row["ratio_high"]
            size, interval = formats.estimated(row["ratio"], ends, result.confidence)
            size = f"{size}-fold"
        else:
            ends = row["low"], row["high"]
            size, interval = formats.estimated(row["estimate"], ends, result.confidence)
            size = f"+{size}" if row["estimate"] > 0 else size
        described.append(f"{size} for {group_name(by, group)} ({interval})")
    span = f"from {unlogged(result, start)} to {unlogged(result, end)}"
    return f": {span}, {joined(described, 3)}" if described else ""
