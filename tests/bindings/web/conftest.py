import pytest
from browsing import launch, watched_reader
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def context(browser):
    """A new one costs a second, and the page stores nothing that a later test could find."""
    with browser.new_context() as context:
        yield context


@pytest.fixture
def reader(context):
    with watched_reader(context) as reader:
        yield reader
