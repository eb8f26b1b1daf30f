"""The page keeps to itself, fits a phone, and serves a keyboard and a screen reader."""

import re
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import pytest
from browsing import PAGE, Reader, watched_reader
from interop_support import VECTORS
from support import ROOT

FILES = [VECTORS / name for name in ("message.txt", "vole-ring.sig.json", "ring.json")]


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
        reader.go_to("check")
        reader.drop("check", "box")
        assert "Valid: box/inner/message.txt" in reader.says()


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
        for key in ("Tab", "Enter", "Tab", "Space"):
            keyboard.press(key)
    opened.value.set_files(FILES)
    assert reader.code() == "valid"
    assert reader.page.get_by_role("status").get_by_role("heading", name="Valid:").is_visible()


def test_back_leads_to_the_jobs_and_the_address_does_not_tell_which(reader):
    reader.go_to("sign")
    assert reader.page.url == PAGE.as_uri()
    reader.page.go_back()
    assert reader.page.locator("section:visible").get_attribute("id") == "home"


def test_it_carries_the_notices_of_all_that_it_embeds(reader):
    notices = reader.page.text_content("footer pre")
    owners = ("Frank Denis", "Public Software Group", "Niels Lohmann", "Arjun Barrett")
    owners += ("Andris Reinman", "Emscripten authors", "Rich Felker", "LLVM Exceptions")
    owners += ("Florian Loitsch", "Jon Leighton")
    wanted = (*owners, "GNU LESSER GENERAL PUBLIC LICENSE", "csv_parse(struct csv_parser")
    assert [words for words in wanted if words not in notices] == []


def too_new(page):
    """The page, with syntax that this browser cannot parse, as an old one cannot parse ours."""
    [script] = re.findall("<script>(const LIBRARY.*?)</script>", page, re.DOTALL)
    digests = [
        b64encode(sha256(text.encode()).digest()).decode() for text in (script, script + "#")
    ]
    return page.replace(script, script + "#").replace(*digests)


@pytest.mark.parametrize("lack", ["syntax", "WebAssembly", "DecompressionStream", "Worker"])
def test_an_old_browser_is_told_so(context, lack):
    Path("page.html").write_text(too_new(PAGE.read_text()))
    with context.new_page() as page:
        page.add_init_script(f"delete window.{lack}")
        page.goto((Path("page.html").resolve() if lack == "syntax" else PAGE).as_uri())
        assert "too old" in page.get_by_role("alert").inner_text()
        assert not page.is_visible("#home")


def test_a_preview_without_scripts_says_what_to_do_on_an_iphone(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(PAGE.as_uri())
        assert "open that in Safari" in page.inner_text("main")
        assert not page.is_visible("#home")


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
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

    look()
    assert reader.check(*FILES) == "valid"
    look()
    assert reader.count(VECTORS / "letters/poll.bin", VECTORS / "letters/ballot.bin") == "counted"
    look()
    reader.go_to("vote")
    reader.choose("vote-files", VECTORS / "letters/poll.bin")
    reader.click("Make my ballot")
    assert reader.code("vote") == "missing_input"
    # The other screens are looked at together, since each look takes a second.
    page.evaluate("""() => {
      for (const part of document.querySelectorAll("section, #unwrap-rest"))
        part.hidden = ["home", "check", "count"].includes(part.id);
    }""")
    look()
