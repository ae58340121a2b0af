"""The app in Chromium or in WebKit, through WebDriver, and a plain host of its files.

For the tests and the benchmark. Points on the board are in mm.
"""

import contextlib
import functools
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self, TypeVar

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.select import Select

from crokistats.game.primitives import Point
from tests import browser

T = TypeVar("T")

BROWSERS = ("chromium", "webkit")
PATIENCE = 240  # seconds
LARGE = 10**6  # bytes
QUOTA = 30 * 10**6  # bytes
WIDTH = 390
HEIGHT = 664
_TOOL_BAR = 38  # pixels
_POLL_INTERVAL = 0.1  # seconds
_PROGRAMS = {"chromium": ["chromedriver"], "webkit": ["Xvfb", "WebKitWebDriver"]}
_LONGER_THAN_A_DOUBLE_TAP = 650  # ms

_FIND = """
const [selector, label] = arguments;
const root = document.querySelector("dialog[open]") ?? document;
return [...root.querySelectorAll(selector)].find(
    (each) =>
        each.getClientRects().length &&
        each.ariaDisabled !== "true" &&
        (label === null || [each.ariaLabel, each.textContent].includes(label)),
);
"""
_MIDDLE = """
const [element] = arguments;
element.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = element.getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""
_TO_PIXEL = """
const [x, y] = arguments;
const at = new DOMPoint(x, -y).matrixTransform(document.querySelector(".ck-board").getScreenCTM());
return [at.x, at.y];
"""
# Chromium looks at its quota again only when a write is larger than the room that it last saw.
_OVERFILL = """
return new Promise((resolve) => {
    const request = indexedDB.open("filler");
    request.onupgradeneeded = () =>
        request.result.createObjectStore("filler").put(new Blob([new Uint8Array(arguments[0])]), 1);
    request.onerror = request.onsuccess = () => resolve();
});
"""
_REFUSE_TO_PUT = """
window.realPut = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
};
"""
# A driver may answer for a touch before the page has seen it.
_WATCH_FOR_THE_LIFT = """
window.liftedAt = null;
const note = () => setTimeout(() => (window.liftedAt = performance.now()));
addEventListener("pointerup", note, { once: true, capture: true });
"""


def what_is_missing(name: str) -> str:
    """Return why a browser cannot be driven, with the remedy, or "" if it can."""
    if all(map(shutil.which, _PROGRAMS[name])):
        return ""
    return f"{name} cannot be driven: on Debian, apt install chromium-driver webkit2gtk-driver xvfb"


def wait_for(look: Callable[[], T], describe: Callable[[], object] = str) -> T:
    """Return what `look` gives once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, describe()
        time.sleep(_POLL_INTERVAL)
    return found


class Host:
    """Python's own static server for a folder, on the loopback address.

    Attributes:
        requests: The path of each request so far.
        may_finish: While this is not set, only the first half of each large file is sent.
        cut_short: Only the first half of a file whose path has this in it is sent.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.requests = list[str]()
        self.cut_short: str | None = None
        self.may_finish = threading.Event()
        self.may_finish.set()
        handler = functools.partial(_Handler, self, directory=str(folder))
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[_POLL_INTERVAL]).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.may_finish.set()
        self._server.shutdown()
        self._server.server_close()

    def publish(self, app: Path, subfolder: str) -> str:
        """Put an app in the place of whatever a subfolder holds, and return its address."""
        target = self.folder / subfolder
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(app, target)
        return f"{self.address}/{subfolder}/"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: Host, *arguments: Any, **options: Any) -> None:
        self.host = host
        super().__init__(*arguments, **options)

    def copyfile(self, source: Any, outputfile: Any) -> None:
        content = source.read()
        half = len(content) // 2
        with contextlib.suppress(ConnectionError):
            outputfile.write(content[:half])
            if len(content) > LARGE:
                self.host.may_finish.wait()
            if not (self.host.cut_short and self.host.cut_short in self.path):
                outputfile.write(content[half:])

    def send_head(self) -> Any:
        # Files that are published within a second of each other would seem to be unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_request(self, *_: object) -> None:
        self.host.requests.append(self.path)

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def launched(name: str, folder: Path, *, is_dark: bool = False) -> Iterator["Phone"]:
    """Yield a browser whose profile and downloads are in a folder."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [_PROGRAMS[name][-1], f"--port={port}"]
    with _running(name, command, folder, is_dark) as process:
        wait_for(lambda: _is_listening(port) or process.poll() is not None)
        options = _chromium(folder, is_dark) if name == "chromium" else webdriver.WebKitGTKOptions()
        driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=options)
        driver.set_script_timeout(PATIENCE)
        phone = Phone(name, driver, process.pid, folder / "downloads")
        phone.fit_window()
        yield phone


def until_killed(
    name: str, folder: Path, address: str
) -> contextlib.AbstractContextManager[object]:
    """Show a page in a browser with no driver, and kill all of that browser at the end.

    Under its driver, WebKit keeps nothing on the disk.
    """
    if name == "chromium":
        options = _chromium(folder, is_dark=False)
        command = [options.binary_location, *options.arguments, "--remote-debugging-port=0"]
    else:
        command = [str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))]
    return _running(name, [*command, address], folder, is_dark=False)


