"""Where scores come from: columns of the table, models fitted to it, or both."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, cast, get_args

import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_seed
from dscore.core.reuse import reuse
from dscore.learn.target import holds_classes
from dscore.learn.trees.holdout import HoldoutFit, fit_holdout
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.settings import Settings, read_settings
from dscore.table.columns import Level

MOST_SCORES = 8


@dataclass(frozen=True)
class ScoreSource:
    """The options that all the curves share, once checked."""

    target: str
    positive: Level | None
    columns: tuple[str, ...]
    models: tuple[ModelKind, ...]
    features: Sequence[str] | None
    settings: Settings | None
    seed: int

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for model in self.models:
            check_choice("models", model, ModelKind)
        if self.target in self.columns:
            raise InputError(f"'{self.target}' is the target, so it cannot also be a score.")
        if not 0 < len(self.names) <= MOST_SCORES:
            raise InputError(f"Choose from 1 to {MOST_SCORES} score columns or models.")
        for name in self.names:
            if self.names.count(name) > 1:
                raise InputError(f"'{name}' is chosen twice. Choose each score once.")

    @property
    def names(self) -> list[str]:
        return [*self.models, *self.columns]

    def including(self, name: str, data: pd.DataFrame) -> "ScoreSource":
        """With one more column or model, unless it is there already."""
        if name in self.names:
            return self
        if name in get_args(ModelKind) and name not in getattr(data, "columns", ()):
            return replace(self, models=(*self.models, cast(ModelKind, name)))
        return replace(self, columns=(*self.columns, name))

    def fit(self, data: pd.DataFrame, model: ModelKind) -> HoldoutFit:
        """The model as the Tree/Forest page fits it, always to classes."""
        settings = class_settings(data, self.target, self.settings)
        return fit_holdout(data, self.target, model, self.features, settings, self.seed)


def class_settings(data: pd.DataFrame, target: str, settings: Settings | None) -> Settings:
    """With a task of classes, unless they come to that anyway and so share a fitted model."""
    filled = asdict(read_settings(settings))
    if filled["task"] == "numeric" or not reuse(holds_classes, data, target):
        filled["task"] = "classes"
    return filled


def score_source(
    target: str,
    positive: Level | None,
    score: str | Sequence[str] | None,
    models: Sequence[ModelKind] | None,
    features: Sequence[str] | None,
    settings: Settings | None,
    seed: int,
) -> ScoreSource:
    if score is None and models is None:
        models = ["forest"]
    return ScoreSource(target, positive, _listed(score), _listed(models), features, settings, seed)


def _listed(names: Any) -> tuple[Any, ...]:
    if names is None:
        return ()
    return tuple(names) if pd.api.types.is_list_like(names) else (names,)
