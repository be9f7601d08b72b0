"""What model is asked for, checked before any row is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

from dscore.core.errors import InputError
from dscore.core.options import check_choice
from dscore.stats.regression.design import Term
from dscore.stats.regression.families import FamilyName
from dscore.stats.weights import WeightsOption
from dscore.table.columns import Level, listed

Errors = Literal["robust", "classic"]
# The options of `regression`, which the other functions take together.
RegressionSettings = dict[str, Level | list[str] | list[list[str]] | dict[str, Level] | None]


@dataclass(frozen=True)
class Specification:
    target: str
    features: tuple[str, ...]
    interactions: tuple[Term, ...]
    splines: tuple[str, ...]
    reference: dict[str, Level]
    family: FamilyName | None = None
    log_target: bool = False
    positive: Level | None = None
    errors: Errors | None = None
    cluster: str | None = None
    weights: WeightsOption = None
    exposure: str | None = None
    independent: bool = False
    serial: bool = True

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*((name,) for name in self.features), *self.interactions)


def specify(
    target: str, features: Sequence[str], settings: RegressionSettings | None
) -> Specification:
    """A feature that only an interaction or a spline names is added to the features."""
    if not isinstance(settings, Mapping | None):
        raise InputError(f"settings must be a dict, not {settings!r}.")
    given: dict[str, Any] = dict(settings or {})
    known = [each.name for each in fields(Specification)][2:]
    for name in sorted(given.keys() - set(known)):
        raise InputError(f"There is no setting '{name}'. There are {listed(known, 20)}.")
    pairs = _pairs(given.pop("interactions", None))
    splines = _names("splines", given.pop("splines", None))
    paired = [name for pair in pairs for name in pair]
    names = _names("features", [*_names("features", features), *paired, *splines])
    reference = given.pop("reference", None) or {}
    if not isinstance(reference, Mapping):
        raise InputError(f"reference must be a dict from column to level, not {reference!r}.")
    found = Specification(target, names, pairs, splines, dict(reference), **given)
    _check(found)
    return found


def _names(option: str, names: Any) -> tuple[str, ...]:
    try:
        if not isinstance(names, str):
            return tuple(dict.fromkeys(() if names is None else names))
    except TypeError:
        pass
    raise InputError(f"{option} must be a list of columns, not {names!r}.")


def _pairs(interactions: Any) -> tuple[Term, ...]:
    pairs: dict[frozenset[str], Term] = {}
    for pair in interactions if isinstance(interactions, list | tuple) else [interactions]:
        if isinstance(pair, list | tuple) and len(pair) == 2:
            pairs.setdefault(frozenset(_names("interactions", pair)), tuple(pair))
        elif interactions is not None:
            raise InputError(
                f"interactions must be a list of pairs, such as [['a', 'b']], not {interactions!r}."
            )
    return tuple(pairs.values())


def _check(asked: Specification) -> None:
    if asked.family is not None:
        check_choice("family", asked.family, FamilyName)
    if asked.errors is not None:
        check_choice("errors", asked.errors, Errors)
    if not asked.features:
        raise InputError("Choose at least one feature.")
    others: dict[str, Sequence[object]] = {
        "a feature": asked.features,
        "the cluster": [asked.cluster],
    }
    others |= {"the weight": [asked.weights], "the exposure": [asked.exposure]}
    for role, names in others.items():
        if any(name == asked.target and not isinstance(name, bool) for name in names):
            raise InputError(f"'{asked.target}' is the target, so it cannot also be {role}.")
    for name in asked.reference:
        if name not in asked.features or name in asked.splines:
            raise InputError(f"'{name}' has a reference level, but is not a category in the model.")
    if asked.cluster is not None and asked.errors == "classic":
        raise InputError("Classic errors ignore clusters. Choose robust errors, or no cluster.")
    if asked.exposure is not None and (asked.family not in (None, "count") or asked.log_target):
        raise InputError("An exposure belongs to a model of counts. Remove it, or choose counts.")
    if asked.log_target and asked.family not in (None, "linear"):
        raise InputError("Only a linear model can take the log of its target.")
