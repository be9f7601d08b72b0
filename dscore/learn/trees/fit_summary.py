"""What a reader must know about how a model was fitted, without the model or the rows."""

from dataclasses import field
from typing import Any

from dscore.core.results import result_class
from dscore.learn.trees.holdout import HoldoutFit
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.settings import ModelSettings
from dscore.table.columns import Level


@result_class
class FitSummary:
    """How a model was fitted.

    Attributes
    ----------
    model : {"tree", "forest", "boosting", "linear"}
        The kind of model.
    target : str
        The column predicted.
    classes : list
        Its classes; empty for a numeric target.
    features : list of str
        The columns used.
    left_out : dict
        The kind, "id" or "text", of each column that was not used for that reason.
    settings : ModelSettings
        The settings asked for, with an automatic split resolved.
    max_depth, min_leaf : int
        The depth (None if unlimited) and leaf size in use, after tuning.
    trees : int or None
        The trees of a forest, or the rounds of boosting.
    learned_from_validation : bool
        Whether the final model was fitted on the validation rows too.
    n_train, n_validation, n_test : int
        The rows in each part. Under k-fold all rows train and test, and `n_validation` is 0.
    in_time : bool
        Whether the target is serially correlated, so that later rows are predicted from earlier.
    held_out : str
        What the test rows are called: "test rows" or "out-of-fold rows".
    """

    model: ModelKind
    target: str
    classes: list[Level]
    features: list[str]
    left_out: dict[str, str]
    settings: ModelSettings
    max_depth: int | None
    min_leaf: int
    trees: int | None
    learned_from_validation: bool
    n_train: int
    n_validation: int
    n_test: int
    in_time: bool
    held_out: str = field(repr=False)


def summarize_fit(holdout: HoldoutFit) -> FitSummary:
    n_train = len(holdout.fits[0].train if holdout.validation else holdout.train)
    return FitSummary(
        model=holdout.model.kind,
        target=holdout.target.name,
        classes=holdout.target.classes,
        features=holdout.features,
        left_out=holdout.left_out,
        settings=holdout.settings,
        max_depth=holdout.params.max_depth,
        min_leaf=holdout.params.min_leaf,
        trees=holdout.params.trees,
        learned_from_validation=n_train < len(holdout.train),
        n_train=n_train,
        n_validation=len(holdout.validation.rows) if holdout.validation else 0,
        n_test=len(holdout.test.rows),
        in_time=holdout.dependence.serial,
        held_out=holdout.held_out,
    )


def common_fields(holdout: HoldoutFit) -> dict[str, Any]:
    """The fields `setup`, `n_used`, `n_excluded` and `cautions` of a result about this fit."""
    rows = {"n_used": holdout.n_used, "n_excluded": holdout.n_excluded}
    return {"setup": summarize_fit(holdout), **rows, "cautions": holdout.cautions}
