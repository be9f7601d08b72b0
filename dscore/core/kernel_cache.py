"""Numba's cache of compiled kernels, keyed by every source that is built into a kernel.

Numba checks only a kernel's own file. It would miss a change in a piece that the kernel calls, and
fail on an index that names a class which has since moved.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"(?m)^from (dscore[\w.]*) import")


class _NamedBySources(CompileResultCacheImpl):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._filename_base: str = f"{self.filename_base}-{_digest(function.__code__.co_filename)}"


class KernelCache(FunctionCache):  # type: ignore[misc]
    _impl_class = _NamedBySources


@cache
def _digest(path: str) -> str:
    """Of a module, and of all that it imports from this package, at any remove."""
    sources, waiting = {}, [Path(path)]
    while waiting:
        if (file := waiting.pop()) not in sources and file.is_file():
            sources[file] = file.read_bytes()
            modules = (name.decode() for name in _IMPORT.findall(sources[file]))
            waiting += [_ROOT / f"{module.replace('.', '/')}.py" for module in modules]
    return hashlib.sha256(b"".join(sources.values())).hexdigest()[:16]
