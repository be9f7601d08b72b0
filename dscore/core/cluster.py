"""Chunks on a Dask cluster, for the pool."""

import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from dscore.core.errors import InputError

_CONNECT_SECONDS = 5
_clients: dict[str, Any] = {}
_connecting = threading.Lock()


@contextmanager
def cluster_job(
    address: str, work: Callable[[Any], Any]
) -> Iterator[tuple[Callable[[Any], Any], int]]:
    """Send `work`, which holds the data, once. Gives `submit(chunk)` and the cluster's threads."""
    try:
        import distributed
    except ImportError:
        raise InputError("DSCORE_SCHEDULER is set, but the `cluster` extra is missing.") from None
    try:
        with _connecting:
            if address not in _clients or _clients[address].status != "running":
                _clients[address] = distributed.Client(
                    address, timeout=_CONNECT_SECONDS, set_as_default=False
                )
            client = _clients[address]
        threads = client.nthreads()
        if not threads:
            raise InputError(f"The cluster at {address} has no workers.")
        # Scattered data would die with its worker. As a task, the scheduler can hand it out again.
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # "a large graph"
            sent = client.submit(_unwrap, _Parcel(work), pure=False)
        turns = cycle([worker for worker, count in threads.items() for _ in range(count)])

        def submit(chunk: Any) -> Any:
            # Left to itself, Dask keeps every chunk beside the first copy of large data.
            placing = {"workers": [next(turns)], "allow_other_workers": True}
            return client.submit(_apply, sent, _Parcel(chunk), pure=False, **placing)

        yield submit, sum(threads.values())
    except (OSError, CancelledError, distributed.KilledWorker) as error:
        raise InputError(
            f"The cluster at {address} cannot be reached, or has lost its workers. Start it, or "
            "unset DSCORE_SCHEDULER to compute on this machine."
        ) from error


@dataclass(eq=False, repr=False)
class _Parcel:
    """Keeps Dask from looking inside for tasks of its own."""

    content: Any


def _unwrap(parcel: _Parcel) -> Any:
    return parcel.content


def _apply(work: Callable[[Any], Any], chunk: _Parcel) -> Any:
    return work(chunk.content)
