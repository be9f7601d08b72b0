"""How kernels are compiled. Importing this loads Numba, so import kernel modules where needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile without the GIL, so that chunks run side by side on the pool.

    Numba's own `parallel=True` is not an option: it aborts when two visitors use it at once.
    """
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """Compile a small piece into the kernels that call it."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
