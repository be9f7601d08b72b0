import pytest

from tests.browser.server import serving
from tests.browser.visitor import Visitor, chromium, find_chromium
from tests.conftest import skip_or_fail


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        skip_or_fail("there is no chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    store = tmp_path_factory.mktemp("store")
    with serving(store) as server:
        server.store = store
        yield server


@pytest.fixture
def visit(browser, request):
    """Opens the app as a new visitor. No page may ask anything of an outside host."""
    visitors = []

    def new_visitor(url=None, **screen):
        visitors.append(Visitor(browser, url or request.getfixturevalue("server").url, **screen))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.context.close()
    assert [url for visitor in visitors for url in visitor.outside_requests] == []
