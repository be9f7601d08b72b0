"""Predictions for a second table, such as next month's customers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED
from dscore.core.results import result_class
from dscore.learn.trees.encoding import feature_values
from dscore.learn.trees.fit_summary import Setup, setup_of
from dscore.learn.trees.holdout import study_model
from dscore.learn.trees.models import Model, ModelKind
from dscore.learn.trees.settings import Settings
from dscore.stats.summaries import Histogram, histogram
from dscore.table.columns import Level, listed


@result_class
class Predicted:
    table: pd.DataFrame  # the prediction and the probabilities, then the new table's own columns
    counts: list[int]  # of each predicted class
    mean: float  # of the predicted number, or of the positive class's probability
    positive: Level | None
    spread: Histogram  # of the same
    setup: Setup
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def predict_rows(
    data: pd.DataFrame,
    new: pd.DataFrame,
    *,
    target: str,
    model: ModelKind = "forest",
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    ranked: bool = False,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> Predicted:
    """What does the model that `evaluate_model` scores predict for the rows of `new`?

    `new` needs every feature, but not the target. A level that `data` lacks counts as a blank.
    `ranked` puts first the rows likeliest to be `positive`, or with the highest prediction.
    """
    study = study_model(
        data, target=target, model=model, features=features, settings=settings, seed=seed
    )
    fitted, classes = study.model, study.target.classes
    values = feature_values(new, fitted.described)
    if not len(values):
        raise InputError("The table to predict has no rows.")
    scores = fitted.predictor.scores(values)
    code = study.target.positive_code(positive) if classes else 0
    added = {f"predicted {target}": fitted.decide(scores).array}
    added |= {f"probability of {name}": scores[:, index] for index, name in enumerate(classes)}
    front = pd.DataFrame({_unused(name, new): cells for name, cells in added.items()}, new.index)
    table = pd.concat([front, new], axis=1)
    return Predicted(
        table=table.iloc[np.argsort(-scores[:, code], kind="stable")] if ranked else table,
        counts=np.bincount(scores.argmax(axis=1), minlength=len(classes)).tolist()[: len(classes)],
        mean=float(scores[:, code].mean()),
        positive=classes[code] if classes else None,
        spread=histogram(scores[:, code].copy()),
        setup=setup_of(study),
        n_used=len(new),
        n_excluded=0,
        cautions=study.cautions + _unseen_levels(fitted, new, values),
    )


def _unused(name: str, table: pd.DataFrame) -> str:
    return _unused(f"{name} (new)", table) if name in table.columns else name


def _unseen_levels(model: Model, new: pd.DataFrame, values: Floats) -> tuple[str, ...]:
    found = []
    for index, feature in enumerate(model.described):
        unseen = new[feature.name][np.isnan(values[:, index])].dropna()
        if feature.kind == "category" and len(unseen):
            names = listed(unseen.astype("str").unique().tolist(), 3)
            found.append(f"{names} in '{feature.name}' ({len(unseen):,} of {len(new):,} rows)")
    if not found:
        return ()
    more = f"; and others in {len(found) - 3} more columns" if len(found) > 3 else ""
    return (
        f"Levels that the model never saw were treated as blanks: {'; '.join(found[:3])}{more}. "
        "If they are other spellings of known levels, correct them.",
    )
