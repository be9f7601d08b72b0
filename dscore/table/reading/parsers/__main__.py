"""The child process: read one request, parse the file under the caps, and answer."""

import importlib
import json
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import IO, Any


def main() -> None:
    # The answer gets a descriptor of its own, since a library may print.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    request = json.loads(sys.stdin.buffer.readline())
    raw = sys.stdin.buffer.read()
    _prepare_imports(request["path"])
    module, function = request["parser"].split(".")
    try:
        parse = getattr(importlib.import_module(f"dscore.table.reading.parsers.{module}"), function)
    except ImportError as error:
        return _answer(output, {"broken": str(error)})
    from dscore.core.errors import InputError

    _set_caps(request["memory"], request["seconds"])
    try:
        parsed = parse(raw, **request["options"])
    except InputError as error:
        return _answer(output, {"refusal": str(error)})
    return _answer(output, {"facts": parsed.facts}, parsed.table)


def _prepare_imports(path: list[str]) -> None:
    """Importing all of dscore, or the pandas that Arrow looks for, would take a second."""
    sys.path[:] = path
    package = sys.modules["dscore"] = ModuleType("dscore")
    package.__path__ = [str(Path(__file__).parents[3])]
    sys.meta_path.insert(0, _NoPandas())


class _NoPandas:
    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _set_caps(memory: int, seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
    if sys.platform == "linux":  # elsewhere, this limit leaves out large allocations
        pages = int(Path("/proc/self/statm").read_text().split()[5])
        caps[resource.RLIMIT_DATA] = pages * resource.getpagesize() + memory
    for kind, cap in caps.items():
        inherited = resource.getrlimit(kind)[0]
        lowest = cap if inherited == resource.RLIM_INFINITY else min(cap, inherited)
        resource.setrlimit(kind, (lowest, lowest))


def _answer(output: IO[bytes], answer: dict[str, Any], table: Any = None) -> None:
    rows = None if table is None else table.num_rows
    output.write(json.dumps(answer | {"rows": rows}).encode() + b"\n")
    if table is not None:
        import pyarrow as pa

        from dscore.table.reading.parsers import without_rows

        with pa.ipc.new_stream(output, table.schema) as stream:
            stream.write_table(table)
            if not rows:  # categories travel only with a batch
                stream.write_batch(without_rows(table))
    output.flush()


if __name__ == "__main__":
    main()
