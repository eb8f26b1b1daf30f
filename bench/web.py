"""The web page in headless Chromium against the native library, for a ring of 1,024.

Usage: build-web/python/bin/python bench/web.py build/liboneof.so [ROUNDS]

"Step" is the time for which the page shows that it is signing or verifying, in a new worker each
time. "Whole" is from the click to the outcome. Both sides use one thread for these. A count is
timed from the choice of its files to the result, with one worker and with two.
"""

import ctypes
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from c_library import call, library, make, sized
from playwright.sync_api import Browser, Page, sync_playwright

PAGE = Path(sys.argv[1]).resolve().with_name("oneof.html")
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 9
FORMS = {"vole": (2, False), "compact": (1, True), "standard": (1, False)}
ARMOR = 1
BALLOTS = 200

# Starts a job by an event, and notes when its last step began and when its outcome came.
TIMED = """([activity, selector, event]) => new Promise((resolve) => {
  const host = document.getElementById(activity + "-activity");
  const start = performance.now();
  let step = start;
  new MutationObserver(() => (step = performance.now()))
    .observe(host.querySelector(".working span"), { childList: true });
  new MutationObserver(() => {
    const [card, end] = [host.querySelector(".card"), performance.now()];
    if (card) resolve([card.dataset.code, end - step, end - start]);
  }).observe(host.querySelector(".outcome"), { childList: true });
  const started = new Event(event, { bubbles: true, cancelable: true });
  document.querySelector(selector).dispatchEvent(started);
})"""

# Sets `countMs` once the files that are chosen next have been counted.
WATCH_COUNT = """() => {
  let start;
  addEventListener("change", () => (start = performance.now()), { capture: true });
  const outcome = document.querySelector("#count-view .outcome");
  new MutationObserver(() => {
    if (outcome.querySelector("[data-code=counted]")) window.countMs ??= performance.now() - start;
  }).observe(outcome, { childList: true });
}"""

Handle = ctypes.c_void_p
Times = dict[tuple[str, str], list[tuple[float, float, float]]]


def save(name: str, handle: Handle) -> None:
    library.oneof_bytes_data.restype = ctypes.c_char_p
    Path(name).write_bytes(library.oneof_bytes_data(handle))


def native_ms(name: str, *arguments: object) -> float:
    call(name, *arguments)
    start = time.perf_counter()
    call(name, *arguments)
    return 1000 * (time.perf_counter() - start)


def page_ms(page: Page, expected: str, *job: str) -> tuple[float, float]:
    outcome, step, whole = page.evaluate(TIMED, job)
    if outcome != expected:
        sys.exit(f"the page says {outcome}")
    return step, whole


def list_of(handles: list[Handle]) -> Handle:
    listed = make("list_new")
    for handle in handles:
        call("list_add", listed, handle)
    return listed


def go_to(page: Page, screen: str) -> None:
    page.dispatch_event(f"[data-to={screen}]", "click")


def measure(page: Page, keys: list[Handle], ring: Handle) -> Times:
    message = make("message_new", *sized(b"memo"))
    Path("memo").write_bytes(b"memo")
    save("ring", make("encode", ring, ARMOR))
    save("key", make("secret_key_encode", keys[0], *sized(b"me"), *sized(b"horse")))

    verifying = make("options_new")
    call("options_set_threads", verifying, 1)
    times: Times = defaultdict(list)
    for form, (suite, compact) in FORMS.items():
        options, signature = make("options_new"), ctypes.c_void_p()
        call("options_set_threads", options, 1)
        call("options_set_suite", options, suite)
        call("options_set_compact", options, compact)
        signing = keys[0], ring, message, options, ctypes.byref(signature)
        call("sign_for_ring", *signing)
        save("signature", make("encode", signature, ARMOR))
        page.goto(PAGE.as_uri())
        go_to(page, "check")
        page.set_input_files("#check-files", ["memo", "signature", "ring"])
        page.wait_for_selector("[data-code=valid]")
        go_to(page, "sign")
        page.set_input_files("#sign-files", "ring")
        page.wait_for_selector("#sign-view .fact")
        page.set_input_files("#sign-key-file", "key")
        page.set_input_files("#message-file", "memo")
        for _ in range(ROUNDS):
            # This also clears the last signature, which would otherwise only be shown again.
            page.select_option("#form", form)
            page.fill("#sign-passphrase", "horse")
            native = native_ms("sign_for_ring", *signing)
            times[form, "sign"].append(
                (native, *page_ms(page, "signed", "sign", "#sign-form", "submit"))
            )
            native = native_ms("verify", signature, ring, message, verifying)
            times[form, "verify"].append(
                (native, *page_ms(page, "valid", "check", "#scope", "input"))
            )
    return times


def cast_ballots(keys: list[Handle], ring: Handle) -> list[str]:
    """Gives the files of a poll and of its ballots."""
    choices = list_of([make("bytes_new", *sized(choice)) for choice in (b"yes", b"no")])
    poll = make("poll_create", ring, *sized(b"Go?"), choices, None)
    save("poll", make("encode", poll, ARMOR))
    for i, key in enumerate(keys):
        save(f"{i}.ballot", make("encode", make("vote", key, poll, *sized(b"yes"), None), ARMOR))
    return ["poll", *(f"{i}.ballot" for i in range(len(keys)))]


def count_ms(browser: Browser, files: list[str], cores: int) -> float:
    with browser.new_page() as page:
        page.add_init_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})"
        )
        page.goto(PAGE.as_uri())
        go_to(page, "count")
        page.evaluate(WATCH_COUNT)
        page.set_input_files("#count-files", files)
        done = page.wait_for_function("() => window.countMs", polling=500, timeout=300_000)
        if f"Counted {BALLOTS} of" not in page.inner_text("#count-view h3"):
            sys.exit("the page did not count every ballot")
        return float(done.json_value())


def seconds_to_read_a_gigabyte(page: Page) -> float:
    with open("large", "wb") as large:
        large.truncate(10**9)
    page.goto(PAGE.as_uri())
    go_to(page, "check")
    start = time.perf_counter()
    page.set_input_files("#check-files", "large")
    page.wait_for_selector("[data-code=missing]")
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.chdir(folder)
        keys = [make("secret_key_generate") for _ in range(1024)]
        public_keys = list_of([make("secret_key_get_public_key", key) for key in keys])
        ring = make("ring_new", public_keys, None)
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page()
        page.set_default_timeout(300_000)
        print(f"Chromium {browser.version}; the page has {PAGE.stat().st_size:,} bytes")
        print(f"{'':16}{'native ms':>10}{'step ms':>10}{'ratio':>10}{'whole ms':>10}")
        for (form, job), rounds in measure(page, keys, ring).items():
            native, step, whole = map(statistics.median, zip(*rounds, strict=True))
            print(f"{form:9}{job:7}{native:10.1f}{step:10.1f}{step / native:10.1f}{whole:10.1f}")
        files = cast_ballots(keys[:BALLOTS], ring)
        counts = [
            [count_ms(browser, files, cores) for cores in (1, 2)] for _ in range(min(ROUNDS, 3))
        ]
        one, two = map(statistics.median, zip(*counts, strict=True))
        print(f"A count of {BALLOTS} ballots: {one:.0f} ms on one core, {two:.0f} ms on two")
        print(f"Two cores are {one / two:.2f} times as fast")
        print(f"A message of 1 GB: {seconds_to_read_a_gigabyte(page):.1f} s")


if __name__ == "__main__":
    main()
