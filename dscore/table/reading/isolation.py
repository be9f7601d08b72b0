"""Running a native parser in a child process, where a crash or a swelling file harms nobody.

Not `multiprocessing`, which runs the caller's script again and unpickles the answer. Here the
request is JSON and the file's bytes, and the answer is JSON and an Arrow stream.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import pyarrow as pa

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, limit
from dscore.core.pool import in_turn
from dscore.table.reading.parsers import Parsed

_CHILD = Path(__file__).parent / "parsers" / "__main__.py"
_POLL_SECONDS = 0.1
_MOST_SWELLING = 200  # bytes of memory for each byte of the file
_LEAST_SECONDS, _SECONDS_PER_MB = 20, 20
# Thread pools and Arrow's own allocator reserve memory that would count against the cap.
_ENVIRONMENT = {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}
_OUT_OF_MEMORY = (b"memory allocation of", b"bad_alloc", b"MemoryError")


def parse_isolated(
    parser: str, raw: bytes, damaged: str, *, measured: bool = False, **options: Any
) -> Parsed:
    """Call `parser`, a "module.function" in `parsers`, with the file and the `options`.

    `damaged` is the message for a crash. A parser that has `measured` the file before it unpacks
    it may use the whole allowance of memory; for others, the allowance grows with the file.
    """
    size_mb, most_mb = len(raw) / MEGABYTE, 2 * limit("unpacked_mb")
    memory_mb = most_mb if measured else min(most_mb, most_mb / 4 + _MOST_SWELLING * size_mb)
    request = {
        "path": [str(folder) for folder in sys.path],
        "parser": parser,
        "options": options,
        "memory": int(memory_mb * MEGABYTE),
        "seconds": int(_LEAST_SECONDS + _SECONDS_PER_MB * size_mb + memory_mb / 100),
    }
    answer, table, complaints = _run_child(json.dumps(request).encode() + b"\n", raw)
    if "facts" in answer:
        return Parsed(table, answer["facts"])
    if "refusal" in answer:
        raise InputError(answer["refusal"])
    if "broken" in answer:
        raise RuntimeError(f"dscore's file parser could not start: {answer['broken']}")
    if any(words in complaints for words in _OUT_OF_MEMORY):
        raise InputError(
            f"The file swells to more than {memory_mb:,.0f} MB when it is read. Save only the "
            "table, or a part of it. Whoever runs dscore can allow more with "
            "DSCORE_MAX_UNPACKED_MB."
        )
    raise InputError(damaged)


def _run_child(request: bytes, raw: bytes) -> tuple[dict[str, Any], Any, bytes]:
    """The child's answer, its table, and the last of what it printed."""
    pipe = subprocess.PIPE
    command = [sys.executable, "-P", str(_CHILD)]
    child = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | _ENVIRONMENT
    )
    with child, ThreadPoolExecutor(2) as threads:
        try:
            complaints = threads.submit(_last_of, cast(IO[bytes], child.stderr))
            exchange = threads.submit(_exchange, child, request, raw)
            # Each pass through `in_turn` is a chance for Cancel to raise.
            while wait(list(in_turn([exchange])), _POLL_SECONDS).not_done:
                continue
        finally:
            child.kill()
        return *exchange.result(), complaints.result()


def _exchange(child: Any, request: bytes, raw: bytes) -> tuple[dict[str, Any], Any]:
    with suppress(OSError), child.stdin:  # a child that has died takes no more
        child.stdin.write(request)
        child.stdin.write(raw)
    try:
        answer = json.loads(child.stdout.readline())
        if answer.get("rows") is None:
            return answer, None
        table = pa.ipc.open_stream(child.stdout).read_all()
        table.validate(full=True)
    except (pa.ArrowException, OSError, ValueError):
        return {}, None
    # A stream that ends between two batches looks whole.
    return (answer, table) if table.num_rows == answer["rows"] else ({}, None)


def _last_of(stream: IO[bytes]) -> bytes:
    last = b""
    while block := stream.read(8192):
        last = last[-8192:] + block
    return last
