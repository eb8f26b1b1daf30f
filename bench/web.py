"""The web page in headless Chromium against the native library, for a ring of 1,024 on one thread.

Usage: build-web/python/bin/python bench/web.py build/liboneof.so [ROUNDS]

"Step" is the time for which the page shows that it is signing or verifying, in a new worker each
time. "Whole" is from the click to the outcome, with the reading of the ring.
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
from playwright.sync_api import Page, sync_playwright

PAGE = Path(sys.argv[1]).resolve().with_name("oneof.html")
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 9
FORMS = {"vole": (2, False), "compact": (1, True), "standard": (1, False)}
ARMOR = 1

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
  document.querySelector(selector).dispatchEvent(new Event(event, { cancelable: true }));
})"""

Times = dict[tuple[str, str], list[tuple[float, float, float]]]


def save(name: str, handle: ctypes.c_void_p) -> None:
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


def measure(page: Page) -> Times:
    keys = [make("secret_key_generate") for _ in range(1024)]
    listed = make("list_new")
    for key in keys:
        call("list_add", listed, make("secret_key_get_public_key", key))
    ring, message = make("ring_new", listed, None), make("message_new", *sized(b"memo"))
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
        page.set_input_files("#check-files", ["memo", "signature", "ring"])
        page.wait_for_selector("[data-code=valid]")
        for field, file in (("key", "key"), ("ring", "ring"), ("message", "memo")):
            page.set_input_files(f"#{field}-file", file)
        page.select_option("#form", form, force=True)
        for _ in range(ROUNDS):
            page.evaluate("document.getElementById('passphrase').value = 'horse'")
            native = native_ms("sign_for_ring", *signing)
            times[form, "sign"].append(
                (native, *page_ms(page, "signed", "sign", "#sign", "submit"))
            )
            native = native_ms("verify", signature, ring, message, verifying)
            times[form, "verify"].append(
                (native, *page_ms(page, "valid", "check", "#scope", "input"))
            )
    return times


def seconds_to_read_a_gigabyte(page: Page) -> float:
    with open("large", "wb") as large:
        large.truncate(10**9)
    page.goto(PAGE.as_uri())
    start = time.perf_counter()
    page.set_input_files("#check-files", "large")
    page.wait_for_selector("[data-code=missing]")
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.chdir(folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.set_default_timeout(300_000)
        print(f"Chromium {browser.version}; the page has {PAGE.stat().st_size:,} bytes")
        print(f"{'':16}{'native ms':>10}{'step ms':>10}{'ratio':>10}{'whole ms':>10}")
        for (form, job), rounds in measure(page).items():
            native, step, whole = map(statistics.median, zip(*rounds, strict=True))
            print(f"{form:9}{job:7}{native:10.1f}{step:10.1f}{step / native:10.1f}{whole:10.1f}")
        print(f"A message of 1 GB: {seconds_to_read_a_gigabyte(page):.1f} s")


if __name__ == "__main__":
    main()
