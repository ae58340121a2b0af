"""The app's size, waits and memory, in Chromium and WebKit. Exits 1 on a miss.

python -m benchmarks.app                   # about three minutes
python -m benchmarks.app --minutes 60      # an hour's play for the memory, in about ten

Memory is the most that the tab's process has to itself, which is what a phone counts. It is read
from /proc, so this needs Linux.
"""

import argparse
import contextlib
import json
import os
import re
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.manual import publish, table
from benchmarks.waits import POSITION, SIX_DISCS
from benchmarks.widget import SPOTS, STOPWATCH
from crokistats.engine.threads import keep_to_this_thread
from crokistats.web import device
from scripts.app.build import build
from scripts.self_play_fields import random_position
from tests.app import driving
from tests.app import test_at_the_board as evening
from tests.app.driving import Phone

VISITS = 5
DROPS = 5
LEVEL = "55%"
_SAMPLING_INTERVAL = 0.2  # seconds
# The seconds before a return visit. WebKit takes some to end the last visit's engine.
_ABSENCE = 5

# On the page's own clock, which starts as it is opened.
_WHEN_SHOWN = """
return new Promise((resolve) => {
    const look = () => {
        if (!document.querySelector(arguments[0])) return;
        watcher.disconnect();
        resolve(performance.now());
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
    look();
});
"""
_WATCH_FOR_FREEZES = """
window.longestGap = 0;
let last = performance.now();
setInterval(() => {
    window.longestGap = Math.max(window.longestGap, performance.now() - last);
    last = performance.now();
}, 20);
"""
# Polling would take processor time from the engine.
_LAP = """
return new Promise((resolve) => {
    const look = () => (window.laps?.[arguments[0]] ? resolve(window.laps) : setTimeout(look, 50));
    look();
});
"""
_ANSWERED = "main[data-stage=rough], main[data-stage=fine]"


class Figure(NamedTuple):
    what: str
    value: float
    limit: float


def link(address: str, position: object) -> str:
    return f"{address}#position={position}&player={LEVEL.replace('%', '%25')}"


def follow(phone: Phone, address: str) -> None:
    """Follow a link within the page, and wait for its first colours."""
    phone.run(f"location.href = arguments[1]; {_WHEN_SHOWN}", "main[data-stage=waiting]", address)
    phone.run(_WHEN_SHOWN, _ANSWERED)


def first_visit(phone: Phone, host: driving.Host, address: str) -> Iterator[Figure]:
    phone.open(link(address, POSITION))
    phone.wait_for_stage("fine")
    fetched = [host.folder / re.sub("/$", "/index.html", path[1:]) for path in host.requests]
    size = sum(path.stat().st_size for path in fetched if path.exists())
    yield Figure("First visit, from a host that compresses nothing (MB)", size / 1e6, 12)


def return_visits(phone: Phone, address: str) -> Iterator[Figure]:
    boards = []
    colours = []
    for _ in range(VISITS):
        phone.driver.get("about:blank")
        time.sleep(_ABSENCE)
        phone.driver.get(link(address, POSITION))
        boards.append(phone.run(_WHEN_SHOWN, ".ck-board") / 1000)
        colours.append(phone.run(_WHEN_SHOWN, _ANSWERED) / 1000)
    yield Figure("Return visit: the board can be touched (s)", statistics.median(boards), 1)
    yield Figure("Return visit: first recolouring (s)", statistics.median(colours), 4)


def native_advice(position: str) -> float:
    """Return the seconds of the app's own request for advice, natively on one thread."""
    body = {"position": position, "twenties": [0, 0], "rules": "tournament"}
    players = {"player": LEVEL, "opponent": LEVEL}
    request = json.dumps({"path": "advice", "body": body | players})
    with tempfile.TemporaryDirectory() as folder:
        device.answer(request, Path(folder))
        start = time.process_time()
        device.answer(request, Path(folder))
        return time.process_time() - start


