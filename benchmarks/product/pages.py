"""From a click to the drawn figure in Chromium, beside a bare Streamlit app with one chart."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from numpy import nanmedian

from benchmarks.product.tables import grown
from dscore.ui.navigation import PAGES
from tests.browser.server import serving
from tests.browser.visitor import Visitor, chromium

_BARE_PAGE = """
import plotly.graph_objects as go
import streamlit as st

st.title("{title}")
st.sidebar.page_link("bare.py", label="First")
st.sidebar.page_link("pages/second.py", label="Second")
scale = st.number_input("Scale", value=1)
st.plotly_chart(go.Figure(go.Bar(y=[scale * i % 17 for i in range(60)])))
"""

# Resolves with the milliseconds from `act` until the script has run and every chart is painted.
# A run so short that the browser never showed it as running cannot be timed, and gives NaN.
_TIMER = """act => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error('The page never finished')), 150000);
  const app = document.querySelector('[data-testid=stApp]');
  let ran = false;
  setTimeout(() => ran || resolve(NaN), 3000);
  new MutationObserver(() => ran = true)
    .observe(app, {attributeFilter: ['data-test-script-state']});
  const drawn = () => ran && app.dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')]
         .every(chart => !chart.offsetParent || chart.querySelector('.main-svg'));
  const start = performance.now();
  const look = () => drawn()
    ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(look);
  act.click();
  look();
})"""


def _bare_app(folder):
    (folder / "pages").mkdir()
    (folder / "bare.py").write_text(_BARE_PAGE.format(title="First"))
    (folder / "pages" / "second.py").write_text(_BARE_PAGE.format(title="Second"))
    return folder / "bare.py"


def _timed_click(visitor, locator):
    seconds = locator.evaluate(_TIMER) / 1000
    visitor.settle()
    return seconds


def _switch(visitor, title):
    return _timed_click(visitor, visitor.page.locator("[data-testid=stPageLink] a", has_text=title))


def time_start():
    with TemporaryDirectory() as folder, chromium() as browser:
        apps = {"bare": _bare_app(Path(folder)), "dscore": "app.py"}
        times = {name: [] for name in apps}
        for name in [*apps] * 3:
            page, start = browser.new_page(), time.perf_counter()
            with serving(f"{folder}/store", script=apps[name]) as server:
                page.goto(server.url)
                page.locator(".main-svg, [data-testid=stFileUploader]").first.wait_for()
                times[name].append(time.perf_counter() - start)
            page.close()
    ours, bare = nanmedian(times["dscore"]), nanmedian(times["bare"])
    print(f"\nStart to first page: {ours:.2f} s, bare {bare:.2f} s, {ours / bare:.1f}x (target 2x)")


def time_pages(shapes):
    with TemporaryDirectory() as folder, chromium() as browser:
        with serving(f"{folder}/store", script=_bare_app(Path(folder))) as server:
            visitor = Visitor(browser, server.url)
            bare = nanmedian([_switch(visitor, title) for title in ["Second", "First"] * 5])
            visitor.context.close()
        print(f"\nA bare page switch takes {bare:.3f} s.\n")
        print("| Table | Page | First visit | Switch back | Sent |\n" + "|---" * 5 + "|")
        with serving(f"{folder}/store") as server:
            _warm(browser, server.url)
            for shape in shapes:
                grown("churn", shape).to_csv(path := Path(folder) / f"{shape}.csv", index=False)
                for row in _visit_pages(browser, server.url, path, bare):
                    print(f"| {shape} | {' | '.join(row)} |", flush=True)


def _warm(browser, url):
    """A server that has been up for a while has its kernels and libraries loaded."""
    visitor = Visitor(browser, url)
    visitor.press("A/B test (simulated)")
    for page in PAGES.values():
        visitor.go(page.title)
    visitor.context.close()


def _visit_pages(browser, url, path, bare):
    visitor, sizes = Visitor(browser, url), []
    visitor.page.on("websocket", lambda s: s.on("framereceived", lambda f: sizes.append(len(f))))
    visitor.refresh()
    start = time.perf_counter()
    visitor.upload(path)
    uploading = f"{time.perf_counter() - start:.1f} s, upload included"
    visitor.go("Report")

    def beside_bare(seconds):
        return f"{seconds:.2f} s ({seconds / bare:.1f}x)"

    for title in [page.title for name, page in PAGES.items() if name != "report"]:
        first = beside_bare(_switch(visitor, title))
        if visitor.page.get_by_role("button", name="Run", exact=True).count():
            running = _timed_click(visitor, visitor.page.get_by_role("button", name="Run").first)
            first += f", then Run: {running:.1f} s"
        sent = sum(sizes)
        returns = []
        for _ in range(3):
            _switch(visitor, "Report")
            returns.append(_switch(visitor, title))
        first = uploading if title == PAGES["describe"].title else first
        yield (
            title,
            first,
            beside_bare(nanmedian(returns)),
            f"{sent // 1000} kB",
        )
        sizes.clear()  # not before the first page, whose data came with the upload
    visitor.context.close()
