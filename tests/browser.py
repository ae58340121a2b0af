"""The system's Chromium, for the tests and benchmarks that need a real browser."""

import contextlib
import importlib.util
import os
import shutil
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Playwright itself turns off updates, sync and background requests. With these, no outside name is
# even looked up.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium() -> str | None:
    chosen = os.environ.get("CROKISTATS_CHROMIUM")
    for name in [chosen] if chosen else _NAMES:
        if path := shutil.which(name):
            return path
    return None


def what_is_missing() -> str:
    """Return why no browser can be launched, with the remedy, or "" if one can."""
    if not importlib.util.find_spec("playwright"):
        return 'Playwright is not installed: run pip install ".[dev]"'
    if not find_chromium():
        return (
            "no Chromium was found: install one (on Debian, apt install chromium), "
            "or set CROKISTATS_CHROMIUM to the path of a Chromium or Chrome"
        )
    return ""


def is_required() -> bool:
    return os.environ.get("CROKISTATS_NEED_BROWSER") == "1"


@contextlib.contextmanager
def launched_chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        with contextlib.closing(browser):
            yield browser
