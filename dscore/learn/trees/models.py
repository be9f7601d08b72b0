"""Fitted models, and the two functions that fit one on all the rows given."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any, Literal

import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.core.results import result_class
from dscore.learn.features import choose_features, counter_cautions
from dscore.learn.scoring import point_score
from dscore.learn.target import Target, Task, read_target
from dscore.learn.trees.encoding import Encoded, Feature, encode, feature_values
from dscore.learn.trees.ensemble import Criterion, Growth, Trees, Voting, grow_trees
from dscore.learn.trees.linear import Linear
from dscore.learn.trees.nodes import node_table, read_nodes, top_splits
from dscore.learn.trees.settings import ClassWeights, weigh_classes
from dscore.table.columns import Level

ModelKind = Literal["tree", "forest", "linear"]


@result_class
class Model:
    kind: ModelKind
    target: str
    classes: list[Level]  # empty for a numeric target
    features: list[str]
    oob_score: float | None  # a forest's accuracy or R-squared on rows out of its trees' bags
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    nodes: pd.DataFrame | None  # a single tree's first nodes, in words and counts
    described: list[Feature] = field(repr=False)
    predictor: Trees | Linear = field(repr=False)

    def predict(self, rows: pd.DataFrame) -> "pd.Series[Any]":
        """Each row's likeliest class, or its number. Blanks and unseen levels are fine."""
        return self.decide(self.scores(rows)).set_axis(rows.index)

    def predict_proba(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Each row's probabilities, in a column per class."""
        if not self.classes:
            raise InputError(
                f"'{self.target}' was fitted as a number, so it has no class probabilities. "
                'Use predict, or fit with task="classes".'
            )
        return pd.DataFrame(self.scores(rows), index=rows.index, columns=self.classes)

    def scores(self, rows: pd.DataFrame) -> Floats:
        return self.predictor.scores(feature_values(rows, self.described))

    def decide(self, scores: Floats) -> "pd.Series[Any]":
        if not self.classes:
            return pd.Series(scores[:, 0], name=self.target)
        return pd.Series(pd.Index(self.classes).take(scores.argmax(axis=1)), name=self.target)


def fit_tree(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
    criterion: Criterion | None = None,
    class_weights: ClassWeights = None,
    task: Task = "auto",
    seed: int = DEFAULT_SEED,
) -> Model:
    """Which yes-or-no questions about the features predict the target? One tree, on all rows.

    Thresholds are exact midpoints, and ties go to the earlier feature, so `seed` changes nothing.
    Rows with a blank target are left out; blank features go to whichever side fits them best.
    `class_weights` is "balanced" or a weight for each class named.
    """
    found = read_target(data, target, task)
    weights = weigh_classes(found, found.rows, class_weights)
    growth = Growth(None, max_depth, min_leaf, None, criterion, "soft", weights, seed)
    encoded = encode(data, choose_features(data, target, features), exact=True)
    tree = grow_trees(encoded, found, growth)
    nodes = read_nodes(tree, encoded, found, growth, found.rows, top_splits(tree))
    model = as_model("tree", encoded, found, tree, len(found.rows))
    return _cautioned(replace(model, nodes=node_table(nodes, found.classes)), data, features)


def fit_forest(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    trees: int = 100,
    max_depth: int | None = None,
    min_leaf: int = 1,
    features_per_split: int | None = None,
    criterion: Criterion | None = None,
    voting: Voting = "soft",
    class_weights: ClassWeights = None,
    task: Task = "auto",
    seed: int = DEFAULT_SEED,
) -> Model:
    """How well can the features predict the target? A random forest, on all rows.

    Each tree sees a bootstrap sample, and each split the square root of the number of features.
    `oob_score` counts only rows that some tree left out, and assumes that rows are independent.
    Blanks and `class_weights` are treated as in `fit_tree`.
    """
    check_whole("trees", trees, 1)
    found = read_target(data, target, task)
    weights = weigh_classes(found, found.rows, class_weights)
    growth = Growth(
        trees, max_depth, min_leaf, features_per_split, criterion, voting, weights, seed
    )
    encoded = encode(data, choose_features(data, target, features))
    forest = grow_trees(encoded, found, growth)
    votes = forest.votes(encoded.values, found.rows, out_of_bag=True)
    score = out_of_bag_score(found, found.rows, votes)
    model = as_model("forest", encoded, found, forest, len(found.rows), score)
    return _cautioned(model, data, features)


def _cautioned(model: Model, data: pd.DataFrame, features: Sequence[str] | None) -> Model:
    if features is not None:
        return model
    return replace(model, cautions=counter_cautions(data, {model.target, *model.features}))


def as_model(
    kind: ModelKind,
    encoded: Encoded,
    target: Target,
    predictor: Trees | Linear,
    n_used: int,
    oob_score: float | None = None,
) -> Model:
    names = [feature.name for feature in encoded.features]
    left_out = len(target.values) - n_used
    return Model(
        *(kind, target.name, target.classes, names, oob_score, n_used, left_out, ()),
        nodes=None,
        described=encoded.features,
        predictor=predictor,
    )


def out_of_bag_score(target: Target, rows: Integers, votes: Floats) -> float | None:
    """A row that was in every bag has no prediction, which is not the same as a wrong one."""
    voted = votes[:, -1] > 0
    return point_score(target, rows[voted], votes[voted, :-1] / votes[voted, -1:])
