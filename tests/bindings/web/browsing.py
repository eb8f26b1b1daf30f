"""Drives the built page as a person would, in headless Chromium, from a file."""

import contextlib
import os
import shutil
from pathlib import Path

from support import ROOT

PAGE = Path(os.environ.get("ONEOF_PAGE", ROOT / "build" / "oneof.html")).resolve()
PATIENCE_MS = int(os.environ.get("ONEOF_PATIENCE_MS", "120000"))

SIGHT = """(card) => {
  const { top, bottom } = card.querySelector("h3").getBoundingClientRect();
  const region = card.parentElement;
  const isInSight = top >= 0 && bottom <= innerHeight;
  return [isInSight, region === document.activeElement, region.role];
}"""


def card_of(activity):
    """Some screens have no button, and show their outcome as soon as they have the files."""
    if activity in ("count", "collect", "arrival"):
        activity += "-view"
    return f"#{activity}{'' if activity.endswith('-view') else '-activity'} > .outcome > .card"


def launch(playwright):
    # The shell is the same engine without the browser around it, and takes a third less time.
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    program = os.environ.get("ONEOF_CHROMIUM") or installed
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

    def go_to(self, screen):
        """From any screen, by way of the first."""
        if self.page.is_visible(f"#{screen}"):
            return
        if not self.page.is_visible("#home"):
            self.page.click("header button")
        self.page.click(f"#home [data-to={screen}]")

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def unfold(self, summary):
        self.page.locator("summary:visible", has_text=summary).click()

    def outcome(self, activity="check"):
        """Waits for the job's card."""
        card = self.page.locator(card_of(activity))
        card.wait_for()
        return card

    def code(self, activity="check"):
        return self.outcome(activity).get_attribute("data-code")

    def sees(self, activity):
        """The code of an outcome that is on the screen, has the focus, and is read out."""
        state = self.outcome(activity).evaluate(SIGHT)
        assert state == [True, True, "status"]
        return self.code(activity)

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
        self.go_to("check")
        self.choose("check-files", *files)
        return self.code()

    def count(self, *files):
        self.go_to("count")
        self.choose("count-files", *files)
        return self.code("count")

    def counts(self):
        return [int(cell) for cell in self.outcome("count").locator("td").all_inner_texts()]

    def drop(self, tab, *paths):
        self.page.locator(f"#{tab}-zone").scroll_into_view_if_needed()
        box = self.page.locator(f"#{tab}-zone").bounding_box()
        files = [str(Path(path).resolve()) for path in paths]
        event = {"x": box["x"] + 20, "y": box["y"] + 20}
        event["data"] = {"items": [], "files": files, "dragOperationsMask": 1}
        devtools = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", event | {"type": step})

    def paste(self, text, tab="check"):
        if not self.page.is_visible(f"#{tab}-text"):
            self.page.click(f"#{tab}-zone summary")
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

    def copy(self, label):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.click(label)
        copied = self.page.wait_for_function("() => navigator.clipboard.readText()")
        return copied.json_value()

    def answer(self, label, text):
        """What a field that answers as one types says to this text."""
        field = self.page.locator("section:visible label", has_text=label)
        field.locator("input").fill(text)
        return field.locator("xpath=following-sibling::p[normalize-space()]").inner_text()

    def mark(self, label):
        self.page.locator("section:visible").get_by_label(label).check()

    def ask_for_key(self, name, passphrase, repeated=None):
        self.go_to("new-key")
        self.page.fill("#key-name", name)
        self.page.fill("#new-passphrase", passphrase)
        self.page.fill("#repeated-passphrase", repeated or passphrase)
        self.click("Make the key file")
        return self.code("new-key")

    def use_key(self, form, file, passphrase=""):
        self.choose(f"{form}-key-file", file)
        self.page.fill(f"#{form}-passphrase", passphrase)

    def open_paper(self, poll, key, passphrase=""):
        self.go_to("vote")
        self.choose("vote-files", poll)
        self.mark("No, not from any device")
        self.use_key("vote", key, passphrase)

    def vote(self, *marks):
        for label in marks:
            self.mark(label)
        self.click("Make my ballot")
        return self.code("vote")

    def prepare_to_sign(self, ring, key):
        self.go_to("sign")
        self.choose("sign-files", ring)
        self.page.wait_for_selector("#sign-view .fact")
        self.use_key("sign", key)

    def forbid_blobs_to_workers(self):
        """As WebKit does for a page from a disk. test_other_browsers.py tries the real one."""
        self.page.evaluate("""() => {
          const Real = Worker;
          const source = "FileReaderSync = FileReader = Blob.prototype.arrayBuffer = undefined;";
          const script = URL.createObjectURL(new Blob([source, WORKER_SOURCE]));
          window.Worker = function () { return new Real(script) };
        }""")

    def set_clock(self, time):
        self.page.evaluate("(time) => { Date.now = () => Date.parse(time) }", time)
