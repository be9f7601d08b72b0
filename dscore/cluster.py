"""Chunks on a Dask cluster, for the pool."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from dscore.errors import InputError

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
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(f"The cluster at {address} has no workers.")
        # Every worker gets a copy, so the chunks of one that dies can run on any other.
        [sent] = client.scatter([work], broadcast=True, hash=False)
        yield (lambda chunk: client.submit(_apply, sent, chunk, pure=False)), threads
    except (OSError, CancelledError, distributed.KilledWorker) as error:
        raise InputError(
            f"The cluster at {address} cannot be reached, or has lost its workers. Start it, or "
            "unset DSCORE_SCHEDULER to compute on this machine."
        ) from error


def _apply(work: Callable[[Any], Any], chunk: Any) -> Any:
    return work(chunk)
