"""Grows a tree or a forest on an encoded table, in chunks on the pool, and predicts with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dscore.arrays import Floats, Integers
from dscore.errors import InputError
from dscore.learn.target import Target
from dscore.learn.trees import structures
from dscore.learn.trees.encoding import Encoded
from dscore.learn.trees.structures import Nodes, Problem
from dscore.limits import check_limit
from dscore.options import DEFAULT_SEED, check_choice, check_seed, check_whole
from dscore.pool import run_chunks, run_on_threads, thread_count

Criterion = Literal["entropy", "gini"]
Voting = Literal["soft", "hard"]

_ROWS_PER_CHUNK = 200_000  # summed over a chunk's trees
_MOST_TREES_PER_CHUNK = 25
_CACHED_BYTES = 500_000
_FEWEST_ROWS_PER_CHUNK = 500
_NO_ROWS = np.zeros((0, 0), dtype=np.uint8)


@dataclass(frozen=True)
class Growth:
    trees: int | None = 100  # None is a single tree, on every row and every feature
    max_depth: int | None = None
    min_leaf: int = 1
    features_per_split: int | None = None  # a forest's default is the root of their number
    criterion: Criterion = "entropy"
    voting: Voting = "soft"
    class_weights: Sequence[float] | None = None
    seed: int = DEFAULT_SEED

    def __post_init__(self) -> None:
        for name in ("trees", "max_depth", "features_per_split"):
            if getattr(self, name) is not None:
                check_whole(name, getattr(self, name), 1, 2**31)
        check_limit("trees", self.trees or 1)
        check_whole("min_leaf", self.min_leaf, 1, 2**31)
        check_choice("criterion", self.criterion, Criterion)
        check_choice("voting", self.voting, Voting)
        check_seed(self.seed)


@dataclass(frozen=True)
class Trees:
    """One tree or many, end to end in the same arrays."""

    all_nodes: Nodes
    starts: Integers  # each tree's first node and first label
    unseen: Integers  # for each tree, a bit for each row of the table that was not in its bag
    outputs: int  # the number of classes, or 1 for a numeric target
    most_levels: int  # of any category among the features
    hard: bool

    def __len__(self) -> int:
        return len(self.starts)

    def tree(self, index: int) -> Nodes:
        first, after = self.starts[index], self.starts[index + 1 : index + 2]
        nodes, labels = map(slice, first, after[0] if len(after) else (None, None))
        whole = self.all_nodes
        return Nodes(whole.nodes[nodes], whole.labels[labels], whole.amounts[labels])

    def part(self, start: int, stop: int) -> "Trees":
        return replace(self, starts=self.starts[start:stop], unseen=self.unseen[start:stop])

    def scores(self, values: Floats, rows: Integers | None = None) -> Floats:
        """For each row, the probability of each class, or the predicted number."""
        votes = self.votes(values, np.arange(len(values)) if rows is None else rows)
        return votes[:, :-1] / len(self)

    def votes(self, values: Floats, rows: Integers, *, out_of_bag: bool = False) -> Floats:
        """The sum of the trees' scores, and in a last column how many trees voted."""
        # A chunk's rows should stay in the cache, yet be enough to pay for fetching each tree.
        tree_bytes = self.all_nodes.nodes.nbytes / len(self)
        size = int(max(_CACHED_BYTES, tree_bytes) / (8 * (values.shape[1] + self.outputs)))
        size = max(min(size, math.ceil(len(rows) / thread_count())), _FEWEST_ROWS_PER_CHUNK)
        chunks = [rows[start : start + size] for start in range(0, max(1, len(rows)), size)]
        shared = self, values, out_of_bag
        return np.concatenate(list(run_on_threads(_vote_on, shared, chunks)))


