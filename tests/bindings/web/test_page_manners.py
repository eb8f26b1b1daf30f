"""The page keeps to itself, fits a phone, and serves a keyboard and a screen reader."""

import functools
import http.server
import shutil
import threading
from pathlib import Path

import pytest
from browsing import PAGE, Reader, watched_reader
from interop_support import VECTORS
from support import ROOT

FILES = [VECTORS / name for name in ("message.txt", "vole-ring.sig.json", "ring.json")]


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


def test_from_a_host_it_asks_for_nothing_and_stores_nothing(browser, host):
    address, asked = host
    with browser.new_context() as context:
        reader = Reader(context, f"{address}/{PAGE.name}")
        assert reader.check(*FILES) == "valid"
        assert reader.faults == []
        assert context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
        assert (
            reader.page.evaluate("async () => sessionStorage.length + (await caches.keys()).length")
            == 0
        )

        refused = reader.page.evaluate(
            """async (address) => {
              const attempt = (to) => fetch(to).then(() => "sent", () => "refused");
              const script = new Blob([`(${attempt})("${address}").then(postMessage)`]);
              const worker = new Worker(URL.createObjectURL(script));
              const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
              const image = Object.assign(new Image(), { src: address });
              await new Promise((resolve) => (image.onerror = resolve));
              return [await attempt(address), data];
            }""",
            address,
        )
        assert refused == ["refused", "refused"]
    assert asked == [f"/{PAGE.name}"]


def test_a_dropped_folder_is_listed_in_a_browser_without_handles(context, host):
    Path("box/inner").mkdir(parents=True)
    for file in FILES:
        shutil.copy(file, "box/inner")
    with watched_reader(context, f"{host[0]}/{PAGE.name}") as reader:
        reader.page.evaluate("delete DataTransferItem.prototype.getAsFileSystemHandle")
        reader.drop("check", "box")
        assert reader.code() == "valid"


def test_it_holds_nothing_of_the_place_where_it_was_built(reader):
    library = reader.page.evaluate("""async () => {
      const bytes = Uint8Array.from(atob(LIBRARY_BASE64), (c) => c.charCodeAt(0));
      const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
      return new Response(unpacked).text();
    }""")
    assert "oneof_verify" in library
    assert f"{ROOT}/" not in library + PAGE.read_text()


def test_a_keyboard_reaches_a_verdict(reader):
    keyboard = reader.page.keyboard
    # Chromium starts to watch for the dialog only a moment after it is asked to.
    with reader.page.expect_file_chooser() as opened:
        keyboard.press("Tab")
        keyboard.press("ArrowLeft")
        assert reader.page.is_visible("#take-part")
        keyboard.press("Home")
        keyboard.press("Tab")
        keyboard.press("Space")
    opened.value.set_files(FILES)
    assert reader.code() == "valid"
    assert reader.page.get_by_role("status").get_by_role("heading", name="Valid:").is_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_part_is_accessible_at_a_phones_width(reader, scheme):
    page = reader.page
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme=scheme)
    page.evaluate((ROOT / "bindings/web/node_modules/axe-core/axe.min.js").read_text())

    def look():
        page.evaluate(
            "document.querySelectorAll('main details').forEach((one) => (one.open = true))"
        )
        faults = page.evaluate("async () => (await axe.run()).violations")
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    assert reader.check(*FILES) == "valid"
    look()
    page.fill("#scope", "another")
    assert reader.code() == "wrong_scope"
    look()
    assert reader.count(VECTORS / "letters/poll.bin", VECTORS / "letters/ballot.bin") == "counted"
    look()
    reader.go_to("Take part")
    page.evaluate("document.querySelectorAll('main details').forEach((one) => (one.open = true))")
    reader.choose("poll-file", VECTORS / "letters/poll.bin")
    page.wait_for_selector("legend")
    reader.click("Sign")
    assert reader.code("sign") == "missing_input"
    look()
