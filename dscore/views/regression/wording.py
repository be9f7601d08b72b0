"""What every regression view says about its model."""

from collections.abc import Sequence
from typing import Protocol

from dscore import ModelSummary
from dscore.views.formats import counted, level, number, rows_used
from dscore.views.wording import condition, joined, quoted

FAMILY_NAMES = {"linear": "linear", "logistic": "logistic", "count": "Poisson"}

METHOD = """\
A regression holds the other features fixed, as if it compared rows that are alike in them. That \
shows a cause only if nothing that drives both a feature and the target is missing from the model. \
Do not adjust for a consequence of the feature, or of the target: it hides or invents an effect.

Robust (HC3) errors allow the spread to be uneven, and counts to vary more than Poisson's do. \
Cluster-robust (CR2) errors also allow a cluster's rows to be alike, and get fewer degrees of \
freedom where a few clusters carry the answer."""


class Fitted(Protocol):
    @property
    def model(self) -> ModelSummary: ...
    @property
    def n_used(self) -> int: ...
    @property
    def n_excluded(self) -> int: ...


def outcome(model: ModelSummary) -> str:
    """Such as 'price', or churned = yes."""
    if model.positive is None:
        return quoted(model.target)
    return condition(model.target, model.positive)


def predicted_quantity(model: ModelSummary, *, per_exposure: bool = True) -> str:
    """What a mean prediction is, to follow "the"."""
    if model.positive is not None:
        return f"probability of {outcome(model)}"
    if model.exposure and per_exposure:
        return f"rate of {outcome(model)} per unit of {quoted(model.exposure)}"
    return f"{'geometric ' * model.log_target}mean of {outcome(model)}"


def adjusted_for(model: ModelSummary, *apart: str | None) -> str:
    """The start of a sentence."""
    others = [quoted(name) for name in model.features if name not in apart]
    return f"Adjusted for {joined(others)}" if others else "With no adjustment"


def group_label(by: str, group: object) -> str:
    return condition(by, number(group, 4) if isinstance(group, float) else group)


def term_name(term: Sequence[str]) -> str:
    return " × ".join(map(str, term))


def model_notes(result: Fitted, rows_averaged: int | None = None) -> list[str]:
    model = result.model
    blanks = [f"{count:,} in {quoted(name)}" for name, count in model.missing.items()]
    notes = [
        rows_used(result.n_used, result.n_excluded, f"for blanks ({joined(blanks, 12)})"),
        f"The model is {_kind(model)}, with {_errors(model)}.",
    ]
    if model.family_reason and model.family == "count":
        notes.append(f"The target is taken for counts, because {model.family_reason}.")
    if rows_averaged is not None and rows_averaged < result.n_used:
        notes.append(f"Predictions are averaged over a random {rows_averaged:,} of the rows.")
    return notes


def for_paper(result: Fitted, confidence: float | None = None) -> str:
    model = result.model
    terms = joined([" × ".join(map(quoted, term)) for term in model.terms], 30)
    intervals = f" and {level(confidence)} intervals" if confidence else ""
    return (
        f"{quoted(model.target)} was modelled by {_kind(model)}, on {terms}, with "
        f"{_errors(model)}{intervals} (n = {result.n_used:,} complete rows)."
    )


def _kind(model: ModelSummary) -> str:
    kind = f"{'Firth-penalised ' * model.is_firth}{FAMILY_NAMES[model.family]} regression"
    kind += " of the log" * model.log_target
    kind += f" with the exposure {quoted(model.exposure)}" if model.exposure else ""
    return f"a {kind}" + (f", weighted by {quoted(model.weights)}" if model.weights else "")


def _errors(model: ModelSummary) -> str:
    if model.is_profiled:
        return "profile-likelihood tests"
    if model.cluster:
        clusters = f"{counted(model.clusters, 'cluster')} of {quoted(model.cluster)}"
        return f"cluster-robust ({model.errors}) errors over {clusters}"
    errors = "model-based errors" if model.errors == "classic" else "robust (HC3) errors"
    return errors + " widened for serial correlation" * (model.serial_correlation is not None)
