"""What leaves with a share link, and what stays with the sender."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from dscore.recipe.call import Call
from dscore.recipe.recipe import Recipe, Source, digest_of, distinct_sources
from dscore.recipe.runner import Runner
from dscore.table.kinds import carry_marks


@dataclass(frozen=True)
class Shared:
    recipes: list[Recipe]
    files: dict[str, bytes]  # Parquet, by digest
    is_report: bool
    has_data: bool


def package(
    recipes: Sequence[Recipe], runner: Runner, *, is_report: bool, data: bool, originals: bool
) -> Shared:
    """Without `originals`, a guest gets only the prepared table, and no step that made it."""
    files: dict[str, bytes] = {}
    packed: dict[str, Source] = {}
    places = [source.digest or source.name for source in distinct_sources(recipes)]

    def pack(source: Source, steps: Sequence[Call]) -> Source:
        if not data:
            place = places.index(source.digest or source.name) + 1
            return Source(f"table {place}", options=source.options if originals else {})
        applied = () if originals else steps
        if source.digest is None and not applied:
            return source
        key = repr((source, applied))
        if key not in packed:
            content = _parquet(runner.table(source, applied))
            packed[key] = Source(source.title, digest_of(content))
            files[digest_of(content)] = content
        return packed[key]

    def shareable(recipe: Recipe) -> Recipe:
        moved = replace(recipe, sources=tuple(pack(*table) for table in recipe.tables()))
        return moved if originals else replace(moved, steps=(), second_steps=())

    return Shared(list(map(shareable, recipes)), files, is_report, data)


def _parquet(table: pd.DataFrame) -> bytes:
    """A table remembers the levels of rows, and the marks of columns, that it no longer has."""
    clean = carry_marks(table, table)
    for name, values in table.select_dtypes("category").items():
        clean[name] = values.cat.remove_unused_categories()
    return clean.to_parquet(index=False)
