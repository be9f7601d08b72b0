"""A single tree for people to read: its picture, its rules and the path of one row."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

import pandas as pd

from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.core.results import result_class
from dscore.learn.trees.ensemble import Trees
from dscore.learn.trees.fit_summary import Setup, setup_of
from dscore.learn.trees.holdout import Study, study_model
from dscore.learn.trees.nodes import Node, ancestors, path_of, read_nodes, top_splits
from dscore.learn.trees.settings import Settings
from dscore.table.columns import Level

MOST_LEVELS = 6


@dataclass(frozen=True)
class TreeDrawing:
    nodes: list[Node]  # depth first
    classes: list[Level]
    measure: Literal["entropy", "gini", "variance"]
    path: list[int]  # the nodes that a chosen row passes


@result_class
class TreeRules:
    table: pd.DataFrame  # a row per rule: `rule`, `prediction`, `rows`, and `share` or `sd`
    leaves: int  # more than there are rules, if the tree is too large to spell out
    path: list[str]  # the conditions that the chosen row meets
    rule: str  # the same, with those on one feature merged
    row: int | None
    prediction: Level | None  # for that row
    setup: Setup
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    drawing: TreeDrawing = field(repr=False)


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

    It is the tree that `evaluate_model` scores, and counts are of its training rows. The drawing
    unfolds `levels` levels below node number `branch`, and the whole path of `row` (from 1).
    """
    check_whole("levels", levels, 1, MOST_LEVELS)
    study = study_model(data, target=target, features=features, settings=settings, seed=seed)
    tree = cast(Trees, study.model.predictor)
    size = len(next(iter(tree)).nodes)
    check_whole("branch", branch, 0, size - 1)
    if row is not None:
        check_whole("row", row, 1, len(data))
    drawing = draw_tree(study, levels, branch, row)
    passed = [node for node in drawing.nodes if node.number in drawing.path]

    whole = read_nodes(
        tree, study.encoded, study.target, study.growth, study.train, top_splits(tree)
    )
    ends = [node for node in whole if node.gain is None]
    table = pd.DataFrame(
        {
            "rule": [node.rule for node in ends],
            "prediction": [node.prediction for node in ends],
            "rows": [node.rows for node in ends],
        }
    )
    if classes := study.target.classes:
        table["share"] = [node.counts[classes.index(node.prediction)] / node.rows for node in ends]
    else:
        table["sd"] = [node.impurity**0.5 for node in ends]
    return TreeRules(
        table=table.sort_values("rows", ascending=False, kind="stable", ignore_index=True),
        leaves=(size + 1) // 2,
        path=[node.condition for node in passed[1:]],
        rule=passed[-1].rule if passed else "",
        row=row,
        prediction=passed[-1].prediction if passed else None,
        setup=setup_of(study),
        n_used=study.n_used,
        n_excluded=study.n_excluded,
        cautions=study.cautions,
        drawing=drawing,
    )


def draw_tree(study: Study, levels: int, branch: int = 0, row: int | None = None) -> TreeDrawing:
    tree, target = cast(Trees, study.model.predictor), study.target
    path = [] if row is None else path_of(tree, study.encoded.values, row - 1)
    opened = top_splits(tree, branch, levels) | ancestors(tree, branch) | set(path)
    return TreeDrawing(
        read_nodes(tree, study.encoded, target, study.growth, study.train, opened),
        target.classes,
        "variance" if target.is_numeric else study.growth.criterion_for(target),
        path,
    )
