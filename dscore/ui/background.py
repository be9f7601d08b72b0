"""What the server does beside serving pages: compiling kernels, and deleting what has ended."""

import gc
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime

from dscore.store.files import Store, StoreError
from dscore.store.sweep import sweep
from dscore.ui.deleting import close_ended_tabs
from dscore.ui.hosting import is_set_up_as_host
from dscore.ui.sessions import is_serving
from dscore.ui.warm_up import warm_up

_SECONDS_BETWEEN_SWEEPS = 600
_SECONDS_BETWEEN_LOOKS_AT_TABS = 30
_SECONDS_FOR_FIRST_PAGE = 1
_started = threading.Lock()


def start_background_work() -> None:
    """Once per server, after its first page."""
    if is_serving() and _started.acquire(blocking=False):
        for work in (_warm_up, _keep_sweeping, _keep_watching_tabs):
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
            sweep(Store(), datetime.now(UTC), on_own_computer=not is_set_up_as_host())
        time.sleep(_SECONDS_BETWEEN_SWEEPS)


def _keep_watching_tabs() -> None:
    """A link expires, or another replica deletes a project, while a tab here still shows it."""
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS_AT_TABS)
        close_ended_tabs()
