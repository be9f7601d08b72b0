"""The Python that reproduces recipes. Users' text enters it only through `repr`."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Any

from dscore.recipe.call import Call
from dscore.recipe.recipe import Recipe, Source

_LINE_LENGTH = 88
_TABLE_NAMES = ("data", "second")


def script(recipes: Sequence[Recipe]) -> str:
    """One recipe leaves `result`; several leave `result_1`, `result_2` and so on."""
    blocks, loaded = ["import dscore"], None
    for number, recipe in enumerate(recipes, 1):
        names = _TABLE_NAMES[: len(recipe.sources)]
        if names and recipe.tables() != loaded:
            loaded = recipe.tables()
            blocks += [_prepare(name, *table) for name, table in zip(names, loaded, strict=True)]
        result = "result" if len(recipes) == 1 else f"result_{number}"
        call = _statement(result, recipe.call.function, names, recipe.call.options)
        blocks.append(f"# {recipe.title}\n{call}\nprint({result})")
    return "\n\n".join(blocks) + "\n"


def _prepare(name: str, source: Source, steps: Sequence[Call]) -> str:
    load = "load_sample" if source.digest is None else "read_table"
    file_name = PureWindowsPath(source.name).name  # splits at either kind of slash
    lines = [_statement(name, load, [repr(file_name)], source.options)]
    return "\n".join(lines + [_statement(name, s.function, [name], s.options) for s in steps])


def _statement(target: str, function: str, first: Sequence[str], options: dict[str, Any]) -> str:
    arguments = [*first, *(f"{name}={value!r}" for name, value in options.items())]
    line = f"{target} = dscore.{function}({', '.join(arguments)})"
    if len(line) <= _LINE_LENGTH:
        return line
    return f"{target} = dscore.{function}(\n" + "".join(f"    {a},\n" for a in arguments) + ")"
