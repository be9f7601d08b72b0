"""The one rule: each row takes the role that makes the whole reading cheapest."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from dscore.core.arrays import Floats

ROLES = ("title", "names", "extra header", "data", "total", "note")
TITLE, NAMES, EXTRA, DATA, TOTAL, NOTE = range(len(ROLES))
POINTS = 3  # the lead in cost that makes a reading clear

# What each feature adds to the cost of each role. Data always cost 0.
# fmt: off
_COSTS = {
    #                  title names extra data total note
    "any row":         (  2,   -1,    3,   0,    7,    2),
    # How well the cells agree with their columns
    "some value":      (  2,   10,   10,   0,    0,    1),
    "value and word":  ( -4,    0,    8,   0,    0,    0),
    "values":          (  6,    0,    0,   0,    0,    5),  # the share of such columns that agree
    "known levels":    (  2,    5,    4,   0,    0,    2),
    "words":           (  0,  -12,   -2,   0,    0,    0),  # mostly words, where values belong
    "more words":      (  0,   -1,   -1,   0,    0,    0),  # for each different one, up to four
    "word as key":     ( -2,    0,   -3,   0,    0,   -3),  # a word in a first column of values
    "setting":         ( -3,    0,   -2,   0,    0,   -3),  # the same, with one cell beside it
    "no key":          (  0,    0,   -5,   0,    0,    0),  # a blank where all data have a label
    # How full the row is
    "complete":        (  0,    0,    0,   0,    0,    3),
    "blanks":          ( -6,    0,    0,   0,    0,   -2),  # their share
    "lone cell":       ( -2,   13,    0,   0,    0,    0),
    "unnamed":         (  0,   12,    0,   0,    0,    0),  # the share with no name of their own
    "overhang":        ( -3,    5,    0,   0,    0,    0),  # cells beyond the table's columns
    # What it says
    "common names":    (  0,   -3,   -1,   0,    0,    0),  # "name", "date", "id"
    "units":           (  0,    3,   -6,   0,    0,    0),
    "rule":            ( -9,   20,  -12,   0,    0,   -9),  # -----
    "questions":       (  0,    0,   -4,   0,    0,    0),
    "comment":         ( -4,    1,   -2,   0,    0,   -9),  # "# ..." or "Key:"
    "note":            ( -3,    1,    0,   0,    0,   -9),  # "Source: ..." or "* ..."
    "prose":           ( -3,    3,    0,   0,    0,   -7),
    # Where it stands
    "completes above": (  0,    0,   -4,   0,    0,    0),  # words under blanks or their twins
    "fullest so far":  (  0,    0,   10,   0,    0,    0),  # with more names than any row above
    "before a gap":    ( -3,    0,    0,   0,    0,    0),
    "after a gap":     (  0,    0,    6,   0,    0,    0),
    "stray after gap": (  0,    0,    0,   0,    0,  -10),  # words, or few cells and no values
    "heads notes":     (  0,    0,    0,   0,    0,   -5),  # a lone cell right above one
    "heads a curve":   (  0,  -12,    0,   0,    0,    0),  # right above two columns of numbers
    "numbered names":  (  0,  -14,    0,   0,    0,    0),  # a first row such as "dose, 0, 10, 50"
    "other style":     (  0,   -2,    0,   0,    0,    0),  # a first row in another letter case
    # Whether it sums others
    "total label":     (  0,    0,    0,   0,   -4,    0),  # a word for a total, or no label
    "sums":            (  0,    0,    0,   0,   -6,    0),  # the sum or mean of other rows
    "beyond chance":   (  0,    0,    0,   0,   -4,    0),  # of five rows, in unrelated columns
    "largest":         (  0,    0,    0,   0,   -3,    0),  # no sum, but far above every row
    "dwarfs":          (  0,    0,    0,   0,   -3,    0),  # and so in several columns
    "may be a level":  (  0,    0,    0,   0,    2,    0),  # as "Total" is, among "Men" and "Women"
    "under a total":   (  0,    0,    0,   0,  -10,    0),  # "SD" under "Mean"
}

# Which role may follow which, from top to bottom.
_FOLLOWS = {
    TITLE: (TITLE, NAMES, DATA),
    NAMES: (EXTRA, DATA, TOTAL),
    EXTRA: (EXTRA, DATA, TOTAL),
    DATA:  (DATA, TOTAL, NOTE),
    TOTAL: (DATA, TOTAL, NOTE),
    NOTE:  (NOTE,),
}
# fmt: on
_STEPS = np.array([[0 if b in _FOLLOWS[a] else np.inf for b in _FOLLOWS] for a in _FOLLOWS])


def costs_of(features: Mapping[str, ArrayLike]) -> Floats:
    """The cost of each role for each row, given each feature's amount for each row."""
    amounts = np.array(list(features.values()), dtype=float)
    return np.asarray(amounts.T @ np.array([_COSTS[name] for name in features], dtype=float))


def cheapest_roles(costs: Floats) -> tuple[np.ndarray, Floats]:
    """Each row's role, and its margin over the cheapest reading in which that row is data.

    This is the Viterbi algorithm, run from both ends. `down` is the least cost of the rows so far
    with this one in each role, and `up` that of the rows after it.
    """
    costs = costs.copy()
    costs[:, NOTE] = costs[:, [NOTE, TOTAL]].min(axis=1)  # a total may stand among the notes
    down, up = costs + _STEPS[TITLE], np.zeros_like(costs)
    up[-1, TITLE] = np.inf
    for row in range(1, len(costs)):
        down[row] = costs[row] + (down[row - 1, :, None] + _STEPS).min(axis=0)
        up[-row - 1] = (_STEPS + costs[-row] + up[-row]).min(axis=1)
    through = (down + up).round(6)
    roles = [TITLE]
    for cheapest in through:  # of equal readings, the first that follows on
        roles.append(min(_FOLLOWS[roles[-1]], key=lambda role: (cheapest[role], role != NAMES)))
    return np.array(roles[1:]), (through[:, DATA] - through.min(axis=1)).round(3) / POINTS
