"""Rows in order of score: those that were judged, and those of a new table."""

from collections.abc import Sequence
from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED
from dscore.core.results import result_class
from dscore.learn.curves.payoffs import Payoffs
from dscore.learn.curves.score_sources import score_source
from dscore.learn.curves.scores import ScoreContext, score_rows
from dscore.learn.curves.threshold import Threshold, threshold_of
from dscore.learn.trees.holdout import ModelKind
from dscore.learn.trees.settings import Settings
from dscore.table.columns import Level, numbers


@result_class
class RankedRows:
    table: pd.DataFrame  # rank and score, then the table's own columns; the index is kept
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    context: ScoreContext = field(repr=False)


@result_class
class ActionList:
    table: pd.DataFrame  # rank, score and flagged, then the new table's own columns
    threshold: float
    flagged: int  # they are the first rows of `table`
    n_used: int
    n_excluded: int  # new rows with a blank score
    cautions: tuple[str, ...]
    choice: Threshold = field(repr=False)


def ranked_rows(
    data: pd.DataFrame,
    *,
    target: str,
    positive: Level | None = None,
    score: str | Sequence[str] | None = None,
    models: Sequence[ModelKind] | None = None,
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> RankedRows:
    """The rows behind the curves, from the highest first score down.

    Tied rows share a rank. Scores and blanks are treated as in `roc`.
    """
    source = score_source(target, positive, score, models, features, settings, seed)
    scored = score_rows(data, source)
    table = _in_order(data, scored.rows, scored.scores[0])
    return RankedRows(table, scored.n_used, scored.n_excluded, scored.cautions, scored.context)


def action_list(
    data: pd.DataFrame,
    new_rows: pd.DataFrame,
    *,
    target: str,
    positive: Level | None = None,
    score: str | Sequence[str] | None = None,
    models: Sequence[ModelKind] | None = None,
    features: Sequence[str] | None = None,
    settings: Settings | None = None,
    cost: float = 0.0,
    gain: float = 0.0,
    success_rate: float = 1.0,
    miss_cost: float = 0.0,
    threshold: float | None = None,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> ActionList:
    """Which of `new_rows` are worth acting on, and in what order?

    The score and its threshold are those of `choose_threshold` on `data`, and a model is the very
    one that was tested there. `new_rows` needs the model's features or the score column, but no
    target. It is assumed to resemble `data`. Rows with a blank score column are left out.
    """
    source = score_source(target, positive, score, models, features, settings, seed)
    payoffs = Payoffs(cost, gain, success_rate, miss_cost)
    choice = threshold_of(data, source, payoffs, threshold, confidence)
    if choice.name in source.columns:
        scores = numbers(new_rows, choice.name)
    else:
        model = source.study(data, source.models[source.names.index(choice.name)]).model
        scores = model.predict_proba(new_rows)[choice.context.positive].to_numpy()
    rows = np.flatnonzero(~np.isnan(scores))
    if not len(rows):
        raise InputError("The new table has no rows that can be scored.")
    table = _in_order(new_rows, rows, scores[rows])
    flagged = table.iloc[:, 1] >= choice.threshold
    table.insert(2, _unused_name("flagged", new_rows), flagged.to_numpy())
    return ActionList(
        table=table,
        threshold=choice.threshold,
        flagged=int(flagged.sum()),
        n_used=len(rows),
        n_excluded=len(new_rows) - len(rows),
        cautions=choice.cautions,
        choice=choice,
    )


def _in_order(data: pd.DataFrame, rows: Integers, scores: Floats) -> pd.DataFrame:
    order = np.argsort(-scores, kind="stable")
    falling = scores[order]
    table = data.take(rows[order])
    table.insert(0, _unused_name("rank", data), np.searchsorted(-falling, -falling) + 1)
    table.insert(1, _unused_name("score", data), falling)
    return table


def _unused_name(name: str, data: pd.DataFrame) -> str:
    while name in data.columns:
        name = f"new_{name}"
    return name
