"""The same chunks on a real Dask scheduler and two worker processes, all on loopback."""

import sys
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from distributed import Client

import dscore
from dscore.core.pool import reporting
from tests.browser.server import free_port, listening
from tests.results import assert_same

pytestmark = pytest.mark.thorough

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
CHURN = dscore.load_sample("churn")
MANY_ROWS = pd.DataFrame({"x": np.random.default_rng(0).normal(size=100_000)})
WORK = {
    "resamples": lambda: dscore.bootstrap(MANY_ROWS, value="x", resamples=4_000),
    "trees": lambda: dscore.fit_forest(CHURN, target="churned", trees=400).predict_proba(CHURN),
    "refits": lambda: dscore.ablation(CHURN, target="churned", features=["contract", "age"]),
}


@pytest.fixture(scope="module")
def cluster():
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        stack.enter_context(listening([*DASK, "scheduler", *ON_LOOPBACK, "--port", port], port))
        workers = []
        for own in (free_port(), free_port()):
            command = [*DASK, "worker", address, *ON_LOOPBACK, "--worker-port", own]
            command += ["--no-nanny", "--nthreads", 1]
            workers.append(stack.enter_context(listening(command, own)))
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2)
        yield address, client, workers


def chunks_run(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


@pytest.mark.parametrize("name", WORK)
def test_numbers_are_identical_to_local_ones(name, cluster, monkeypatch):
    address, client, _ = cluster
    local, before = WORK[name](), chunks_run(client)
    monkeypatch.setenv("DSCORE_SCHEDULER", address)
    assert_same(WORK[name](), local)
    assert all(count > before[worker] for worker, count in chunks_run(client).items())


def test_killing_a_worker_midway_changes_nothing(cluster, monkeypatch):
    address, client, workers = cluster
    local = WORK["resamples"]()
    monkeypatch.setenv("DSCORE_SCHEDULER", address)
    with reporting(lambda share: share > 0.2 and workers[0].kill()):
        assert_same(WORK["resamples"](), local)
    assert len(client.nthreads()) == 1


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setenv("DSCORE_SCHEDULER", f"tcp://127.0.0.1:{free_port()}")
    with pytest.raises(dscore.InputError, match="cannot be reached"):
        WORK["resamples"]()
