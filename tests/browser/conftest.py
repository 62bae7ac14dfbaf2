import pytest

from scripts.browser import Visitor, chromium, serve
from svmviz.scene.saving import to_link
from tests.app.helpers import preset


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def address():
    with serve() as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Opens tabs, and checks afterwards that none failed or reached for another host."""
    visitors = []

    def visit(path="", at=address, **options):
        visitors.append((at, Visitor(browser, at + path, **options)))
        return visitors[-1][1]

    yield visit
    for at, visitor in visitors:
        tracebacks = visitor.page.get_by_test_id("stException").count()
        visitor.page.context.close()
        assert (visitor.errors, tracebacks) == ([], 0)
        origin = "/".join(at.split("/")[:3])
        assert [
            url for url in visitor.requests if not url.startswith((origin, "blob:", "data:"))
        ] == []


@pytest.fixture
def visitor(visit):
    return visit()


@pytest.fixture(scope="module")
def _shared_visitor(browser, address):
    visitor = Visitor(browser, address)
    yield visitor
    visitor.page.context.close()


@pytest.fixture
def tab_with(_shared_visitor, address):
    """Opens an example afresh in a tab that the module shares, which is quicker than a new one."""
    visitor = _shared_visitor

    def tab_with(example, page=""):
        visitor.page.goto(f"{address}_stcore/health")
        visitor.page.evaluate("sessionStorage.clear()")
        visitor.errors.clear()
        visitor.open(f"{address}{page}?s={to_link(preset(example))}")
        return visitor

    yield tab_with
    assert visitor.errors == []
