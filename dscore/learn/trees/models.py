"""Fitted models, and the two functions that fit one on all the rows given."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.core.randomness import subsample
from dscore.core.results import result_class
from dscore.core.reuse import reusing_meanwhile
from dscore.learn.dependence import find_dependence
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.features import counter_cautions, tree_features
from dscore.learn.scoring import point_score
from dscore.learn.splits import split_rows
from dscore.learn.target import Target, Task, read_target
from dscore.learn.trees.encoding import EncodedFeatures, Feature, encode, feature_values
from dscore.learn.trees.ensemble import Criterion, Hyperparameters, Voting, grow_trees
from dscore.learn.trees.nodes import node_table, read_nodes, top_splits
from dscore.learn.trees.predictors import ModelKind as ModelKind
from dscore.learn.trees.predictors import Predictor
from dscore.learn.trees.settings import ClassWeights, weigh_classes
from dscore.learn.trees.shapley import shapley_values
from dscore.learn.trees.tuning import grow_for_tuning
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level, Levels

_BACKGROUND_ROWS = 100


@result_class
class Contributions:
    """Each row's prediction, as a base plus a contribution from each feature.

    Attributes
    ----------
    table : DataFrame
        A row for each row and a column for each feature, in probability or the target's units.
    base : float
        The mean prediction for the background rows. With a row of `table` it adds up to that row's
        prediction.
    positive : level or None
        The class whose probability is explained.
    """

    table: pd.DataFrame
    base: float
    positive: Level | None


@with_shared_entries
@result_class
class Model:
    """A fitted model. Call `predict`, `predict_proba` or `contributions` on new rows.

    Attributes
    ----------
    kind : {"tree", "forest", "boosting", "linear"}
        The kind of model.
    target : str
        The column predicted.
    classes : list
        Its classes; empty for a numeric target.
    features : list of str
        The columns that new rows must have.
    oob_score : float or None
        A forest's out-of-bag accuracy or R-squared: from the trees that never saw each row.
    {counts}
    nodes : DataFrame or None
        A single tree's top nodes, depth first: the `condition` and `rule` that lead to each, its
        `count` of rows, class `counts`, `prediction` and `impurity`, and its split's `feature`,
        `threshold` and `gain`.
    positive : level or None
        The class that `contributions` explains, unless another is named.
    encoding, predictor, background
        Internal: how columns become numbers, the fitted trees or coefficients, and the features of
        100 training rows.
    """

    kind: ModelKind
    target: str
    classes: list[Level]
    features: list[str]
    oob_score: float | None
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    nodes: pd.DataFrame | None = field(repr=False)
    encoding: list[Feature] = field(repr=False)
    predictor: Predictor = field(repr=False)
    positive: Level | None = field(repr=False)
    background: Floats = field(repr=False)

    def predict(self, rows: pd.DataFrame) -> "pd.Series[Any]":
        """What does the model predict for these rows?

        Parameters
        ----------
        rows : DataFrame
            Needs every feature. Blanks are fine, and a level never seen counts as a blank.

        Returns
        -------
        Series
            Each row's likeliest class, or its predicted number, with the index of `rows`.

        Examples
        --------
        >>> import dscore
        >>> iris = dscore.load_sample("iris")
        >>> tree = dscore.fit_tree(iris, target="species", max_depth=2)
        >>> tree.predict(iris.iloc[[0, 100]]).tolist()
        ['setosa', 'virginica']
        """
        return predicted_values(self, self._scores(rows)).set_axis(rows.index)

    def predict_proba(self, rows: pd.DataFrame) -> pd.DataFrame:
        """How likely is each class for these rows? A numeric target is refused.

        Parameters
        ----------
        rows : DataFrame
            Needs every feature. Blanks are fine, and a level never seen counts as a blank.

        Returns
        -------
        DataFrame
            A column of probabilities for each class, with the index of `rows`.

        Examples
        --------
        >>> import dscore
        >>> iris = dscore.load_sample("iris")
        >>> tree = dscore.fit_tree(iris, target="species", max_depth=2)
        >>> tree.predict_proba(iris).iloc[50].round(2).tolist()
        [0.0, 0.91, 0.09]
        """
        if not self.classes:
            raise InputError(
                f"'{self.target}' was fitted as a number, so it has no class probabilities. "
                'Use predict, or fit with task="classes".'
            )
        return pd.DataFrame(self._scores(rows), index=rows.index, columns=self.classes)

    def contributions(
        self,
        rows: pd.DataFrame,
        *,
        positive: Level | None = None,
        background: pd.DataFrame | None = None,
    ) -> Contributions:
        """How much does each feature add to each row's prediction? These are Shapley values.

        A feature's contribution is the mean change in the prediction when its value replaces a
        background row's, over random orders of the features. A positive one raises the prediction.
        They add up exactly, and each is typically within 0.005 of its exact value in probability.

        Parameters
        ----------
        rows : DataFrame
            Needs every feature. Blanks are fine, and a level never seen counts as a blank.
        positive : level, optional
            The class whose probability to explain; by default the one that means yes, or the last.
        background : DataFrame, optional
            The rows to compare with; by default 100 of the training rows. The time taken grows with
            their number.

        Returns
        -------
        Contributions
            The `table` of contributions, and their `base`.

        Examples
        --------
        >>> import dscore
        >>> iris = dscore.load_sample("iris")
        >>> tree = dscore.fit_tree(iris, target="species", max_depth=1)
        >>> found = tree.contributions(iris.head(1), positive="setosa", background=iris)
        >>> round(found.base, 2), found.table.iloc[0].round(2).tolist()
        (0.33, [0.0, 0.0, 0.67, 0.0])
        """
        if not self.classes and positive is not None:
            raise InputError(f"positive needs classes, and '{self.target}' is a number.")
        wanted = self.positive if positive is None else positive
        named = Levels(self.target, np.zeros(0, np.int32), self.classes)
        output = 0 if wanted is None else named.code_of(wanted)
        others = (
            self.background if background is None else feature_values(background, self.encoding)
        )
        if not len(others):
            raise InputError("The background has no rows.")
        values = feature_values(rows, self.encoding)
        found, base = shapley_values(self.predictor, output, values, others)
        table = pd.DataFrame(found, rows.index, self.features)
        return Contributions(table, base, self.classes[output] if self.classes else None)

    def _scores(self, rows: pd.DataFrame) -> Floats:
        return self.predictor.scores(feature_values(rows, self.encoding))


def predicted_values(model: Model, scores: Floats) -> "pd.Series[Any]":
    """The likeliest class of each row of `scores`, or its number."""
    if not model.classes:
        return pd.Series(scores[:, 0], name=model.target)
    return pd.Series(pd.Index(model.classes).take(scores.argmax(axis=1)), name=model.target)


@unweighted
@with_shared_entries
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

    Thresholds are exact midpoints, and ties go to the earlier feature. Blank features go to the
    side that fits them best. Nothing is held out: `evaluate_model` tells how well a tree predicts.

    Parameters
    ----------
    {data}
    {features}
    {size}
    {criterion}
    {class_weights}
    {task}
    seed : int
        Changes nothing, since a single tree makes no random choice.

    Returns
    -------
    Model
        With `predict`, `predict_proba`, and the tree itself in `nodes`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> tree = dscore.fit_tree(iris, target="species", max_depth=2)
    >>> tree.nodes["count"].tolist()
    [150, 50, 100, 54, 46]
    """
    found = read_target(data, target, task)
    weights = weigh_classes(found, found.rows, class_weights)
    params = Hyperparameters(None, max_depth, min_leaf, None, criterion, "soft", weights, seed)
    encoded = encode(data, tree_features(data, target, features), exact=True)
    tree = grow_trees(encoded, found, params)
    nodes = read_nodes(tree, encoded, found, params, found.rows, top_splits(tree))
    model = as_model("tree", encoded, found, tree, found.rows)
    return with_cautions(replace(model, nodes=node_table(nodes, found.classes)), data, features)