def grow_trees(
    encoded: Encoded,
    target: Target,
    growth: Growth,
    *,
    rows: Integers | None = None,
    weights: Integers | None = None,
    columns: Sequence[int] | Integers | None = None,
) -> Trees:
    """Fit on `rows` (all that have a target), each counted `weights` times, using `columns`."""
    pool = target.rows if rows is None else rows
    pool = (pool if weights is None else np.repeat(pool, weights)).astype(np.uint32)
    if not len(pool):
        raise InputError("There are no rows to learn from.")
    problem = pose_problem(encoded, target, growth, pool, columns)
    count = growth.trees or 1
    size = int(np.clip(_ROWS_PER_CHUNK // len(pool), 1, _MOST_TREES_PER_CHUNK))
    chunks = [range(count)[start : start + size] for start in range(0, count, size)]
    parts = run_chunks(_grow_chunk, (problem, pool, growth.seed), chunks)
    trees, unseen = zip(*(each for part in parts for each in part), strict=True)
    sizes = np.array([(len(tree.nodes), len(tree.labels)) for tree in trees])
    return Trees(
        _end_to_end(trees),
        np.cumsum(sizes, axis=0) - sizes,
        np.array(unseen),
        len(problem.class_weights),
        int(problem.bins.max(where=problem.is_category, initial=0)),
        growth.voting == "hard" and not target.is_numeric,
    )


def pose_problem(
    encoded: Encoded,
    target: Target,
    growth: Growth,
    pool: Integers,
    columns: Sequence[int] | Integers | None = None,
) -> Problem:
    chosen = np.arange(len(encoded.features)) if columns is None else np.array(columns, np.int64)
    tries = len(chosen) if growth.trees is None else round(math.sqrt(len(chosen)))
    criterion = structures.ENTROPY if growth.criterion == "entropy" else structures.GINI
    labels, numbers = np.maximum(target.values, 0), np.zeros(0)
    fixed_point, counts = np.zeros(0, np.int64), np.arange(len(pool) + 3.0)
    if target.is_numeric:
        criterion, labels, counts = structures.VARIANCE, np.zeros(len(labels)), counts[:0]
        numbers = np.where(np.isnan(target.values), target.values[pool[0]], target.values)
        fixed_point = _fixed_point(numbers, pool)
    weights = None if target.is_numeric else growth.class_weights
    return Problem(
        values=encoded.values,
        codes=encoded.codes,
        codes_by_feature=encoded.codes_by_feature,
        bins=encoded.bins,
        coarse=encoded.coarse,
        is_category=np.array([feature.kind == "category" for feature in encoded.features]),
        columns=chosen,
        labels=labels.astype(np.uint16),
        numbers=numbers,
        fixed_point=fixed_point,
        class_weights=np.ones(len(target.classes) or 1) if weights is None else np.array(weights),
        n_log_n=counts * np.log2(np.maximum(counts, 1)),
        weighted=weights is not None,
        criterion=criterion,
        max_depth=int(growth.max_depth or len(pool)),
        min_leaf=int(growth.min_leaf),
        tries=int(growth.features_per_split or tries),
        bagged=growth.trees is not None,
    )


def _fixed_point(numbers: Floats, pool: Integers) -> Integers:
    """Scaled by a power of two until the sum of all the rows nearly fills 64 bits."""
    low, high = numbers[pool].min(), numbers[pool].max()
    bits = 62 - len(pool).bit_length() - math.frexp(high - low)[1]
    return np.rint(np.ldexp(np.clip(numbers, low, high) - low, bits)).astype(np.int64)


def _grow_chunk(
    shared: tuple[Problem, Integers, int], chunk: range
) -> list[tuple[Nodes, Integers]]:
    from dscore.learn.trees.growing import grow

    problem, pool, seed = shared
    rows = min(len(pool), len(problem.labels)) + 1
    work, room = structures.new_workspace(problem, rows), structures.new_nodes(rows)
    drawn = np.empty(len(problem.labels), dtype=np.uint32)
    grown = []
    for index in chunk:
        nodes, listed = grow(problem, work, room, pool, drawn, int(seed), index)
        tree = Nodes(
            room.nodes[:nodes].view(np.uint8).copy().view(structures.NODE),
            room.labels[:listed].copy(),
            room.amounts[:listed].copy(),
        )
        grown.append((tree, np.packbits(drawn == 0, bitorder="little")))
    return grown


def _end_to_end(trees: Sequence[Nodes]) -> Nodes:
    # NumPy copies records a field at a time, and bytes many times faster.
    nodes = np.concatenate([tree.nodes.view(np.uint8) for tree in trees]).view(structures.NODE)
    labels = np.concatenate([tree.labels for tree in trees])
    return Nodes(nodes, labels, np.concatenate([tree.amounts for tree in trees]))


def _vote_on(shared: tuple[Trees, Floats, bool], rows: Integers) -> Floats:
    from dscore.learn.trees.predicting import add_votes

    trees, values, out_of_bag = shared
    votes = np.zeros((len(rows), trees.outputs + 1))
    unseen = trees.unseen if out_of_bag else _NO_ROWS
    block, rows = values[rows], rows.astype(np.int64)
    tests = structures.MASKS if trees.most_levels or np.isnan(block).any() else structures.THRESHOLDS
    tests = structures.LISTS if trees.most_levels >= structures.MASK_BITS else tests
    add_votes(trees.all_nodes, trees.starts, unseen, block, rows, tests, trees.hard, votes)
    return votes
