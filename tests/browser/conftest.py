import pytest

from scripts.browser import Visitor, chromium, serve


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
