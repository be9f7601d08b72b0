"""How kernels are compiled. Importing this loads Numba, so import kernel modules where needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from dscore.core.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile without the GIL, so that chunks run side by side on the pool.

    Numba's own `parallel=True` is not an option: it aborts when two visitors use it at once.
    """
    return _cached(function)


def borrowing(function: Function) -> Function:
    """A kernel that allocates nothing, and so can skip counting references to its arrays.

    The counting can take half the time of a short resample, or of a tree's small node.
    """
    return _cached(function, _nrt=False)


def lean(function: Function) -> Function:
    """Like `borrowing`, for a piece that only other kernels call, and that is built into them."""
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def inlined(function: Function) -> Function:
    """Compile a small piece into the kernels that call it."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def _cached(function: Function, **options: Any) -> Function:
    compiled: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
    compiled._cache = KernelCache(function)  # what `cache=True` does, with our key
    return cast(Function, compiled)