@unweighted
@with_shared_entries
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
    independent: bool = False,
    seed: int = DEFAULT_SEED,
) -> Model:
    """How well can the features predict the target? A random forest, on all rows.

    Each tree grows on a bootstrap sample. Blank features go to the side that fits them best.
    Copies of a row, and the rows of one subject, enter a sample together, so that `oob_score` stays
    honest. For a time series it is the score on the latest fifth, of a forest on the earlier rows.

    Parameters
    ----------
    {data}
    {features}
    trees : int
        The number of trees.
    {size}
    features_per_split : int, optional
        How many features, drawn at random, each split tries; by default the square root of all.
    {criterion}
    voting : {"soft", "hard"}
        Average the trees' probabilities, or count their votes.
    {class_weights}
    {task}
    {independent}
    {seed}

    Returns
    -------
    Model
        With `predict`, `predict_proba` and `oob_score`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> round(dscore.fit_forest(iris, target="species").oob_score, 2)
    0.95
    """
    check_whole("trees", trees, 1)
    found = read_target(data, target, task)
    weights = weigh_classes(found, found.rows, class_weights)
    params = Hyperparameters(
        trees, max_depth, min_leaf, features_per_split, criterion, voting, weights, seed
    )
    with reusing_meanwhile(data):
        names = tree_features(data, target, features)
        dependence = find_dependence(data, target, task, features, independent)
    encoded = encode(data, names)
    forest = grow_trees(encoded, found, params, units=dependence.units)
    if dependence.serial:
        split = split_rows(found, dependence)
        earlier = grow_for_tuning(encoded, found, params, np.append(split.train, split.validation))
        score = point_score(found, split.test, earlier.scores(encoded.values, split.test))
    else:
        votes = forest.votes(encoded.values, found.rows, out_of_bag=True)
        score = out_of_bag_score(found, found.rows, votes)
    model = as_model("forest", encoded, found, forest, found.rows, score)
    return with_cautions(replace(model, cautions=dependence.cautions), data, features)


def with_cautions(model: Model, data: pd.DataFrame, features: Sequence[str] | None) -> Model:
    if features is not None:
        return model
    counters = counter_cautions(data, {model.target, *model.features})
    return replace(model, cautions=model.cautions + counters)


def as_model(
    kind: ModelKind,
    encoded: EncodedFeatures,
    target: Target,
    predictor: Predictor,
    rows: Integers,
    oob_score: float | None = None,
) -> Model:
    return Model(
        kind=kind,
        target=target.name,
        classes=target.classes,
        features=[feature.name for feature in encoded.features],
        oob_score=oob_score,
        n_used=len(rows),
        n_excluded=len(target.values) - len(rows),
        cautions=(),
        nodes=None,
        encoding=encoded.features,
        predictor=predictor,
        positive=target.classes[target.output(None)] if target.classes else None,
        background=encoded.values[subsample(rows, _BACKGROUND_ROWS)],
    )


def out_of_bag_score(
    target: Target, rows: Integers, votes: Floats, decide: Callable[[Floats], Floats] = np.asarray
) -> float | None:
    """A row that was in every bag has no prediction, which is not the same as a wrong one."""
    voted = votes[:, -1] > 0
    return point_score(target, rows[voted], decide(votes[voted, :-1] / votes[voted, -1:]))