def moves(phone: Phone, address: str) -> Iterator[Figure]:
    """Time drops of a disc, each of which cancels the advice on the one before, and then advice.

    Each figure is the worse of those with one disc and with six.
    """
    phone.run(f"({STOPWATCH})(document.querySelector('main'))")
    phone.run(_WATCH_FOR_FREEZES)
    recolourings = []
    waits = []
    ratios = []
    for position in (POSITION, SIX_DISCS):
        follow(phone, link(address, position))
        colours = []
        for number in range(DROPS):
            phone.drag(SPOTS[number % 2], SPOTS[1 - number % 2])
            colours.append(phone.run(_LAP, "rough")["rough"] / 1000)
        recolourings.append(statistics.median(colours))
        laps = phone.run(_LAP, "fine")
        waits.append((laps["fine"] - laps["rough"]) / 1000)
        asked = phone.run("return new URLSearchParams(location.hash.slice(1)).get('position')")
        ratios.append(waits[-1] / native_advice(asked))
    yield Figure("A move recolours (s)", max(recolourings), 0.4)
    yield Figure("Full advice (s)", max(waits), float("inf"))
    yield Figure("The same, over native on one thread", max(ratios), 3)
    yield Figure("The page's longest pause (s)", phone.run("return longestGap") / 1000, 0.25)


def ask_for_a_minute(phone: Phone, address: str, random: np.random.Generator) -> None:
    """Ask as much as in a minute of play: four positions, with full advice on the last."""
    for _ in range(4):
        position = random_position(random, *random.integers(1, 4, 2).tolist())
        follow(phone, link(address, position))
    phone.run(_WHEN_SHOWN, "main[data-stage=fine]")


def record(phone: Phone) -> None:
    """Record and review a round, and tally a drill, which fits the player."""
    phone.join(evening.NAME)
    evening.play_a_round(phone)  # type: ignore[no-untyped-call]
    evening.read_the_review(phone)  # type: ignore[no-untyped-call]
    evening.tally_a_drill(phone)  # type: ignore[no-untyped-call]


def own_memory(group: int) -> Iterator[float]:
    """Yield the MB that each process of a group holds, apart from the files that it maps."""
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # It has ended.
            if os.getpgid(int(folder.name)) == group:
                status = (folder / "status").read_text()
                sizes = re.findall(r"(?:RssAnon|RssShmem|VmSwap):\s+(\d+) kB", status)
                yield sum(map(int, sizes)) * 1024 / 1e6


@contextlib.contextmanager
def memory_sampled(group: int) -> Iterator[list[float]]:
    """Yield a list that gains the memory of a browser's largest process, which is the tab's."""
    samples = list[float]()
    done = threading.Event()

    def sample() -> None:
        while not done.wait(_SAMPLING_INTERVAL):
            samples.append(max(own_memory(group)))

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        done.set()


def figures_of(browser: str, app: Path, folder: Path, minutes: int) -> Iterator[Figure]:
    with driving.Host(folder / "host") as host, driving.launched(browser, folder) as phone:
        address = host.publish(app, "club")
        with memory_sampled(phone.group) as samples:
            yield from first_visit(phone, host, address)
            host.stop()
            yield from moves(phone, address)
            random = np.random.default_rng(0)
            for minute in range(1, minutes + 1):
                ask_for_a_minute(phone, address, random)
                print(f"{browser}, minute {minute}: {samples[-1]:.0f} MB")
            record(phone)
        yield Figure(f"Most memory in {minutes} minutes of play (MB)", max(samples), 400)
        phone.tap("Ask")
        yield from return_visits(phone, address)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=3)
    parser.add_argument("--browsers", nargs="+", default=driving.BROWSERS)
    options = parser.parse_args()
    if missing := next(filter(None, map(driving.what_is_missing, options.browsers)), None):
        raise SystemExit(missing)
    keep_to_this_thread()
    with tempfile.TemporaryDirectory() as name:
        app = Path(name, "app")
        build(app)
        columns = [
            list(figures_of(browser, app, Path(name, browser), options.minutes))
            for browser in options.browsers
        ]
    rows = [
        [figures[0].what, *(f"{figure.value:.3g}" for figure in figures)]
        for figures in zip(*columns, strict=True)
    ]
    publish("app", table(["", *options.browsers], rows))
    return all(figure.value <= figure.limit for column in columns for figure in column)


if __name__ == "__main__":
    sys.exit(not main())
