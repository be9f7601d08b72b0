"""A single tree for people to read: its picture, its rules and the path of one row."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

import numpy as np
import pandas as pd

from dscore.core.arrays import Integers
from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import FitSummary, common_fields
from dscore.learn.trees.holdout import HoldoutFit, fit_holdout
from dscore.learn.trees.nodes import Node, ancestors, path_of, read_nodes, top_splits
from dscore.learn.trees.settings import Settings
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level

MOST_LEVELS = 6


@dataclass(frozen=True)
class TreeDrawing:
    nodes: list[Node]  # depth first
    classes: list[Level]
    measure: Literal["entropy", "gini", "variance"]
    path: list[int]  # the nodes that a chosen row passes


@with_shared_entries
@result_class
class TreeRules:
    """The rules of a decision tree, and the path of one row through it.

    Attributes
    ----------
    table : DataFrame
        Each `rule` with its `prediction`, its `count` of training rows, and the `share` of them
        that it gets right or their `sd`.
    leaves : int
        The number of leaves: more than there are rules, if the tree is too large to spell out.
    never_predicted : list
        The classes that no leaf predicts.
    path : list of str
        The conditions that the chosen row meets, from the root.
    rule : str
        The same in one rule, with the conditions on one feature merged.
    row, prediction
        The chosen row and the tree's prediction for it; None if no row was chosen.
    {setup}
    {counts}
    drawing : TreeDrawing
        For the figure: the nodes that are unfolded.
    """

    table: pd.DataFrame
    leaves: int
    never_predicted: list[Level]
    path: list[str]
    rule: str
    row: int | None
    prediction: Level | None
    setup: FitSummary
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    drawing: TreeDrawing = field(repr=False)


@unweighted
@with_shared_entries
def explain_tree(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    levels: int = 4,
    branch: int = 0,
    row: int | None = None,
    settings: Settings | None = None,
    seed: int = DEFAULT_SEED,
) -> TreeRules:
    """What rules has the tree learned, and which of them decides for a given row?

    It is the tree that `evaluate_model` scores, and counts are of its training rows. Another
    sample may give other rules that predict as well, so they are not causes.

    Parameters
    ----------
    {data}
    {features}
    levels : int
        How many levels of the tree to draw below `branch`, from 1 to 6.
    branch : int
        The number of the node to unfold. The root is 0.
    row : int, optional
        The position in `data`, from 1, of a row whose path to trace.
    {settings}
    {seed}

    Returns
    -------
    TreeRules
        The rules in `table`, and the `rule` and `prediction` for `row`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.explain_tree(iris, target="species", row=1)
    >>> result.prediction, result.leaves
    ('setosa', 5)
    """
    check_whole("levels", levels, 1, MOST_LEVELS)
    holdout = fit_holdout(data, target=target, features=features, settings=settings, seed=seed)
    tree = cast(Trees, holdout.model.predictor)
    size = len(next(iter(tree)).nodes)
    check_whole("branch", branch, 0, size - 1)
    if row is not None:
        check_whole("row", row, 1, len(data))
    drawing = draw_tree(holdout, levels, branch, row)
    passed = [node for node in drawing.nodes if node.number in drawing.path]

    fitted = tree, holdout.encoded, holdout.target, holdout.params, holdout.train
    ends = [node for node in read_nodes(*fitted, top_splits(tree)) if node.gain is None]
    table = pd.DataFrame(map(vars, ends))[["rule", "prediction", "count"]]
    if classes := holdout.target.classes:
        table["share"] = [node.counts[classes.index(node.prediction)] / node.count for node in ends]
    else:
        table["sd"] = [node.impurity**0.5 for node in ends]
    return TreeRules(
        table=table.sort_values("count", ascending=False, kind="stable", ignore_index=True),
        leaves=(size + 1) // 2,
        never_predicted=_never_predicted(holdout),
        path=[node.condition for node in passed[1:]],
        rule=passed[-1].rule if passed else "",
        row=row,
        prediction=passed[-1].prediction if passed else None,
        **common_fields(holdout),
        drawing=drawing,
    )


def draw_tree(
    holdout: HoldoutFit,
    levels: int,
    branch: int = 0,
    row: int | None = None,
    tree: Trees | None = None,
    rows: Integers | None = None,
) -> TreeDrawing:
    """The model's only tree on its training rows, or else one `tree` of a forest on its `rows`."""
    tree, target = tree or cast(Trees, holdout.model.predictor), holdout.target
    rows = holdout.train if rows is None else rows
    path = [] if row is None else path_of(tree, holdout.encoded.values, row - 1)
    opened = top_splits(tree, branch, levels) | ancestors(tree, branch) | set(path)
    return TreeDrawing(
        read_nodes(tree, holdout.encoded, target, holdout.params, rows, opened),
        target.classes,
        "variance" if target.is_numeric else holdout.params.criterion_for(target),
        path,
    )


def _never_predicted(holdout: HoldoutFit) -> list[Level]:
    """Every leaf holds a training row, so those rows show all that the tree can say."""
    scores = holdout.model.predictor.scores(holdout.encoded.values, holdout.train)
    said = set(np.unique(scores.argmax(axis=1)).tolist())
    return [name for code, name in enumerate(holdout.target.classes) if code not in said]
