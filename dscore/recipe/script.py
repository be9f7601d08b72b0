"""The Python that reproduces recipes. Users' text enters it only through `repr`."""

import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from dscore.recipe.call import Call
from dscore.recipe.learning import LearningCall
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
            blocks.append("\n".join(_preparation(loaded, files)))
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


def _preparation(
    tables: list[tuple[Source, tuple[Call, ...]]], files: Mapping[str, str]
) -> Iterator[str]:
    """A step of the second table comes just before the first table's step that it learns from."""
    for name, (source, _) in zip(_TABLE_NAMES, tables, strict=False):
        yield _loading(name, source, files)
    first_steps, done = tables[0][1], 0
    for step in tables[1][1] if len(tables) > 1 else ():
        while isinstance(step, LearningCall) and done < len(step.earlier):
            yield from _step("data", first_steps[done], files)
            done += 1
        yield from _step("second", step, files)
    for step in first_steps[done:]:
        yield from _step("data", step, files)


def _step(name: str, step: Call, files: Mapping[str, str]) -> Iterator[str]:
    tables = [name]
    for source in step.files:  # a step names one file at most
        yield _loading("other", source, files)
        tables.append("other")
    if isinstance(step, LearningCall):
        tables.append("learn_from=data")
    yield _statement(name, step.function, tables, step.options)


def _loading(name: str, source: Source, files: Mapping[str, str]) -> str:
    if source.digest is None:
        return _statement(name, "load_sample", [repr(source.name)], source.sample_options)
    return _statement(name, "read_table", [repr(files[source.digest])], source.options)


def _statement(target: str, function: str, first: Sequence[str], options: dict[str, Any]) -> str:
    arguments = [*first, *(f"{name}={value!r}" for name, value in options.items())]
    line = f"{target} = dscore.{function}({', '.join(arguments)})"
    if len(line) <= _LINE_LENGTH:
        return line
    return f"{target} = dscore.{function}(\n" + "".join(f"    {a},\n" for a in arguments) + ")"
