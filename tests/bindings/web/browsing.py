"""Drives the built page as a person would, in headless Chromium, from a file."""

import contextlib
import os
import shutil
from pathlib import Path

from support import ROOT

PAGE = Path(os.environ.get("ONEOF_PAGE", ROOT / "build" / "oneof.html")).resolve()
PATIENCE_MS = 120_000


def launch(playwright):
    program = os.environ.get("ONEOF_CHROMIUM") or shutil.which("chromium")
    assert program, "these tests need Chromium"
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@contextlib.contextmanager
def watched_reader(context, address=None):
    """Whatever a test does, the page must ask for nothing, break no policy and throw nothing."""
    reader = Reader(context, address)
    requests = []

    def note(request):
        requests.append(request.url)

    context.on("request", note)
    yield reader
    context.remove_listener("request", note)
    reader.page.close()
    assert [url for url in requests if not url.startswith("blob:")] == []
    assert reader.faults == []


class Reader:
    def __init__(self, context, address=None):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: self.faults.append(line.text))
        self.page.goto(address or PAGE.as_uri())

    def go_to(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def unfold(self, summary):
        self.page.locator("summary:visible", has_text=summary).click()

    def outcome(self, activity="check"):
        """Waits for the job's card."""
        card = self.page.locator(f"#{activity}-activity > .outcome > .card")
        card.wait_for()
        return card

    def code(self, activity="check"):
        return self.outcome(activity).get_attribute("data-code")

    def says(self, activity="check"):
        return " ".join(self.outcome(activity).inner_text().split())

    def rows(self, title, activity="check"):
        """The items of the card's list of that title."""
        heading = self.page.get_by_role("heading", name=title)
        items = self.outcome(activity).locator(".list", has=heading).locator("li")
        return items.all_text_contents()

    def choose(self, field, *files):
        self.page.set_input_files(f"#{field}", [str(file) for file in files])

    def check(self, *files):
        self.choose("check-files", *files)
        return self.code()

    def count(self, *files):
        self.go_to("Count")
        self.choose("count-files", *files)
        return self.code("count")

    def drop(self, tab, *paths):
        box = self.page.locator(f"#{tab}-zone").bounding_box()
        files = [str(Path(path).resolve()) for path in paths]
        event = {"x": box["x"] + 20, "y": box["y"] + 20}
        event["data"] = {"items": [], "files": files, "dragOperationsMask": 1}
        devtools = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", event | {"type": step})

    def paste(self, text, tab="check"):
        if not self.page.is_visible(f"#{tab}-text"):
            self.unfold("Paste text")
        self.page.fill(f"#{tab}-text", text)
        self.page.click(f"#{tab}-add")

    def save(self, label):
        with self.page.expect_download() as started:
            self.click(label)
        name = Path(started.value.suggested_filename)
        started.value.save_as(name)
        return name

    def fact(self, name, within="body"):
        facts = self.page.locator(f"{within} .fact:visible", has_text=name)
        return facts.locator("code").last.inner_text()

    def make_key(self, passphrase):
        """Returns its file and its public key."""
        self.go_to("Take part")
        self.unfold("I have no key yet")
        self.page.fill("#new-passphrase", passphrase)
        self.page.fill("#repeated-passphrase", passphrase)
        self.click("Make a key")
        assert self.code("new-key") == "made"
        return self.save("Save the key file"), self.fact("Public key")

    def use_key(self, file, passphrase=""):
        self.go_to("Take part")
        self.choose("key-file", file)
        self.page.fill("#passphrase", passphrase)
