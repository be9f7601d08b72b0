"""Decision regions: what a model of two features predicts all over their plane."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED
from dscore.core.results import result_class
from dscore.learn.scoring import point_score
from dscore.learn.trees.encoding import Feature
from dscore.learn.trees.fit_summary import Setup, setup_of
from dscore.learn.trees.holdout import study_model
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.settings import Settings

MOST_LEVELS = 30
_STEPS = 120
_MOST_POINTS = 800


@dataclass(frozen=True)
class Axis:
    feature: Feature
    grid: Floats
    points: Floats  # of some held-out rows; a category's are spread a little around its code


@result_class
class Regions:
    score: float | None  # held-out accuracy or R-squared, from these two features alone
    setup: Setup
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    x: Axis = field(repr=False)
    y: Axis = field(repr=False)
    surface: Floats = field(repr=False)  # by y and x: the index of a class, or a number
    actual: Floats = field(repr=False)  # the same for each point


def decision_regions(
    data: pd.DataFrame,
    *,
    target: str,
    x: str,
    y: str,
    model: ModelKind = "tree",
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> Regions:
    """Where in the plane of two features does a model predict each class or value?

    The model is tuned and fitted on these two alone. Rows with a blank are used but not drawn.
    """
    if x == y:
        raise InputError("Choose two different features.")
    study = study_model(
        data, target=target, model=model, features=[x, y], settings=settings, seed=seed
    )
    values, test, random = study.encoded.values, study.test, np.random.default_rng(seed)
    drawable = test.rows[np.isfinite(values[test.rows]).all(axis=1)]
    rows = np.sort(random.permutation(drawable)[:_MOST_POINTS])
    across, up = (
        _axis(feature, values[:, index], values[rows, index], random)
        for index, feature in enumerate(study.encoded.features)
    )
    plane = np.column_stack([each.ravel() for each in np.meshgrid(across.grid, up.grid)])
    scores = study.model.predictor.scores(plane)
    surface = scores[:, 0] if study.target.is_numeric else scores.argmax(axis=1)
    return Regions(
        score=point_score(study.target, test.rows, test.scores),
        setup=setup_of(study),
        n_used=study.n_used,
        n_excluded=study.n_excluded,
        cautions=study.cautions,
        x=across,
        y=up,
        surface=surface.reshape(len(up.grid), -1),
        actual=study.target.values[rows],
    )


def _axis(feature: Feature, values: Floats, points: Floats, random: np.random.Generator) -> Axis:
    finite = values[np.isfinite(values)]
    if not len(finite) or finite.min() == finite.max():
        raise InputError(f"'{feature.name}' does not vary. Pick another feature.")
    if feature.kind == "category":
        if len(feature.levels) > MOST_LEVELS:
            raise InputError(f"'{feature.name}' has too many levels to draw. Pick another feature.")
        codes = np.arange(1.0, len(feature.levels) + 1)
        return Axis(feature, codes, points + random.uniform(-0.35, 0.35, len(points)))
    # One wild value must not squeeze all the others into a corner.
    low, high = np.quantile(finite, [0.001, 0.999], method="nearest")
    low, high = (low, high) if low < high else (finite.min(), finite.max())
    if max(-low, high) > 1e300:
        raise InputError(f"'{feature.name}' is too large to draw. Change its units first.")
    margin = (high - low) * 0.03
    return Axis(feature, np.linspace(low - margin, high + margin, _STEPS), points)
