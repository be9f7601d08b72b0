"""The split explorer: what every possible split of one feature would gain."""

from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_choice
from dscore.core.results import result_class
from dscore.learn.docstrings import with_shared_entries
from dscore.learn.features import choose_features
from dscore.learn.target import Target, Task, read_target
from dscore.learn.trees.encoding import FeatureKind, encode
from dscore.learn.trees.ensemble import Criterion, Hyperparameters, grow_trees
from dscore.learn.trees.nodes import class_impurity, read_nodes
from dscore.learn.trees.rules import TreeDrawing
from dscore.stats.summaries import spaced
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level

_MOST_THRESHOLDS = 300
_MOST_LEVELS = 30


@with_shared_entries
@result_class
class SplitGains:
    """What each split of one feature would gain.

    Attributes
    ----------
    target, feature : str
        The column predicted and the column split.
    kind : {"number", "date", "category", "ordered"}
        What the feature holds.
    levels : list
        A category's levels. The thresholds of an ordered one count them from 1.
    impurity : float
        Before the split: entropy in bits, Gini impurity or variance.
    gain : float
        How much the best split lowers the impurity.
    threshold : float or None
        Where it cuts a number; for a date, in seconds since 1970.
    condition : str
        The best split in words.
    table : DataFrame
        The `gain` at each `threshold` (about 300 at most), or of each `level` split from the rest.
    {counts}
    drawing : TreeDrawing
        For the figure: the best split as a tree.
    """

    target: str
    feature: str
    kind: FeatureKind
    levels: list[Level] = field(repr=False)
    impurity: float
    gain: float
    threshold: float | None
    condition: str
    table: pd.DataFrame
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    drawing: TreeDrawing = field(repr=False)


@unweighted
@with_shared_entries
def explore_split(
    data: pd.DataFrame,
    *,
    target: str,
    feature: str,
    criterion: Criterion = "entropy",
    task: Task = "auto",
) -> SplitGains:
    """Where would a tree cut this feature, and what would each other cut gain?

    It uses every row that has a target. Blanks in the feature go to whichever side gains more.

    Parameters
    ----------
    {data}
    feature : str
        The column to split: numbers, dates or categories.
    criterion : {"entropy", "gini"}
        The impurity of classes. A numeric target always uses the variance.
    {task}

    Returns
    -------
    SplitGains
        The best `threshold` and its `gain`, and all the others in `table`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> result = dscore.explore_split(iris, target="species", feature="petal_length")
    >>> round(result.threshold, 2), round(result.gain, 3)
    (2.45, 0.918)
    """
    check_choice("criterion", criterion, Criterion)
    found = read_target(data, target, task)
    encoded = encode(data, choose_features(data, target, [feature]), exact=True)
    params, described = Hyperparameters(None, 1, criterion=criterion), encoded.features[0]
    nodes = read_nodes(grow_trees(encoded, found, params), encoded, found, params, found.rows, {0})
    root = nodes[0]
    if root.gain is None:
        many = encoded.bins[0] > 1 and described.kind == "category"
        reason = "no subset of its many levels beats chance" if many else "it does not vary"
        raise InputError(f"'{feature}' cannot split the rows: {reason}. Pick another feature.")

    values = encoded.values[found.rows, 0]
    if described.kind == "category":
        sums = _sums_by_bin(found, encoded.codes[found.rows, 0], len(described.levels) + 1)
        sizes = sums[:, 0] if found.is_numeric else sums.sum(axis=1)
        shown = np.argsort(-sizes, kind="stable")[: min(_MOST_LEVELS, np.count_nonzero(sizes))]
        names = [str(described.levels[code - 1]) if code else "(blank)" for code in shown]
        gains = _gains(found, sums[shown], sums.sum(axis=0), criterion)
        table = pd.DataFrame({"level": names, "gain": gains})
        table = table.sort_values("gain", ascending=False, kind="stable", ignore_index=True)
    else:
        cuts = _thresholds(values, root.threshold)
        bins = np.where(np.isnan(values), len(cuts) + 1, np.searchsorted(cuts, values))
        sums = _sums_by_bin(found, bins, len(cuts) + 2)
        left, total = np.cumsum(sums[:-2], axis=0), sums.sum(axis=0)
        gains = np.maximum(*(_gains(found, s, total, criterion) for s in (left, left + sums[-1])))
        table = pd.DataFrame({"threshold": cuts, "gain": gains})
    return SplitGains(
        target=target,
        feature=feature,
        kind=described.kind,
        levels=list(described.levels),
        impurity=root.impurity,
        gain=root.gain,
        threshold=root.threshold if np.isfinite(root.threshold or 0) else None,
        condition=nodes[1].condition,
        table=table,
        n_used=len(found.rows),
        n_excluded=len(data) - len(found.rows),
        cautions=(),
        drawing=TreeDrawing(nodes, found.classes, criterion if found.classes else "variance", []),
    )


def _thresholds(values: Floats, best: float | None) -> Floats:
    """Midpoints between neighbouring values, thinned, and always the best one."""
    distinct = np.unique(values[np.isfinite(values)])
    middles = distinct[:-1] / 2 + distinct[1:] / 2
    kept = middles[spaced(len(middles), _MOST_THRESHOLDS)] if len(middles) else middles
    return np.unique(np.append(kept, [best] if best is not None and np.isfinite(best) else []))


def _sums_by_bin(target: Target, bins: Integers, size: int) -> Floats:
    """Each bin's class counts, or its count and the sum of its deviations from the mean."""
    actual, bins = target.values[target.rows], bins.astype(np.int64)
    if target.is_numeric:
        sums = np.bincount(bins, actual - actual.mean(), size)
        return np.column_stack([np.bincount(bins, minlength=size), sums])
    width = len(target.classes)
    counts = np.bincount(bins * width + actual, minlength=size * width)
    return counts.reshape(size, width).astype(float)


def _gains(target: Target, left: Floats, total: Floats, criterion: Criterion) -> Floats:
    sides = np.array([left, total - left])
    if target.is_numeric:
        explained = sides[..., 1] ** 2 / np.maximum(1, sides[..., 0])
        return np.asarray(explained.sum(axis=0) / total[0])
    after = (sides.sum(axis=-1) * class_impurity(sides, criterion)).sum(axis=0) / total.sum()
    return np.asarray(class_impurity(total, criterion) - after).clip(min=0)
