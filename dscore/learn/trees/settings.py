"""How a model is grown and scored. Analyses take these as one option, `settings`."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from dscore.core.arrays import Integers
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_number, check_whole
from dscore.learn.splits import MOST_FOLDS, SplitMethod, check_split
from dscore.learn.target import Target, Task
from dscore.learn.trees.ensemble import Criterion, Hyperparameters, Voting
from dscore.table.columns import listed

Tuning = Literal["auto", "validation"]
ClassWeights = Literal["balanced"] | dict[str, float] | None
Settings = dict[str, bool | str | int | dict[str, float] | dict[str, str | int | None] | None]


@dataclass(frozen=True)
class ModelSettings:
    """The `settings` option, checked and with its defaults filled in. See `evaluate_model`.

    Attributes
    ----------
    task, criterion, voting, class_weights, trees, features_per_split
        As in `fit_forest`.
    tuning : {"auto", "validation"}
        Whether a small table may tune by cross-validation, and learn from its validation rows.
    max_depth, min_leaf : int or None
        None is tuned on validation rows.
    split, split_by, folds
        How the rows are split. A `split` of None is automatic.
    independent : bool
        Whether the search for copies and serial correlation is skipped.
    selected_with : dict or None
        The split on whose training and validation rows the features were chosen.
    group : str or None
        The column whose levels are kept whole.
    """

    task: Task = "auto"
    criterion: Criterion | None = None
    max_depth: int | None = None
    min_leaf: int | None = None
    trees: int = 100
    features_per_split: int | None = None
    tuning: Tuning = "auto"
    voting: Voting = "soft"
    class_weights: ClassWeights = None
    split: SplitMethod | None = None
    split_by: str | None = None
    folds: int = 5
    independent: bool = False
    selected_with: dict[str, Any] | None = None

    @property
    def group(self) -> str | None:
        return None if self.split == "time" else self.split_by


DEFAULT_SETTINGS: Settings = asdict(ModelSettings())


def read_settings(settings: Mapping[str, Any] | None) -> ModelSettings:
    if not isinstance(settings, Mapping | None):
        raise InputError(f"settings must be a dict, not {settings!r}.")
    if unknown := [name for name in settings or {} if name not in DEFAULT_SETTINGS]:
        known = ", ".join(DEFAULT_SETTINGS)
        raise InputError(f"There is no setting {listed(unknown)}. The settings are {known}.")
    checked = ModelSettings(**(settings or {}))
    if not isinstance(checked.split_by, Hashable):
        raise InputError(f"split_by must be a column's name, not {checked.split_by!r}.")
    check_split(checked.split or "random", checked.split_by)
    if not isinstance(checked.independent, bool):
        raise InputError(f"independent must be True or False, not {checked.independent!r}.")
    earlier = {} if checked.selected_with is None else checked.selected_with
    if not isinstance(earlier, Mapping) or not earlier.keys() <= {"split", "split_by", "seed"}:
        raise InputError("selected_with must be a dict with any of split, split_by and seed.")
    check_choice("tuning", checked.tuning, Tuning)
    check_whole("folds", checked.folds, 2, MOST_FOLDS)
    check_whole("trees", checked.trees, 1)
    min_leaf = 1 if checked.min_leaf is None else checked.min_leaf
    # Building the hyperparameters checks the remaining settings.
    Hyperparameters(
        checked.trees,
        checked.max_depth,
        min_leaf,
        checked.features_per_split,
        checked.criterion,
        checked.voting,
    )
    return checked


def weigh_classes(target: Target, rows: Integers, wanted: ClassWeights) -> list[float] | None:
    """A weight for each class, scaled to average 1 over `rows`. Classes not named weigh 1."""
    if wanted is None:
        return None
    if target.is_numeric:
        raise InputError(f"class_weights needs classes, and '{target.name}' is a number.")
    counts = np.bincount(target.values[rows], minlength=len(target.classes))
    weights = np.ones(len(counts))
    if isinstance(wanted, Mapping):
        for label, weight in wanted.items():
            check_number("a class's weight", weight, 1e-6, 1e6)
            weights[target.positive_code(label)] = weight
    elif wanted == "balanced":
        weights /= np.maximum(1, counts)
    else:
        raise InputError(f'class_weights must be "balanced" or a dict of weights, not {wanted!r}.')
    return [float(weight) for weight in weights * counts.sum() / (weights @ counts)]
