import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import numpy as np
import pytest

import dscore
from dscore.core.pool import reporting, run_chunks, stop_flag
from dscore.learn.trees import ensemble


def slow_square(started, chunk):
    started.append(chunk)
    time.sleep(0.01 * (chunk % 3))
    return chunk**2


def sum_of_squares(_, count):
    return sum(run_chunks(slow_square, [], range(count)))


@pytest.mark.parametrize("threads", ["1", "5"])
def test_outputs_come_in_order_and_chunks_may_have_chunks(threads, monkeypatch):
    monkeypatch.setenv("DSCORE_THREADS", threads)
    assert list(run_chunks(sum_of_squares, None, range(6))) == [0, 0, 1, 5, 14, 30]


def test_a_progress_callback_that_raises_stops_the_work(monkeypatch):
    monkeypatch.setenv("DSCORE_THREADS", "2")
    started = []

    def cancel(share):
        if share >= 0.01:
            raise KeyboardInterrupt

    with reporting(cancel), pytest.raises(KeyboardInterrupt):
        list(run_chunks(slow_square, started, range(1000)))
    assert 10 <= len(started) <= 14


def test_short_work_does_not_wait_for_long_work(monkeypatch):
    monkeypatch.setenv("DSCORE_THREADS", "2")
    started = []
    with ThreadPoolExecutor() as other_visitor:
        long_work = other_visitor.submit(lambda: list(run_chunks(slow_square, started, range(200))))
        while not started:
            time.sleep(0.001)
        assert sum_of_squares(None, 3) == 5
        assert not long_work.done()


def watch_the_flag(events, _):
    started, stopped = events
    flag, patience = stop_flag(), time.monotonic() + 30
    started.set()
    while not flag[0] and time.monotonic() < patience:
        time.sleep(0.001)
    if flag[0]:
        stopped.set()


def run_many_chunks(events, _):
    started, stopped = events
    started.set()
    try:
        list(run_chunks(slow_square, [], range(3_000)))
    except CancelledError:
        stopped.set()


@pytest.mark.parametrize("work", [watch_the_flag, run_many_chunks])
def test_cancelling_reaches_into_the_chunk_under_way(work):
    events = started, stopped = threading.Event(), threading.Event()

    def cancel(_):
        if started.is_set():
            raise KeyboardInterrupt

    with reporting(cancel), pytest.raises(KeyboardInterrupt):
        list(run_chunks(work, events, [0], lengthy=True))
    assert stopped.wait(30)


def test_a_tree_stops_growing_at_the_flag(monkeypatch):
    iris = dscore.load_sample("iris")
    assert dscore.fit_tree(iris, target="species").predict(iris).nunique() == 3
    monkeypatch.setattr(ensemble, "stop_flag", lambda: np.ones(1, bool))
    assert dscore.fit_tree(iris, target="species").predict(iris).nunique() == 1
