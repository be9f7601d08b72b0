"""The three summaries behind the marks: an estimate, a shape or a relation for each cell."""

from dataclasses import dataclass, field, fields, replace
from itertools import combinations

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats, Integers
from dscore.stats.charts import relations
from dscore.stats.charts.mapping import PARTS, Cells, Part
from dscore.stats.charts.marks import Mark
from dscore.stats.charts.relations import Relation
from dscore.stats.charts.shapes import Shape, shapes
from dscore.stats.describe.correlation import correlations
from dscore.stats.groups import rows_by_code
from dscore.stats.serial_correlation import Timeline
from dscore.stats.tables.cell_sums import cell_sums
from dscore.stats.tables.estimates import Measure, estimate_cells, shares_of_whole
from dscore.stats.weights import Weights

NUMBERS = ["count", "estimate", "low", "high"]


@dataclass(frozen=True)
class Summary:
    """`cells` has the columns `PARTS` and `NUMBERS`, and a row for each shape or relation."""

    cells: pd.DataFrame
    n_used: int
    shapes: list[Shape] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    pairs: pd.DataFrame | None = None


def estimates(cells: Cells, what: Measure, shares_of: Part | None) -> Summary:
    """A series keeps its empty places, which are its gaps."""
    if shares_of is None:
        found = estimate_cells(what, cells.codes, len(cells.places))[NUMBERS]
    else:
        found = _shares_within(cells, what, shares_of)
    table = cells.places.join(found)
    table = table[table.groupby(["colour", "facet"])["count"].transform("sum") > 0]
    return Summary(table.reset_index(drop=True), int(table["count"].sum()))


def _shares_within(cells: Cells, what: Measure, shares_of: Part) -> pd.DataFrame:
    sums = cell_sums(cells.codes, len(cells.places), what.values, what.weights)
    arrays = {each.name: getattr(sums, each.name) for each in fields(sums)}
    del arrays["design_size"]
    found = np.full((3, len(cells.places)), np.nan)
    for whole in cells.places.groupby([p for p in PARTS if p != shares_of]).indices.values():
        if sums.count[whole].any():
            own = replace(sums, **{name: array[whole] for name, array in arrays.items()})
            found[:, whole] = shares_of_whole(own, what.confidence)[:3]
    return pd.DataFrame(dict(zip(NUMBERS, [sums.count.astype(np.int64), *found], strict=True)))


def distributions(cells: Cells, what: Measure, mark: Mark, bins: int | None, log: bool) -> Summary:
    """The estimate is the median."""
    table = cells.places.join(estimate_cells(what, cells.codes, len(cells.places))[NUMBERS])
    rows = _rows_of(cells, _usable(what.weights, what.values))
    if not rows:
        return Summary(table, 0)
    found = shapes(
        what.values,
        list(rows.values()),
        mark,
        what.weights,
        bins=bins,
        log=log,
        confidence=what.confidence,
    )
    return Summary(table.iloc[list(rows)].reset_index(drop=True), int(table["count"].sum()), found)


def lines(
    cells: Cells,
    x: Floats,
    y: Floats,
    *,
    smooth: bool,
    weights: Weights | None,
    timeline: Timeline | None,
    confidence: float,
) -> Summary:
    """The estimate is the slope of the straight line."""
    rows = _rows_of(cells, _usable(weights, x, y))
    counts = [len(each) for each in rows.values()]
    panels = cells.places["facet"].nunique()
    kept = relations.share_drawn(sum(counts), panels) if "colour" in cells.splits else None
    found = [
        relations.fitted(
            relations.points_of(x, y, each, weights, panels, kept),
            x,
            y,
            each,
            smooth=smooth,
            weights=weights,
            timeline=timeline,
            confidence=confidence,
        )
        for each in rows.values()
    ]
    numbers = [(count, *each.slope) for count, each in zip(counts, found, strict=True)]
    table = cells.places.iloc[list(rows)].reset_index(drop=True)
    return Summary(table.join(pd.DataFrame(numbers, columns=NUMBERS)), sum(counts), [], found)


def all_pairs(
    data: pd.DataFrame,
    cells: Cells,
    columns: dict[str, Floats],
    weights: Weights | None,
    confidence: float,
) -> Summary:
    """Each pair is a facet, on the rows that have both. The estimate is their correlation."""
    pairs = list(combinations(columns, 2))
    places, found, table, used = [], [], [], np.zeros(len(data), dtype=bool)
    for facet, (first, second) in enumerate(pairs):
        x, y = columns[first], columns[second]
        usable = _usable(weights, x, y) & (cells.codes >= 0)
        used |= usable
        count = int(usable.sum())
        kept = relations.share_drawn(count * len(pairs), len(pairs)) if cells.splits else None
        for colour, rows in _rows_of(cells, usable).items():
            places.append((0, colour, facet, len(rows)))
            found.append(Relation(relations.points_of(x, y, rows, weights, len(pairs), kept)))
        table.append({"first": first, "second": second, "count": count})
        if weights is not None:
            rows = np.flatnonzero(usable)
            table[-1] |= relations.weighted_correlation(x, y, rows, weights, confidence)
    every = pd.DataFrame(table)
    if weights is None:
        known = correlations(data, columns=list(columns), confidence=confidence).table
        known = known.rename(columns={"correlation": "estimate"})
        every = every.merge(known[["first", "second", *NUMBERS[1:]]], how="left")
    drawn = pd.DataFrame(places, columns=[*PARTS, "count"])
    return Summary(drawn, int(used.sum()), [], found, every)


def _usable(weights: Weights | None, *columns: Floats) -> Flags:
    arrays = [*columns, weights.values] if weights else columns
    return np.asarray(~np.any([np.isnan(each) for each in arrays], axis=0))


def _rows_of(cells: Cells, usable: Flags) -> dict[int, Integers]:
    """The rows of each cell that has some."""
    every = rows_by_code(np.where(usable & (cells.codes >= 0), cells.codes, -1), len(cells.places))
    return {cell: rows for cell, rows in enumerate(every) if len(rows)}
