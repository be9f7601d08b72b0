"""The rows that scores are judged on. A model is never judged on rows that it learned from."""

import zlib
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.errors import InputError
from dscore.core.randomness import random_state
from dscore.core.reuse import reuse, reusing_meanwhile
from dscore.learn.curves.auc import area_under
from dscore.learn.curves.clusters import rank_in_clusters
from dscore.learn.curves.ranking import Ranking
from dscore.learn.curves.score_sources import ScoreSource
from dscore.learn.dependence import INDEPENDENT, Dependence, find_dependence
from dscore.learn.target import FEWEST_POSITIVES, Target, holds_classes, read_target
from dscore.learn.trees.holdout import HoldoutFit
from dscore.learn.trees.settings import read_settings
from dscore.table.columns import Level, numbers, raw_numbers

Part = Literal["rows", "validation rows", "test rows", "out-of-fold rows"]

FEW_ROWS = 20


@dataclass(frozen=True)
class ScoreContext:
    """What a result is about, for putting it in words."""

    target: str
    positive: Level
    others: list[Level]  # the remaining classes
    names: list[str]  # of the scores: models first, then columns
    models: tuple[str, ...]
    part: Part
    positives: int
    negatives: int

    @property
    def base_rate(self) -> float:
        return self.positives / (self.positives + self.negatives)


@dataclass(frozen=True)
class ScoredRows:
    """The rows that the curves judge, with each score's values and ranking on them."""

    context: ScoreContext
    rows: Integers  # positions in the table
    is_positive: Flags
    scores: list[Floats]
    rankings: list[Ranking]
    by_class: dict[Level, Ranking]  # of the first model, for three or more classes
    n_excluded: int  # for a blank target or score
    model_cautions: tuple[str, ...]
    clusters: Integers | None  # for each row, its group, set of copies or block of time

    @property
    def n_used(self) -> int:
        return len(self.rows)

    @property
    def cautions(self) -> tuple[str, ...]:
        return (*self.model_cautions, *_cautions(self))


def score_rows(data: pd.DataFrame, source: ScoreSource, *, order_only: bool = False) -> ScoredRows:
    """Every complete row for score columns; with a model, its test or out-of-fold rows.

    With `order_only`, infinite and extreme scores are let through, as log-odds often hold them.
    """
    if not order_only:
        _check_finite(data, source)
    return reuse(_held_out, data, source)


def validation_and_test(data: pd.DataFrame, source: ScoreSource) -> tuple[ScoredRows, ScoredRows]:
    """Rows to choose on, and other rows to report on."""
    _check_finite(data, source)
    return reuse(_two_parts, data, source)


def positive_class(target: Target, positive: Level | None) -> int:
    """The code of `positive`. Of many classes, format 1 took the rarest with enough rows."""
    code = target.positive_code(positive)
    if positive is None and len(target.classes) > 2 and target.levels and target.levels.plain:
        counts = np.bincount(target.values + 1)[1:]
        enough = counts >= min(FEWEST_POSITIVES, counts.max())
        return code if enough[code] else int(np.where(enough, counts, np.inf).argmin())
    return code


def _check_finite(data: pd.DataFrame, source: ScoreSource) -> None:
    for name in source.columns:
        numbers(data, name)


def _held_out(data: pd.DataFrame, source: ScoreSource) -> ScoredRows:
    return _held_out_part(data, source, *_fit(data, source), validation=False)


def _two_parts(data: pd.DataFrame, source: ScoreSource) -> tuple[ScoredRows, ScoredRows]:
    target, fits = _fit(data, source)
    test = _held_out_part(data, source, target, fits, validation=False)
    if test.context.part != "test rows":
        return _halves(test, source.seed)
    return _held_out_part(data, source, target, fits, validation=True), test


def _held_out_part(
    data: pd.DataFrame,
    source: ScoreSource,
    target: Target,
    fits: list[HoldoutFit],
    *,
    validation: bool,
) -> ScoredRows:
    code = positive_class(target, source.positive)
    columns = [raw_numbers(data, name) for name in source.columns]
    predictions = [(validation and fit.validation) or fit.test for fit in fits]
    part: Part = "rows"
    rows, n_excluded = target.rows, len(data) - len(target.rows)
    if fits:
        held_out: Part = "test rows" if fits[0].validation else "out-of-fold rows"
        part = "validation rows" if validation else held_out
        rows, n_excluded = predictions[0].rows, fits[0].n_excluded

    # Indexing a million rows takes as long as sorting them, so a full table is left as it is.
    used: slice | Integers = rows if fits or n_excluded else slice(None)
    scores = [each.scores[:, code] for each in predictions] + [column[used] for column in columns]
    actual = target.values[used]
    blank = np.logical_or.reduce([np.isnan(each) for each in scores])
    if blank.any():
        rows, actual, scores = rows[~blank], actual[~blank], [each[~blank] for each in scores]

    others = [label for index, label in enumerate(target.classes) if index != code]
    context = ScoreContext(
        source.target, target.classes[code], others, source.names, source.models, part, 0, 0
    )
    dependence = _dependence(data, source, fits)
    clusters = dependence.clusters(rows)
    scored = _ranked(context, rows, actual == code, scores, n_excluded + int(blank.sum()), clusters)
    by_class = {}
    if fits and len(target.classes) > 2 and not validation:
        probabilities = predictions[0].scores[~blank]
        by_class = {
            target.classes[each]: rank_in_clusters(actual == each, probabilities[:, each], clusters)
            for each in np.unique(actual)
        }
    return replace(
        scored,
        by_class=by_class,
        model_cautions=_model_cautions(fits) if fits else dependence.cautions,
    )


