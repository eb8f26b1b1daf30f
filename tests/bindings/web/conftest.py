import pytest
from browsing import Reader, launch
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def reader(browser):
    """Whatever a test does, the page must ask for nothing, break no policy and throw nothing."""
    with browser.new_context() as context:
        reader = Reader(context)
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        yield reader
        assert [url for url in requests if not url.startswith("blob:")] == []
        assert reader.faults == []
