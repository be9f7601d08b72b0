import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dscore.pool import reporting, run_chunks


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
