"""The words that all the curves share."""

import math
from collections.abc import Mapping

import pandas as pd

from dscore.learn.curves.operating_points import OperatingPoint
from dscore.learn.curves.scores import ScoreContext
from dscore.stats.intervals import Estimate
from dscore.views import formats
from dscore.views.table_html import headed
from dscore.views.trees.wording import model_title
from dscore.views.view import Fact
from dscore.views.wording import condition, level_name

MODEL_TITLES = {
    kind: model_title(kind, numeric=False) for kind in ("tree", "forest", "boosting", "linear")
}

ENDS = {"low": "", "high": ""}  # `headed` names these after the confidence level

BANDS = (
    "A band covers the curve point by point, not as a whole. It comes from 1,000 bootstrap "
    "resamples of the rows scored, so for a model it describes this fit on new rows and leaves out "
    "how much a refit would differ."
)


def title_of(context: ScoreContext, name: str) -> str:
    """A score's name for a legend or a table."""
    return MODEL_TITLES[name] if name in context.models else str(name)


def named(context: ScoreContext, name: str) -> str:
    """A score's name within a sentence."""
    return f"the {MODEL_TITLES[name].lower()}" if name in context.models else f"'{name}'"


def by_score(
    table: pd.DataFrame, headings: Mapping[str, str], context: ScoreContext, confidence: float
) -> pd.DataFrame:
    """A table with a row for each score, under these headings and led by the scores' titles."""
    titled = table.rename(index=lambda name: title_of(context, name))
    return headed(titled, headings, confidence, "Score")


def outcome(context: ScoreContext) -> str:
    return condition(context.target, context.positive)


def rest(context: ScoreContext) -> str:
    others = context.others
    return level_name(others[0]) if len(others) == 1 else f"not {level_name(context.positive)}"


def on_rows(context: ScoreContext) -> str:
    return f"On {context.positives + context.negatives:,} {context.part}"


def rows_note(context: ScoreContext, n_excluded: int) -> str:
    unseen = (
        ", which no model learned from" if context.models and context.part == "test rows" else ""
    )
    if context.part == "out-of-fold rows":
        unseen = ", each scored by a model that did not learn from it"
    blank = "".join(f" {note}" for note in formats.rows_left_out(n_excluded, "for a blank"))
    return (
        f"Judged on {context.positives + context.negatives:,} {context.part}{unseen}; "
        f"{context.positives:,} ({formats.percent(context.base_rate)}) have "
        f"{outcome(context)}.{blank}"
    )


def threshold_text(threshold: float) -> str:
    """In full, since a rounded threshold would flag other rows."""
    if math.isinf(threshold):
        return "flag no row" if threshold > 0 else "flag every row"
    return next(
        text for digits in range(12, 18) if float(text := f"{threshold:.{digits}g}") == threshold
    )


def decision_facts(decisions: OperatingPoint, confidence: float) -> list[Fact]:
    def fact(label: str, rate: Estimate) -> Fact:
        return Fact(label, *formats.estimated(*rate, confidence, style=formats.percents))

    share = formats.percent(decisions.share_flagged)
    return [
        Fact(
            "Threshold",
            threshold_text(decisions.threshold),
            f"flags {formats.counted(decisions.flagged, 'row')} ({share})",
        ),
        fact("Sensitivity (recall)", decisions.sensitivity),
        fact("Specificity", decisions.specificity),
        *([fact("Precision", decisions.precision)] if decisions.precision else []),
        fact("Accuracy", decisions.accuracy),
    ]


def accuracy_note(decisions: OperatingPoint, context: ScoreContext) -> str:
    rare = context.positives <= context.negatives
    return (
        f"Accuracy alone can mislead: flagging {'no' if rare else 'every'} row would be "
        f"{formats.percent(decisions.majority_accuracy)} accurate without using the score at all."
    )
