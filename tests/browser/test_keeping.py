"""The working copy: it comes back to its own browser, and to no other."""

from tests.browser.server import serving
from tests.browser.visitor import write_table


def test_work_survives_a_refresh_and_a_restart_until_it_is_forgotten(visit, tmp_path):
    store = tmp_path / "store"
    with serving(store) as server:
        owner = visit(server.url)
        owner.upload(write_table(tmp_path / "flowers.csv", "iris"))
        owner.go("Bootstrap")
        owner.choose("Statistic", "Median")
        owner.press("Pin to report")
        numbers = owner.numbers
        owner.refresh()
        assert (owner.numbers, "1 result pinned" in owner.sidebar) == (numbers, True)

        stranger = visit(owner.page.url)
        assert (stranger.numbers, "No table loaded" in stranger.sidebar) == ([], True)
        assert owner.page.evaluate("localStorage['dscore-owner']") not in owner.page.url

    with serving(store, port=server.port):
        # The open tab reconnects by itself, into a session that knows nothing.
        owner.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        owner.go("Report")
        assert owner.numbers == numbers
        owner.press("Forget my data")
        owner.press("Delete now")
        assert [path for path in store.rglob("*") if path.is_file()] == []
        owner.refresh()
        assert "No table loaded" in owner.sidebar


def test_analysis_goes_on_when_the_store_is_full(visit, tmp_path):
    with serving(tmp_path / "store", DSCORE_MAX_STORE_MB=0) as server:
        user = visit(server.url)
        user.upload(write_table(tmp_path / "flowers.csv", "iris"))
        assert user.figures
        assert "A refresh will not bring this work back" in user.sidebar
        user.press("Share")
        user.press("Create link")
        assert "storage is full" in user.errors[0]
