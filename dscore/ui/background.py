"""What the server does beside serving pages: compiling kernels and sweeping the store."""

import gc
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

from streamlit import runtime

from dscore.store.files import Store, StoreError
from dscore.store.sweep import sweep
from dscore.ui.warm_up import warm_up

_SECONDS_BETWEEN_SWEEPS = 600
_SECONDS_FOR_FIRST_PAGE = 1
_started = threading.Lock()


def start_background_work() -> None:
    """Once per server, after its first page. A page under test has no server."""
    serving = runtime.exists() and type(runtime.get_instance()) is runtime.Runtime
    if serving and _started.acquire(blocking=False):
        for work in (_warm_up, _keep_sweeping):
            thread = threading.Timer(_SECONDS_FOR_FIRST_PAGE, work)
            thread.daemon = True
            thread.start()


def _warm_up() -> None:
    warm_up()
    # A full garbage collection stalls every visitor. Freezing exempts the million or so objects
    # that the libraries have made by now, so later collections are short.
    gc.collect()
    gc.freeze()


def _keep_sweeping() -> None:
    while True:
        with suppress(StoreError):  # already logged
            sweep(Store(), datetime.now(UTC))
        time.sleep(_SECONDS_BETWEEN_SWEEPS)
