"""What the model loses without each feature."""

from collections.abc import Sequence

import pandas as pd

from dscore.core.options import DEFAULT_SEED
from dscore.core.results import result_class
from dscore.learn.selection.candidates import read_candidates
from dscore.learn.selection.drop_column import GROUPS_NAMED, DropColumnFits, drop_each, loss_table
from dscore.learn.target import Task
from dscore.table.columns import listed


@result_class
class Ablation:
    """`table` has a row per feature, largest loss first: `loss`, `low`, `high`, `p_value`, `keep`.

    `hidden` has the same columns for each group of `features` that hide each other.
    """

    target: str
    table: pd.DataFrame
    hidden: pd.DataFrame
    chosen: tuple[str, ...]  # those to keep, and enough more to match all features; no leak or ID
    left_out: tuple[str, ...]
    is_numeric: bool
    error: float  # held-out, with every feature
    chance_error: float  # with none
    resamples: int
    sampled: bool
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def ablation(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    task: Task = "auto",
    drop_leaks: bool = False,
    resamples: int = 20,
    trees: int = 10,
    max_rows: int = 20_000,
    confidence: float = 0.95,
    seed: int = DEFAULT_SEED,
) -> Ablation:
    """How much worse does a forest predict without each feature, given all the others?

    On each of `resamples` bootstrap samples, a forest is fitted with every feature and again
    without each, and all are scored on the rows that the sample left out. `loss` is the rise in
    Brier score (squared error for a number), so positive means that the feature helps. `keep`
    means that its interval lies above zero. Features that hide each other are named in `hidden`.

    Rows are assumed independent. Blank features are used as they come; rows with a blank target
    are left out, and a larger table is sampled down to `max_rows`.
    """
    candidates = read_candidates(data, target, features, task, drop_leaks, max_rows, seed)
    dropped = drop_each(candidates, resamples, trees, confidence, seed)
    table = loss_table(candidates.names, dropped.losses)
    groups = [
        sorted((candidates.names[one] for one in group), key=candidates.ranked.index)
        for group, _ in dropped.hidden
    ]
    hidden = loss_table([group[0] for group in groups], [loss for _, loss in dropped.hidden])
    hidden["features"] = pd.Series(groups, [group[0] for group in groups], object)
    needed = [*table.index[table["keep"]], *hidden.index]
    others = [name for name in table.index if name not in needed]
    extra = _fewest_to_add(others, candidates.names, dropped, confidence)
    return Ablation(
        target=target,
        table=table,
        hidden=hidden.drop(columns="keep").reset_index(drop=True),
        chosen=candidates.recommend(needed + extra),
        left_out=candidates.left_out,
        is_numeric=candidates.target.is_numeric,
        error=dropped.refits.mean(dropped.full),
        chance_error=dropped.refits.mean(next(dropped.refits.errors([[]]))),
        resamples=resamples,
        sampled=candidates.sampled,
        confidence=confidence,
        n_used=len(candidates.data),
        n_excluded=len(data) - len(candidates.data),
        cautions=candidates.cautions + _hidden_cautions(groups, len(others) if extra else 0),
    )


def _fewest_to_add(
    others: list[str], names: list[str], dropped: DropColumnFits, confidence: float
) -> list[str]:
    """The first few of `others`: as many as keep the model from being clearly worse."""
    refits, count = dropped.refits, 0
    while count < len(others):
        errors = next(refits.errors([refits.without(set(map(names.index, others[count:])))]))
        if refits.compare(dropped.full, errors, confidence).low <= 0:
            break
        count += 1 + count // 4
    return others[:count]


def _hidden_cautions(groups: list[list[str]], jointly_needed: int) -> tuple[str, ...]:
    if groups:
        first, *more = (listed(group, 5) for group in groups[:GROUPS_NAMED])
        also = "".join(f"; so do {group}" for group in more)
        return (
            f"{first} duplicate and hide each other{also}. Any one can go, but not all: keep at "
            "least one, or let backward elimination choose.",
        )
    if jointly_needed:
        return (
            f"Each of the {jointly_needed} features not marked keep can go alone, but without them "
            "all the model is clearly worse: they overlap and hide each other, or add up. Let "
            "backward elimination choose among them.",
        )
    return ()
