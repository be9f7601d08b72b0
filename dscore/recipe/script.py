"""The Python that reproduces recipes. Users' text enters it only through `repr`."""

import io
from collections.abc import Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from dscore.recipe.call import Call
from dscore.recipe.recipe import Recipe, Source, distinct_sources

_LINE_LENGTH = 88
_SCRIPT_NAME = "analysis.py"
_TABLE_NAMES = ("data", "second")


def script(recipes: Sequence[Recipe]) -> str:
    """One recipe leaves `result`; several leave `result_1`, `result_2` and so on."""
    blocks, loaded, files = ["import dscore"], None, file_names(recipes)
    for number, recipe in enumerate(recipes, 1):
        names = _TABLE_NAMES[: len(recipe.sources)]
        if names and recipe.tables() != loaded:
            loaded = recipe.tables()
            blocks += [_prepare(n, files, *table) for n, table in zip(names, loaded, strict=True)]
        result = "result" if len(recipes) == 1 else f"result_{number}"
        call = _statement(result, recipe.call.function, names, recipe.call.options)
        blocks.append(f"# {recipe.title}\n{call}\nprint({result})")
    return "\n\n".join(blocks) + "\n"


def script_with_data(recipes: Sequence[Recipe], files: Mapping[str, bytes]) -> bytes:
    """A zip archive of the script and the files that it reads."""
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(_SCRIPT_NAME, script(recipes))
        for digest, name in file_names(recipes).items():
            zipped.writestr(name, files[digest])
    return archive.getvalue()


def file_names(recipes: Sequence[Recipe]) -> dict[str, str]:
    """By digest. Different files that came under one name are numbered."""
    names: dict[str, str] = {}
    for source in distinct_sources(recipes):
        if source.digest:
            name = PureWindowsPath(source.name).name.lstrip(".")  # splits at either slash
            while name in (*names.values(), _SCRIPT_NAME, ""):
                name = f"{len(names) + 1}-{name}"
            names[source.digest] = name
    return names


def _prepare(name: str, files: Mapping[str, str], source: Source, steps: Sequence[Call]) -> str:
    if source.digest is None:
        load = _statement(name, "load_sample", [repr(source.name)], {})
    else:
        load = _statement(name, "read_table", [repr(files[source.digest])], source.options)
    return "\n".join([load, *(_statement(name, s.function, [name], s.options) for s in steps)])


def _statement(target: str, function: str, first: Sequence[str], options: dict[str, Any]) -> str:
    arguments = [*first, *(f"{name}={value!r}" for name, value in options.items())]
    line = f"{target} = dscore.{function}({', '.join(arguments)})"
    if len(line) <= _LINE_LENGTH:
        return line
    return f"{target} = dscore.{function}(\n" + "".join(f"    {a},\n" for a in arguments) + ")"
