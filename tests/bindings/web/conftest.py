import functools
import http.server
import threading
from pathlib import Path

import pytest
from browsing import PAGE, launch, watched_reader
from playwright.sync_api import sync_playwright
from support import strangers, write_ring


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="the slow tests too, and other browsers")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: only for `scripts/check_web --all`")


def pytest_ignore_collect(collection_path, config):
    """Without --all, Selenium need not be installed."""
    if collection_path.name == "test_other_browsers.py" and not config.getoption("--all"):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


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


@pytest.fixture
def signer(alice):
    """Has signed `memo` for `staff.txt`, which holds two of her keys."""
    keys = [alice.public_key, alice.json("key", "new", "other")["public_key"], *strangers(198)]
    Path("staff.txt").write_text("".join(f"{key} Desk {i}\n" for i, key in enumerate(keys)))
    Path("memo").write_text("The inspection never took place.\n")
    alice.json("sign", "memo", "--key", "me", "--ring", "staff.txt", "--suite", "vole")
    return alice


@pytest.fixture
def member(alice):
    """Her key is in `me.key`, in `ring` and in `poll`, with her keys `b` and `c`."""
    others = [alice.json("key", "new", name)["public_key"] for name in ("b", "c")]
    write_ring("ring", [alice.public_key, *others, *strangers(9)])
    alice.json("key", "export", "me", "--unencrypted", "-o", "me.key")
    paper = ("--question", "Meet on <b>Friday</b>?", "--choice", "aye", "<i>no</i>", "later")
    alice.json("poll", "create", "--ring", "ring", *paper, "-o", "poll")
    return alice


@pytest.fixture
def host():
    """A static host on loopback. Gives its address, and the paths that it was asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    handler = functools.partial(Handler, directory=PAGE.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()