def _dependence(data: pd.DataFrame, source: ScoreSource, fits: list[HoldoutFit]) -> Dependence:
    """What the models' split allowed for. Score columns have no split, so it is looked for."""
    if read_settings(source.settings).independent:
        return INDEPENDENT
    if fits:
        return fits[0].dependence
    with reusing_meanwhile(data):
        return find_dependence(data, source.target, "classes", source.columns, independent=False)


def _fit(data: pd.DataFrame, source: ScoreSource) -> tuple[Target, list[HoldoutFit]]:
    target = read_target(data, source.target, "classes")
    unclear = len(target.classes) > 2 and source.positive is None
    if unclear and not holds_classes(data, source.target):
        raise InputError(
            f"'{source.target}' holds measurements, and these curves need classes. Add a yes/no "
            "column, such as whether it is above some value, or name the positive class."
        )
    target.positive_code(source.positive)  # a wrong name is refused before the long work
    return target, [source.fit(data, model) for model in source.models]


def _halves(whole: ScoredRows, seed: int) -> tuple[ScoredRows, ScoredRows]:
    """Validation and test halves, stratified by class, whatever the order of the table's rows."""
    if min(whole.context.positives, whole.context.negatives) < 2:
        raise InputError(
            "A threshold is chosen on some rows and tested on others, so each class needs at "
            "least two. Set the threshold yourself."
        )
    # The seed alone would send the same ranks to each half in every table of this size.
    random = random_state(seed, zlib.crc32(whole.rankings[0].hits.tobytes()))
    is_validation = np.zeros(whole.n_used, dtype=bool)
    for members in map(np.flatnonzero, (whole.is_positive, ~whole.is_positive)):
        ordered = members[np.argsort(whole.scores[0][members])]
        is_validation[ordered[random.permutation(len(members))[: len(members) // 2]]] = True

    if whole.clusters is not None:
        _, first, cluster = np.unique(whole.clusters, return_index=True, return_inverse=True)
        if len(first) >= 2 * FEW_ROWS:  # with fewer, a half might be left with one class
            is_validation = is_validation[first][cluster]

    def half(part: Part, kept: Flags) -> ScoredRows:
        context = replace(whole.context, part=part)
        scores = [each.compress(kept) for each in whole.scores]
        rows, is_positive = whole.rows.compress(kept), whole.is_positive.compress(kept)
        clusters = None if whole.clusters is None else whole.clusters.compress(kept)
        scored = _ranked(context, rows, is_positive, scores, whole.n_excluded, clusters)
        return replace(scored, model_cautions=whole.model_cautions)

    return half("validation rows", is_validation), half("test rows", ~is_validation)


def _ranked(
    context: ScoreContext,
    rows: Integers,
    is_positive: Flags,
    scores: list[Floats],
    n_excluded: int,
    clusters: Integers | None,
) -> ScoredRows:
    positives = int(np.count_nonzero(is_positive))
    if positives in (0, len(rows)):
        raise InputError(
            f"{'All' if positives else 'None'} of the {context.part} that have a score are "
            f"'{context.positive}', and a curve needs rows of both kinds. Pick another positive "
            f"class{', or use k-fold scoring' if context.models else ' or score'}."
        )
    context = replace(context, positives=positives, negatives=len(rows) - positives)
    rankings = [rank_in_clusters(is_positive, each, clusters) for each in scores]
    return ScoredRows(context, rows, is_positive, scores, rankings, {}, n_excluded, (), clusters)


def _model_cautions(fits: list[HoldoutFit]) -> tuple[str, ...]:
    cautions = dict.fromkeys(caution for fit in fits for caution in fit.cautions)
    if fits[0].settings.independent and (group := fits[0].settings.group):
        return (
            *cautions,
            f"The intervals take rows as independent, as asked, so they are too narrow if rows of "
            f"the same '{group}' are alike.",
        )
    return tuple(cautions)


def _cautions(scored: ScoredRows) -> tuple[str, ...]:
    context = scored.context
    cautions = [
        f"The AUC of '{name}' is below 0.5: its higher values go with rows that are not "
        f"'{context.positive}'. Scores are never flipped for you. If low is meant to be positive, "
        "use a column with the sign reversed; otherwise check the positive class."
        for name, ranking in zip(context.names, scored.rankings, strict=True)
        if name not in context.models and area_under(ranking) < 0.5
    ]
    fewest = min(context.positives, context.negatives)
    if fewest < FEW_ROWS:
        verb = ("is" if fewest == 1 else "are") + ("" if fewest == context.positives else " not")
        can_fold = context.models and context.part == "test rows"
        cautions.append(
            f"Only {fewest} of the {context.part} {verb} '{context.positive}', so the intervals "
            f"are rough. {'Use k-fold to score every row' if can_fold else 'Get more rows'} "
            "before you rely on them."
        )
    return tuple(cautions)
