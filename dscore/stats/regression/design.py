"""How features become the columns of a design matrix, for regression and the linear baseline.

Numbers are centred and scaled, which keeps the normal equations accurate. `Design.to_units` turns
the coefficients of these columns into those of the columns as the user has them.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from dscore.core.arrays import Floats, Integers
from dscore.stats.regression.matrix import DesignMatrix, over_chunks
from dscore.table.columns import Level

Columns = Mapping[str, NDArray[Any]]  # by feature: its numbers, or its codes into `levels`
Term = tuple[str, ...]  # one feature, or the two of an interaction


class Part(NamedTuple):
    """What one feature puts into a column."""

    feature: str
    level: Level | None = None  # the level that the column indicates
    knot: float | None = None  # where a spline's column is 1


class _Entry(NamedTuple):
    """One entry of every row: which of a term's columns it is in (-1: none), and its value."""

    column: Any
    value: Any


@dataclass(frozen=True)
class Number:
    name: str
    centre: float
    scale: float

    def parts(self) -> list[Part]:
        return [Part(self.name)]

    def entries(self, values: Floats) -> list[_Entry]:
        return [_Entry(0, (values - self.centre) / self.scale)]


@dataclass(frozen=True)
class Spline:
    """A natural cubic spline. Each coefficient is its rise from the first knot to another."""

    name: str
    knots: tuple[float, ...]

    def parts(self) -> list[Part]:
        return [Part(self.name, knot=knot) for knot in self.knots[1:]]

    def entries(self, values: Floats) -> list[_Entry]:
        low, width = self.knots[0], self.knots[-1] - self.knots[0]
        knots, places = (np.array(self.knots) - low) / width, (values - low) / width
        basis = scipy.interpolate.CubicSpline(knots, np.eye(len(knots))[:, 1:], bc_type="natural")
        inside = np.clip(places, 0, 1)
        heights = basis(inside)
        if (inside != places).any():  # beyond the outer knots it runs straight on
            heights += basis(inside, 1) * (places - inside)[:, None]
        return [_Entry(column, height) for column, height in enumerate(heights.T)]


@dataclass(frozen=True)
class Category:
    """An indicator for each level but the `reference`, if that is not -1. Code -1 sets none."""

    name: str
    levels: tuple[Level, ...]
    reference: int
    is_zero_one: bool = False  # numbers that are their own indicator, and keep their plain name

    def parts(self) -> list[Part]:
        others = (level for code, level in enumerate(self.levels) if code != self.reference)
        return [Part(self.name, level) for level in others]

    def entries(self, codes: Integers) -> list[_Entry]:
        has_column = np.arange(len(self.levels)) != self.reference
        columns = np.append(np.where(has_column, np.cumsum(has_column) - 1, -1), -1)
        return [_Entry(columns.take(codes), 1.0)]


Predictor = Number | Spline | Category


@dataclass(frozen=True)
class Design:
    """The intercept, then each term's columns. An interaction's features are terms too."""

    predictors: dict[str, Predictor]
    terms: tuple[Term, ...]

    def parts(self) -> list[tuple[Part, ...]]:
        """For each column, what it is the product of."""
        return [(), *(parts for term in self.terms for parts in self._parts_of(term))]

    def spans(self) -> dict[Term, range]:
        """Each term's columns."""
        spans, start = {}, 1
        for term in self.terms:
            count = math.prod(len(self.predictors[name].parts()) for name in term)
            spans[term], start = range(start, start + count), start + count
        return spans

    @property
    def width(self) -> int:
        return 1 + sum(map(len, self.spans().values()))

    def names(self) -> list[str]:
        """Such as `Intercept`, `bmi`, `smoker[yes]` and `bmi:smoker[yes]`."""
        return [":".join(map(self._name_of, parts)) or "Intercept" for parts in self.parts()]

    def only(self, terms: Collection[Term]) -> "Design":
        kept = tuple(term for term in self.terms if term in terms)
        return Design({name: self.predictors[name] for term in kept for name in term}, kept)

    def to_units(self) -> Floats:
        """The matrix that turns coefficients of centred, scaled numbers into the user's units."""
        columns = self.parts()
        place = {parts: column for column, parts in enumerate(columns)}
        change = np.zeros((len(columns),) * 2)
        for column, parts in enumerate(columns):
            # Multiplied out, (x - centre) / scale gives a multiple of x and a constant.
            for factors in product(*map(self._multiplied_out, parts)):
                kept = tuple(part for part, _ in factors if part is not None)
                change[place[kept], column] += np.prod([size for _, size in factors])
        return change

    def matrix(self, columns: Columns, rows: int) -> DesignMatrix:
        spans, width = self.spans(), self.width
        indexed = [term for term in self.terms if self._has_category(term)]
        plain = [term for term in self.terms if not self._has_category(term)]
        order = [0, *(column for term in plain + indexed for column in spans[term])]
        stored_at = np.argsort(order)
        no_rows = {name: columns[name][:0] for name in self.predictors}
        slots = sum(len(self._entries(term, no_rows)) for term in indexed if spans[term])
        dense = np.empty((rows, 1 + sum(len(spans[term]) for term in plain)))
        places, values = np.empty((rows, slots), np.uint32), np.empty((rows, slots))

        def fill(chunk: slice) -> None:
            own = {name: columns[name][chunk] for name in self.predictors}

            def entries(terms: list[Term]) -> Iterator[tuple[int, _Entry]]:
                for term in filter(spans.__getitem__, terms):
                    start = stored_at[spans[term].start]
                    yield from ((start, entry) for entry in self._entries(term, own))

            # Filled by column and then turned, which is quicker than writing across the rows.
            turned = np.ones(dense[chunk].shape[::-1])
            for start, (column, value) in entries(plain):
                turned[start + column] = value
            dense[chunk] = turned.T
            for slot, (start, (column, value)) in enumerate(entries(indexed)):
                places[chunk, slot] = np.where(column < 0, width, start + column)
                values[chunk, slot] = value

        list(over_chunks(fill, rows))
        return DesignMatrix(dense, places, values, stored_at)

    def _has_category(self, term: Term) -> bool:
        return any(isinstance(self.predictors[name], Category) for name in term)

    def _parts_of(self, term: Term) -> list[tuple[Part, ...]]:
        return list(product(*(self.predictors[name].parts() for name in term)))

    def _entries(self, term: Term, columns: Columns) -> list[_Entry]:
        found = [self.predictors[name].entries(columns[name]) for name in term]
        if len(term) == 1:
            return found[0]
        count = len(self.predictors[term[1]].parts())
        return [
            _Entry(
                np.where((a.column < 0) | (b.column < 0), -1, a.column * count + b.column),
                a.value * b.value,
            )
            for a, b in product(*found)
        ]

    def _multiplied_out(self, part: Part) -> list[tuple[Part | None, float]]:
        found = self.predictors[part.feature]
        if isinstance(found, Number):
            return [(part, 1 / found.scale), (None, -found.centre / found.scale)]
        return [(part, 1.0)]

    def _name_of(self, part: Part) -> str:
        found = self.predictors[part.feature]
        if isinstance(found, Spline):
            return f"{part.feature}[at {part.knot:.6g}]"
        if isinstance(found, Category) and not found.is_zero_one:
            return f"{part.feature}[{part.level}]"
        return str(part.feature)
