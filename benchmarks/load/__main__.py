"""Twenty visitors at once on loopback, each with a table of their own, for a bounded time.

python -m benchmarks.load [SECONDS]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.load.wire import wire_visitor
from benchmarks.product.tables import grown
from dscore.ui.navigation import PAGES
from dscore.ui.warm_up import warm_up
from dscore.views.formats import number
from tests.browser.server import serving
from tests.browser.visitor import Visitor, chromium

VISITORS, ROWS = 20, "100k"
MEMORY_CAP_MB = 4_000
_SECONDS_TO_THINK = 1  # on average, before each click
_TITLES = [page.title for name, page in PAGES.items() if name != "report"]


def own_table(folder, index):
    """Every file has the same name and columns, and a mean of its own."""
    data = grown("churn", ROWS, seed=index)
    data.insert(0, "amount", np.random.default_rng(index).normal(1_000 + 10 * index, 5, len(data)))
    (folder / str(index)).mkdir()
    data.to_csv(path := folder / str(index) / "table.csv", index=False)
    return path, number(data["amount"].mean())


def browse(url, path, mean, index, until):
    """Opens every page in turn, and comes back to Bootstrap with a new seed for their own mean."""
    random, waits = np.random.default_rng(index), []

    def click(action, *arguments):
        time.sleep(random.exponential(_SECONDS_TO_THINK))
        start = time.perf_counter()
        action(*arguments)
        waits.append(time.perf_counter() - start)
        assert not visitor.errors, visitor.errors

    with wire_visitor(url) as visitor:
        visitor.upload(path)
        for turn in takewhile(lambda _: time.monotonic() < until, count(index)):
            click(visitor.go, _TITLES[turn % len(_TITLES)])
            if visitor.offers("Run"):
                click(visitor.press, "Run")
            assert visitor.headlines, "no result"
            click(visitor.go, "Bootstrap")
            click(visitor.type, "Random seed", turn + 1)
            assert mean in visitor.headlines[0], "crossed data"
    return waits


def crowd(folder, server, seconds):
    tables = [own_table(folder, index) for index in range(VISITORS)]
    process, until, memory = psutil.Process(server.pid), time.monotonic() + seconds, []
    with ThreadPoolExecutor(VISITORS) as people:
        visits = [people.submit(browse, server.url, *t, i, until) for i, t in enumerate(tables)]
        while time.monotonic() < until:
            time.sleep(1)
            memory.append(process.memory_info().rss / 1e6)
        waits = [wait for visit in visits for wait in visit.result()]
    peaks = [f"{part.max():,.0f}" for part in np.array_split(np.array(memory), 10)]
    usual, slow = np.quantile(waits, [0.5, 0.95])
    print(f"{VISITORS} visitors made {len(waits):,} clicks, with no error and no crossed data.")
    print(f"The server answered half within {usual:.2f} s, and 95% within {slow:.2f} s.")
    print(f"Peak MB in each tenth of the run: {', '.join(peaks)} (cap {MEMORY_CAP_MB:,}).")
    assert max(memory) < MEMORY_CAP_MB


def beside_a_large_forest(folder, server):
    def click_time(visitor):
        times = []
        for title in ["Bootstrap", "Hypothesis Tests"] * 4:
            start = time.perf_counter()
            visitor.go(title)
            times.append(time.perf_counter() - start)
        return median(times)

    grown("churn", "1M").to_parquet(folder / "large.parquet")
    with chromium() as browser:
        light, heavy = Visitor(browser, server.url), Visitor(browser, server.url)
        light.press("A/B test (simulated)")
        click_time(light)
        alone = click_time(light)
        heavy.upload(folder / "large.parquet")
        heavy.go("Tree/Forest")
        heavy.choose("Model", "Random forest")
        heavy.page.get_by_role("button", name="Run", exact=True).click()
        cancel = heavy.page.get_by_role("button", name="Cancel")
        cancel.wait_for()
        beside = click_time(light)
        process = psutil.Process(server.pid)
        cancel.click(timeout=1_000)
        start = time.perf_counter()
        while process.cpu_percent(0.1) > 50:
            pass
        stopping = time.perf_counter() - start
    print(f"A click and its settling take {alone:.2f} s alone, {beside:.2f} s beside a forest.")
    print(f"The server was idle {stopping:.1f} s after Cancel.")


if __name__ == "__main__":
    warm_up()  # so that the servers find the kernels compiled
    with TemporaryDirectory() as name:
        with serving(f"{name}/store") as server:
            crowd(Path(name), server, min(600, int(sys.argv[1])) if sys.argv[1:] else 300)
        with serving(f"{name}/store") as server:
            beside_a_large_forest(Path(name), server)