@contextlib.contextmanager
def _running(
    name: str, command: list[str], folder: Path, is_dark: bool
) -> Iterator[subprocess.Popen[bytes]]:
    """Yield a program that is at home in a folder. It is killed with all that it has started."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    environment["HOME"] = str(folder)
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((folder / "browser.log").open("ab"))
        if name == "webkit":
            environment["DISPLAY"] = stack.enter_context(_display())
            environment["GTK_THEME"] = "Adwaita:dark" if is_dark else "Adwaita"
            environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        process = subprocess.Popen(
            command, stdout=log, stderr=log, env=environment, start_new_session=True
        )
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextlib.contextmanager
def _display() -> Iterator[str]:
    """Yield the name of a screen that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _chromium(folder: Path, is_dark: bool) -> webdriver.ChromeOptions:
    options = webdriver.ChromeOptions()
    options.binary_location = browser.find_chromium() or ""
    flags = ["--headless", "--no-sandbox", "--disable-dev-shm-usage", *browser.OFFLINE]
    flags.append(f"--user-data-dir={folder / 'profile'}")
    flags.append(f"--blink-settings=preferredColorScheme={0 if is_dark else 1}")
    for flag in flags:
        options.add_argument(flag)
    metrics = {"width": WIDTH, "height": HEIGHT, "pixelRatio": 1, "touch": True}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    downloads = {
        "download.default_directory": str(folder / "downloads"),
        "profile.default_content_setting_values.automatic_downloads": 1,
    }
    options.add_experimental_option("prefs", downloads)
    return options


class Phone:
    """A browser, used as a player would. WebKit's driver has no touch, so there it is a mouse.

    Attributes:
        group: The id of the process group that the browser is in.
    """

    def __init__(self, name: str, driver: WebDriver, group: int, downloads: Path) -> None:
        self.name = name
        self.driver = driver
        self.group = group
        self.downloads = downloads

    def run(self, script: str, *arguments: object) -> Any:
        """Return what a function's body returns. A promise is waited for."""
        return self.driver.execute_script(script, *arguments)

    def until(self, script: str, *arguments: object) -> Any:
        return wait_for(lambda: self.run(script, *arguments), lambda: (arguments, self.text))

    @property
    def text(self) -> str:
        """The words that are shown, with a line for each paragraph or control."""
        return re.sub(r"\s+ ", " ", self.run("return document.body?.innerText ?? ''"))

    def fit_window(self) -> None:
        """Make WebKit's window as like a phone's as its tool bar allows."""
        if self.name == "webkit":
            self.driver.set_window_size(WIDTH, HEIGHT + _TOOL_BAR)

    def open(self, address: str) -> None:
        self.driver.get(address)
        self.find("nav")

    def reload(self) -> None:
        self.driver.refresh()
        self.find("nav")

    def new_tab(self, address: str) -> str:
        """Open a tab, turn to it, and return its handle."""
        # WebKit's driver cannot point at a tab that is behind another.
        self.driver.switch_to.new_window("window")
        self.fit_window()
        self.open(address)
        return self.driver.current_window_handle

    def turn_to(self, tab: str) -> None:
        self.driver.switch_to.window(tab)

    def find(self, selector: str, label: str | None = None) -> Any:
        """Wait for an element that is shown and can be used."""
        return self.until(_FIND, selector, label)

    def see(self, pattern: str) -> re.Match[str]:
        """Wait for words to be shown."""
        found = wait_for(lambda: re.search(pattern, self.text), lambda: (pattern, self.text))
        assert found
        return found

    def wait_for_stage(self, stage: str) -> None:
        self.find(f"main[data-stage={stage}]")

    def tap(self, *labels: str) -> None:
        for label in labels:
            self.touch(self.run(_MIDDLE, self.find("button", label)))

    def tap_slowly(self, *labels: str) -> None:
        """Tap each button late enough that no tap is the second half of a double tap."""
        for label in labels:
            script = "return performance.now() > (window.liftedAt ?? -Infinity) + arguments[0]"
            self.until(script, _LONGER_THAN_A_DOUBLE_TAP)
            self.tap(label)

    def tap_board(self, point: Point) -> None:
        self.touch(self.run(_TO_PIXEL, *point))

    def drag(self, start: Point, end: Point) -> None:
        self.touch(self.run(_TO_PIXEL, *start), self.run(_TO_PIXEL, *end))

    def touch(self, first: Point, *others: Point) -> None:
        """Put a finger down at one pixel, move it through any others, and lift it."""
        kind = "touch" if self.name == "chromium" else "mouse"
        actions = ActionBuilder(self.driver, PointerInput(kind, kind), duration=0)
        finger = actions.pointer_action
        finger.move_to_location(*first).pointer_down()
        for pixel in others:
            finger.move_to_location(*pixel)
        finger.pointer_up()
        self.run(_WATCH_FOR_THE_LIFT)
        actions.perform()
        self.until("return window.liftedAt !== null")

    def set_quota(self, origin: str, size: int) -> None:
        """Limit the bytes that a host's pages may store. WebKit's driver cannot."""
        if self.name == "chromium":
            limit = {"origin": origin, "quotaSize": size}
            self.driver.execute_cdp_cmd("Storage.overrideQuotaForOrigin", limit)

    @contextlib.contextmanager
    def storage_full(self) -> Iterator[None]:
        """Take all the room from a page that had a `QUOTA`. In WebKit, its error is only thrown."""
        if self.name == "chromium":
            origin = self.run("return location.origin")
            self.set_quota(origin, 1)
            self.run(_OVERFILL, QUOTA)
            yield
            self.set_quota(origin, QUOTA)
        else:
            self.run(_REFUSE_TO_PUT)
            yield
            self.run("IDBObjectStore.prototype.put = window.realPut")

    def choose(self, label: str, value: str) -> None:
        Select(self.find("select", label)).select_by_value(value)

    def join(self, name: str) -> None:
        self.touch(self.run(_MIDDLE, self.find(".who")))
        self.find("input", "Your name").send_keys(name)
        self.tap("Add me")
        self.find(".who", name)
