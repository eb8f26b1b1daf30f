"""Drives the page in Firefox and WebKit. Playwright needs its own builds of them, so this uses
WebDriver."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

from browsing import PATIENCE_MS, SIGHT, card_of
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.support.wait import WebDriverWait

# Notes the page's errors, and each file that it offers. `isKept` stops the download itself.
WATCH = """
  const [isKept] = arguments;
  Object.assign(window, { faults: [], offered: undefined });
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => faults.push(blockedURI));
  const [address, click] = [URL.createObjectURL, HTMLElement.prototype.click];
  let last;
  URL.createObjectURL = (blob) => address((last = blob));
  HTMLAnchorElement.prototype.click = function () {
    const name = this.download;
    last.arrayBuffer().then((bytes) => (window.offered = [name, [...new Uint8Array(bytes)]]));
    if (!isKept) click.call(this);
  };
"""


def wait_for(find):
    return WebDriverWait(None, PATIENCE_MS / 1000, poll_frequency=0.1).until(lambda _: find())


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def session(command, options, environment):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    words = ("--host=127.0.0.1", f"--port={port}")
    with running(*command, *words, env=os.environ | environment):
        wait_for(lambda: is_connectable(port, "127.0.0.1"))
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            # The browser is on this machine, so files need not be uploaded to it.
            driver.file_detector = webdriver.remote.file_detector.UselessFileDetector()
            driver.set_window_size(500, 800)
            yield driver


@contextlib.contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home / "downloads"))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    # Two at once would both take the default port.
    command = ["geckodriver", "--websocket-port=0"]
    with session(command, options, {"HOME": str(home)}) as driver:
        yield Visitor(driver, home / "downloads")


@contextlib.contextmanager
def webkit(home):
    """It needs a display. It asks where to save a file, in a dialog that no driver can answer."""
    with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE) as screen:
        environment = {"HOME": str(home), "DISPLAY": f":{int(screen.stdout.readline())}"}
        options = ArgOptions()
        options.set_capability("browserName", "MiniBrowser")
        with session(["WebKitWebDriver"], options, environment) as driver:
            yield Visitor(driver, downloads=None)


class Visitor:
    """As browsing.Reader, with the steps that the main jobs need."""

    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads

    def open(self, address):
        self.driver.get(address)
        self.driver.execute_script(WATCH, self.downloads is None)

    def faults(self):
        return self.driver.execute_script("return window.faults")

    def shown(self, selector, by=By.CSS_SELECTOR):
        def first():
            found = self.driver.find_elements(by, selector)
            return next((one for one in found if one.is_displayed()), None)

        element = wait_for(first)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def named(self, tag, words):
        return self.shown(f'//section[not(@hidden)]//{tag}[contains(., "{words}")]', By.XPATH)

    def go_to(self, screen):
        if not self.driver.find_element(By.ID, "home").is_displayed():
            self.shown("header button").click()
        self.shown(f"#home [data-to={screen}]").click()

    def click(self, label):
        self.named("button", label).click()

    def mark(self, label):
        self.named("label", label).find_element(By.TAG_NAME, "input").click()

    def fill(self, label, text):
        field = self.named("label", label).find_element(By.CSS_SELECTOR, "input, textarea")
        field.send_keys(text.replace("\n", webdriver.Keys.ENTER))

    def set_value(self, field, value):
        """For a field whose keys differ from browser to browser."""
        self.driver.execute_script(
            "arguments[0].value = arguments[1]", self.shown(f"#{field}"), value
        )

    def choose(self, field, *files):
        paths = "\n".join(str(Path(file).resolve()) for file in files)
        self.driver.find_element(By.ID, field).send_keys(paths)

    def paste(self, text, tab):
        self.shown(f"#{tab}-zone summary").click()
        self.set_value(f"{tab}-text", text)
        self.shown(f"#{tab}-add").click()

    def use_key(self, form, file, passphrase):
        self.fill("Its passphrase", passphrase)
        self.choose(f"{form}-key-file", file)

    def outcome(self, activity):
        return wait_for(lambda: self.driver.find_element(By.CSS_SELECTOR, card_of(activity)))

    def sees(self, activity):
        """The code of an outcome that is on the screen, has the focus, and is read out."""
        card = self.outcome(activity)
        state = self.driver.execute_script(f"return ({SIGHT})(arguments[0])", card)
        assert state == [True, True, "status"], card.text
        return card.get_attribute("data-code")

    def says(self, activity):
        return " ".join(self.outcome(activity).get_property("innerText").split())

    def fact(self, name):
        return self.named("p[@class='fact']", name).find_element(By.TAG_NAME, "code").text

    def save(self, label):
        self.driver.execute_script("window.offered = undefined")
        self.click(label)
        name, contents = wait_for(lambda: self.driver.execute_script("return window.offered"))
        if self.downloads:
            saved = self.downloads / name
            wait_for(lambda: saved.exists() and saved.read_bytes() == bytes(contents))
            saved.unlink()
        Path(name).write_bytes(bytes(contents))
        return Path(name)

    def set_clock(self, time):
        self.driver.execute_script(
            "const [time] = arguments; window.Date.now = () => Date.parse(time)", time
        )
