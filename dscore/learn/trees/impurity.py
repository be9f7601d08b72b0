"""How mixed a node is, and which cut of a histogram's bins leaves it least mixed.

Scores are totals over rows: a gain of entropy is in bits times rows.
"""

import numpy as np

from dscore.core.arrays import Integers
from dscore.core.jit import lean
from dscore.learn.trees.intrinsics import signed
from dscore.learn.trees.structures import (
    CLASS_MASK,
    ENTROPY,
    ROW_SHIFT,
    VARIANCE,
    WEIGHT_MASK,
    WEIGHT_SHIFT,
    Problem,
    Summary,
    Workspace,
)

TIE = 1e-12  # of the scores' size: a smaller difference is rounding


@lean
def weight_of(entry: np.uint64) -> int:
    return signed((entry >> WEIGHT_SHIFT) & WEIGHT_MASK)


@lean
def summarise(problem: Problem, work: Workspace, bag: Integers) -> Summary:
    """Also fills `work.totals`, `work.present` and `work.amounts`."""
    work.totals[:] = 0
    weight = squared_weights = odd_weight = 0
    for place in range(len(bag)):
        drawn = weight_of(bag[place])
        weight += drawn
        squared_weights += drawn * drawn
        odd_weight += drawn * signed(bag[place] & np.uint64(1))
    if len(work.totals) <= 2:  # sums in registers are several times faster than a tally
        work.totals[-1], work.totals[0] = odd_weight, weight - odd_weight
    for place in range(len(bag) if len(work.totals) > 2 else 0):
        work.totals[bag[place] & CLASS_MASK] += weight_of(bag[place])
    classes, mass, parts = 0, 0.0, 0.0
    for label in range(len(work.totals)):
        work.present[classes] = label
        classes += work.totals[label] > 0
    for place in range(classes):
        label = work.present[place]
        mass += problem.class_weights[label] * work.totals[label]
        parts += _class_part(problem, problem.class_weights[label], work.totals[label])

    total = 0
    if problem.criterion == VARIANCE:
        # Measured from one of the node's own values, so that squares lose no digits.
        origin, squares = problem.fixed_point[bag[0] >> ROW_SHIFT], 0.0
        for place in range(len(bag)):
            offset = problem.fixed_point[bag[place] >> ROW_SHIFT] - origin
            amount = work.amounts[place] = weight_of(bag[place]) * offset
            total += amount
            squares += float(amount) * float(offset)
        purity = float(total) ** 2 / weight
        impurity = squares - purity
    elif problem.criterion == ENTROPY:
        purity = parts - _x_log_x(problem, mass)
        impurity = -purity - _weights_part(problem, work, classes)
    else:
        purity = parts / mass
        impurity = mass - purity
    impurity *= classes > 1 or problem.criterion == VARIANCE
    return Summary(classes, weight, mass, total, purity, impurity, squared_weights / weight)


@lean
def rounding(node: Summary) -> float:
    return TIE * (abs(node.purity) + node.impurity)


@lean
def best_cut(
    problem: Problem, work: Workspace, node: Summary, order: Integers, clear: bool
) -> tuple[float, int]:
    """The gain of the best cut of the bins in `order`, and how many go left; 0 if none can.

    With `clear` the histogram is emptied on the way, which saves a pass over it.
    """
    first = _bins_for_a_leaf(problem, work, node, order, 1)
    last = len(order) - _bins_for_a_leaf(problem, work, node, order, -1)
    if problem.criterion == VARIANCE:
        _sweep_sums(work, node, order, clear)
    else:
        for index in range(node.classes):
            _sweep_class(problem, work, work.present[index], order, clear)

    best, best_place = -np.inf, 0
    for place in range(np.uint64(first - 1), np.uint64(max(0, last))):
        purity, mass = work.purity[place], work.mass[place]
        if problem.criterion == ENTROPY:
            purity -= _x_log_x(problem, mass) + _x_log_x(problem, node.mass - mass)
        elif problem.criterion == VARIANCE:
            purity = purity**2 / mass + (node.total - purity) ** 2 / (node.mass - mass)
        else:
            purity = purity / mass + work.keys[place] / (node.mass - mass)
        if purity > best:
            best, best_place = purity, signed(place) + 1
    return best - node.purity, best_place


@lean
def bin_weight(work: Workspace, node: Summary, code: int) -> int:
    weight = 0
    for index in range(node.classes):
        weight += work.histogram[work.present[index], code]
    return weight


@lean
def _bins_for_a_leaf(
    problem: Problem, work: Workspace, node: Summary, order: Integers, step: int
) -> int:
    """How many bins from one end it takes to fill the smallest leaf allowed."""
    if problem.min_leaf == 1:
        return 1
    weight = taken = 0
    while weight < problem.min_leaf and taken < len(order):
        weight += bin_weight(work, node, order[taken if step > 0 else len(order) - 1 - taken])
        taken += 1
    return taken


@lean
def _sweep_sums(work: Workspace, node: Summary, order: Integers, clear: bool) -> None:
    weight = total = 0
    for place in range(len(order)):
        code = order[place]
        weight += work.histogram[0, code]
        total += work.histogram[1, code]
        work.mass[place], work.purity[place] = weight, total
        if clear:
            work.histogram[0, code] = work.histogram[1, code] = 0


@lean
def _sweep_class(
    problem: Problem, work: Workspace, label: int, order: Integers, clear: bool
) -> None:
    """Add one class's part to every cut's score. Its running count stays in a register."""
    counts, scale, total = work.histogram[label], problem.class_weights[label], work.totals[label]
    begun = label != work.present[0]
    left = 0
    for place in range(len(order)):
        left += counts[order[place]]
        if clear:
            counts[order[place]] = 0
        on_left, on_right = (
            _class_part(problem, scale, left),
            _class_part(problem, scale, total - left),
        )
        if problem.criterion == ENTROPY:
            on_left += on_right
        else:
            work.keys[place] = on_right + (work.keys[place] if begun else 0.0)
        work.purity[place] = on_left + (work.purity[place] if begun else 0.0)
        work.mass[place] = scale * left + (work.mass[place] if begun else 0.0)


@lean
def _class_part(problem: Problem, scale: float, count: int) -> float:
    if problem.criterion == ENTROPY:
        return scale * float(problem.n_log_n[np.uint64(count)])
    return (scale * count) ** 2


@lean
def _weights_part(problem: Problem, work: Workspace, classes: int) -> float:
    """What `_class_part` leaves out of a weighted entropy, because no cut changes it."""
    part = 0.0
    for index in range(classes if problem.weighted else 0):
        label = work.present[index]
        part += work.totals[label] * _x_log_x(problem, problem.class_weights[label])
    return part


@lean
def _x_log_x(problem: Problem, mass: float) -> float:
    if problem.weighted:
        return mass * np.log2(mass) if mass > 0 else 0.0
    return float(problem.n_log_n[np.uint64(signed(mass))])
