"""What a package holds, in words. They are read from the package, so they cannot be out of date."""

import io

import pyarrow.parquet

from dscore.recipe.call import Source, step_in_words
from dscore.recipe.outgoing import Outgoing, Package
from dscore.recipe.recipe import distinct_sources
from dscore.table.columns import listed
from dscore.views.formats import counted

_MOST_NAMES = 30


def tables_held(package: Package) -> list[str]:
    sources = distinct_sources(package.recipes) if package.has_data else []
    return [_table_held(source, package) for source in sources] or ["No rows."]


def steps_held(package: Package) -> list[str]:
    steps = [step for recipe in package.recipes for step in (*recipe.steps, *recipe.second_steps)]
    return list(dict.fromkeys(f"Step: {step_in_words(step)}" for step in steps))


def changes(outgoing: Outgoing) -> list[str]:
    """How what leaves differs from what the sender sees."""
    numbered = outgoing.package.is_report
    lines = {
        number: f"goes without what your steps removed, and then reads: {view.headline}"
        for number, view in outgoing.redone.items()
    } | dict.fromkeys(outgoing.left_out, "is left out: it needs what your steps removed.")
    return [f"{f'Result {n}' if numbered else 'The result'} {lines[n]}" for n in sorted(lines)]


def _table_held(source: Source, package: Package) -> str:
    if source.digest is None:
        return f"{source.title}: a sample that comes with dscore."
    content = package.files[source.digest]
    if not content.startswith(b"PAR1"):
        return f"{source.name}: the whole file, as it was uploaded."
    table = pyarrow.parquet.read_metadata(io.BytesIO(content))
    names = table.schema.to_arrow_schema().names
    size = f"{counted(table.num_rows, 'row')} and {counted(len(names), 'column')}"
    return f"{source.name}: {size} ({listed(names, _MOST_NAMES)})."
