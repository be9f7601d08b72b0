"""A boosted model, fitted on all the rows given."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from dscore.core.options import DEFAULT_SEED, check_whole
from dscore.learn.dependence import find_dependence
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.features import tree_features
from dscore.learn.splits import fold_rows
from dscore.learn.target import Task, read_target
from dscore.learn.trees.boosting import MOST_ROUNDS, boost, usual_leaf
from dscore.learn.trees.encoding import encode
from dscore.learn.trees.ensemble import Hyperparameters
from dscore.learn.trees.models import Model, as_model, with_cautions
from dscore.learn.trees.settings import ClassWeights, weigh_classes
from dscore.stats.unweighted import unweighted


@unweighted
@with_shared_entries
def fit_boosting(
    data: pd.DataFrame,
    *,
    target: str,
    features: Sequence[str] | None = None,
    trees: int = MOST_ROUNDS,
    max_depth: int | None = None,
    min_leaf: int | None = None,
    features_per_split: int | None = None,
    class_weights: ClassWeights = None,
    task: Task = "auto",
    independent: bool = False,
    seed: int = DEFAULT_SEED,
) -> Model:
    """How well can the features predict the target? Gradient boosting, on all rows.

    Each round adds a tree of at most 31 leaves, which corrects the errors so far. The number of
    rounds is chosen on some held-out rows, and the model is then fitted again on all of them.
    Categories are split into subsets, and blanks go to the side that fits them best.

    Parameters
    ----------
    {data}
    {features}
    trees : int
        The most rounds. Fewer are used if the held-out rows gain nothing from more.
    max_depth : int, optional
        The most splits between a tree's root and a leaf; by default unlimited.
    min_leaf : int, optional
        The fewest rows in a leaf; by default 20, or a tenth of the rows if that is less.
    features_per_split : int, optional
        How many features, drawn at random, each split tries; by default all.
    {class_weights}
    {task}
    {independent}
    {seed}

    Returns
    -------
    Model
        With `predict`, `predict_proba` and `contributions`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> dscore.fit_boosting(iris, target="species").predict(iris.iloc[[0, 100]]).tolist()
    ['setosa', 'virginica']
    """
    check_whole("trees", trees, 1)
    found = read_target(data, target, task)
    params = Hyperparameters(
        trees=trees,
        max_depth=max_depth,
        min_leaf=usual_leaf(len(found.rows)) if min_leaf is None else min_leaf,
        features_per_split=features_per_split,
        class_weights=weigh_classes(found, found.rows, class_weights),
        seed=seed,
    )
    encoded = encode(data, tree_features(data, target, features))
    dependence = find_dependence(data, target, task, features, independent)
    fold = fold_rows(found, dependence, 4, seed)[-1]
    rounds = boost(encoded, found, params, fold.train, fold.held_out).best_round
    boosted = boost(encoded, found, replace(params, trees=rounds), found.rows)
    model = as_model("boosting", encoded, found, boosted, found.rows)
    return with_cautions(replace(model, cautions=dependence.cautions), data, features)
