"""Lets an analysis take a costly part, such as a fitted model, from the app's cache."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import pandas as pd

Options = ParamSpec("Options")
Part = TypeVar("Part")
Remember = Callable[[str, Callable[[], Any]], Any]

_scope: ContextVar[tuple[pd.DataFrame, Remember] | None] = ContextVar("reuse", default=None)


def reuse(
    function: Callable[Concatenate[pd.DataFrame, Options], Part],
    data: pd.DataFrame,
    *arguments: Options.args,
    **options: Options.kwargs,
) -> Part:
    """`function(data, ...)`, whose other arguments are JSON-native. Never change what it returns.

    Only the very table that the app is analysing is cached: the caller of the library may edit a
    table between calls, and nothing here would know.
    """
    scope = _scope.get()
    if scope is None or scope[0] is not data:
        return function(data, *arguments, **options)
    key = part_key(function, arguments, options)
    return cast(Part, scope[1](key, lambda: function(data, *arguments, **options)))


def part_key(function: Callable[..., Any], arguments: object, options: dict[str, Any]) -> str:
    return repr((function.__module__, function.__qualname__, arguments, sorted(options.items())))


@contextmanager
def reusing(data: pd.DataFrame, remember: Remember) -> Iterator[None]:
    """Within this block, parts computed from `data` go through `remember(key, compute)`."""
    token = _scope.set((data, remember))
    try:
        yield
    finally:
        _scope.reset(token)


@contextmanager
def reusing_meanwhile(data: pd.DataFrame) -> Iterator[None]:
    """Outside the app too, compute each part of `data` only once within this block."""
    scope, parts = _scope.get(), dict[str, Any]()

    def remember(key: str, compute: Callable[[], Any]) -> Any:
        return parts[key] if key in parts else parts.setdefault(key, compute())

    with reusing(data, scope[1] if scope and scope[0] is data else remember):
        yield
