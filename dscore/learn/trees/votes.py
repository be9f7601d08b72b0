"""A look inside a forest: how each tree votes on a row, and any one of the trees."""

from collections.abc import Sequence
from dataclasses import field
from typing import cast

import numpy as np
import pandas as pd

from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.trees.ensemble import Trees, bag_of
from dscore.learn.trees.fit_summary import FitSummary, common_fields
from dscore.learn.trees.holdout import fit_holdout
from dscore.learn.trees.models import predicted_values
from dscore.learn.trees.rules import MOST_LEVELS, TreeDrawing, draw_tree
from dscore.learn.trees.settings import Settings
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level


@with_shared_entries
@result_class
class ForestVotes:
    """Each tree's vote on one row.

    Attributes
    ----------
    row, tree : int
        The row voted on and the tree drawn, both from 1.
    prediction : level or float
        The forest's class or number for the row.
    estimate : float
        The forest's probability of the positive class, or that number.
    positive : level or None
        The class of interest.
    table : DataFrame
        By tree: its `prediction`, its `estimate`, and whether the row was `in_bag` for it.
    rule : str
        The conditions that the row meets in the tree drawn.
    {setup}
    {counts}
    drawing : TreeDrawing
        For the figure: that tree, counted on its bootstrap sample, with the row's path.
    """

    row: int
    tree: int
    prediction: Level
    estimate: float
    positive: Level | None
    table: pd.DataFrame
    rule: str
    setup: FitSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    drawing: TreeDrawing = field(repr=False)


@unweighted
@with_shared_entries
def forest_votes(
    data: pd.DataFrame,
    *,
    target: str,
    row: int = 1,
    tree: int = 1,
    levels: int = 2,
    features: Sequence[str] | None = None,
    positive: Level | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> ForestVotes:
    """How does each tree of the forest vote on a row, and how does one of them get there?

    It is the forest that `evaluate_model` scores. A tree that had the row in its bag has seen the
    answer, so its vote tends to be right.

    Parameters
    ----------
    {data}
    row : int
        The row's position in `data`, from 1.
    tree : int
        The tree to draw, from 1.
    levels : int
        How many of its levels to draw, from 1 to 6. The row's path is drawn in full.
    {features}
    {positive}
    {settings}
    {seed}

    Returns
    -------
    ForestVotes
        Its `table` has a row for each tree.

    Examples
    --------
    >>> import dscore
    >>> result = dscore.forest_votes(dscore.load_sample("iris"), target="species", row=1)
    >>> result.prediction, len(result.table)
    ('setosa', 100)
    """
    check_whole("levels", levels, 1, MOST_LEVELS)
    holdout = fit_holdout(data, target, "forest", features, settings, seed)
    forest, output = cast(Trees, holdout.model.predictor), holdout.target.output(positive)
    check_whole("row", row, 1, len(data))
    check_whole("tree", tree, 1, len(forest))
    values, rows, singles = holdout.encoded.values, np.array([row - 1]), forest.singles()
    scores = np.vstack([each.scores(values, rows) for each in singles])
    in_bag = [not each.votes(values, rows, out_of_bag=True)[0, -1] for each in singles]
    table = pd.DataFrame({"prediction": predicted_values(holdout.model, scores)})
    table = table.assign(estimate=scores[:, output], in_bag=in_bag)
    bag = bag_of(
        holdout.encoded, holdout.target, holdout.params, holdout.train, holdout.units, tree - 1
    )
    drawing = draw_tree(holdout, levels, row=row, tree=singles[tree - 1], rows=bag)
    mean = scores.mean(axis=0, keepdims=True)
    return ForestVotes(
        row=row,
        tree=tree,
        prediction=predicted_values(holdout.model, mean).tolist()[0],
        estimate=float(mean[0, output]),
        positive=holdout.target.classes[output] if holdout.target.classes else None,
        table=table.set_axis(pd.RangeIndex(1, len(singles) + 1, name="tree")),
        rule=next(node.rule for node in drawing.nodes if node.number == drawing.path[-1]),
        **common_fields(holdout),
        drawing=drawing,
    )
