"""The words that all the curves share."""

import math

from dscore.learn.curves.classification import Decisions, Rate
from dscore.learn.curves.scores import Subject
from dscore.views import formats
from dscore.views.trees.wording import model_title
from dscore.views.view import Fact
from dscore.views.wording import condition, level_name

MODEL_TITLES = {kind: model_title(kind, numeric=False) for kind in ("tree", "forest", "linear")}

BANDS = (
    "A band covers the curve point by point, not as a whole. It comes from 1,000 bootstrap "
    "resamples of the rows scored, so for a model it describes this fit on new rows and leaves out "
    "how much a refit would differ."
)


def title_of(subject: Subject, name: str) -> str:
    """A score's name for a legend or a table."""
    return MODEL_TITLES[name] if name in subject.models else str(name)


def named(subject: Subject, name: str) -> str:
    """A score's name within a sentence."""
    return f"the {MODEL_TITLES[name].lower()}" if name in subject.models else f"'{name}'"


def outcome(subject: Subject) -> str:
    return condition(subject.target, subject.positive)


def rest(subject: Subject) -> str:
    others = subject.others
    return level_name(others[0]) if len(others) == 1 else f"not {level_name(subject.positive)}"


def on_rows(subject: Subject) -> str:
    return f"On {subject.positives + subject.negatives:,} {subject.part}"


def rows_note(subject: Subject, n_excluded: int) -> str:
    unseen = (
        ", which no model learned from" if subject.models and subject.part == "test rows" else ""
    )
    if subject.part == "out-of-fold rows":
        unseen = ", each scored by a model that did not learn from it"
    blank = f" {formats.counted(n_excluded, 'row')} left out for a blank." if n_excluded else ""
    return (
        f"Judged on {subject.positives + subject.negatives:,} {subject.part}{unseen}; "
        f"{subject.positives:,} ({formats.percent(subject.base_rate)}) have "
        f"{outcome(subject)}.{blank}"
    )


def threshold_text(threshold: float) -> str:
    """In full, since a rounded threshold would flag other rows."""
    if math.isinf(threshold):
        return "flag no row" if threshold > 0 else "flag every row"
    return next(
        text for digits in range(12, 18) if float(text := f"{threshold:.{digits}g}") == threshold
    )


def decision_facts(decisions: Decisions, confidence: float) -> list[Fact]:
    def fact(label: str, rate: Rate) -> Fact:
        style = formats.percents
        return Fact(label, *formats.estimated(rate.value, rate.interval, confidence, style=style))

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


def accuracy_note(decisions: Decisions, subject: Subject) -> str:
    rare = subject.positives <= subject.negatives
    return (
        f"Accuracy alone can mislead: flagging {'no' if rare else 'every'} row would be "
        f"{formats.percent(decisions.majority_accuracy)} accurate without using the score at all."
    )
