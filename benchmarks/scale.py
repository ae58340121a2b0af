"""Threads, memory, growth, Ctrl-C and a read-only install.

Writes into docs/speed.md, and exits 1 on a miss.
"""

import functools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

import crokistats as cs
from benchmarks.manual import publish, table
from benchmarks.speed import PLAYER, WORKLOADS
from benchmarks.waits import POSITION

ROOT = Path(__file__).parents[1]
_TALLY = """
import resource, crokistats as cs
cs.tally("opp 20,-60", cs.Shot(0, 4, 1.5), cs.Player(1.1, 0.08), 10**8)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
_LONG_COMMANDS = (
    ["match", "--games", "100000"],
    ["map", "--goal", "takeout", "--spacing", "8"],
    ["map", "--hides", "--doubles", "--spacing", "8"],
    ["report", "--full", "--player", str(ROOT / "data" / "season.csv")],
    ["study", str(ROOT / "studies" / "every-point.toml"), "--out", "study"],
)


class Figure(NamedTuple):
    what: str
    found: str
    target: str
    met: bool


def ratio(slow: Callable[[], object], fast: Callable[[], object], turns: int = 5) -> float:
    """Return the ratio of two best times, over several turns that are taken alternately."""
    times = [[timeit.timeit(work, number=1) for work in (slow, fast)] for _ in range(turns)]
    best_slow, best_fast = np.min(times, axis=0)
    return float(best_slow / best_fast)


def threads() -> Iterator[Figure]:
    def on_threads(count: int, work: Callable[[], object]) -> None:
        numba.set_num_threads(count)
        work()

    works: dict[str, Callable[[], object]] = {
        "simulate": lambda: cs.simulate(*WORKLOADS["One disc"], PLAYER, 2_000_000),
        "sweep": lambda: cs.sweep(POSITION, PLAYER, "takeout"),
        "play_rounds": lambda: cs.play_rounds(PLAYER, PLAYER, 300),
    }
    for name, work in works.items():
        gain = ratio(functools.partial(on_threads, 1, work), functools.partial(on_threads, 2, work))
        yield Figure(
            f"Two threads against one: `{name}`", f"{gain:.2f} times as fast", "1.7", gain >= 1.7
        )


def growth() -> Iterator[Figure]:
    def ten_times(work: Callable[[int], object]) -> None:
        """Do the small job for as long as the large one takes, so that both meet as much noise."""
        for _ in range(10):
            work(1)

    def study(positions: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            spots = [f"opp {x:.1f},-150" for x in np.linspace(-100, 100, positions)]
            cs.study({"positions": spots, "goals": ["takeout"], "search": "quick"}, folder)

    works: dict[str, Callable[[int], object]] = {
        "shots": lambda size: cs.tally(*WORKLOADS["One disc"], PLAYER, size * 10**6),
        "places": lambda size: cs.sweep(
            POSITION, PLAYER, "takeout", np.linspace(-45, 45, 20 * size).tolist()
        ),
        "study cells": lambda size: study(10 * size),
    }
    for name, work in works.items():
        cost = 10 * ratio(functools.partial(work, 10), functools.partial(ten_times, work), turns=3)
        yield Figure(f"Ten times the {name}", f"{cost:.1f} times the time", "11", cost <= 11)


def memory() -> Figure:
    run = subprocess.run([sys.executable, "-c", _TALLY], capture_output=True, check=True)
    megabytes = int(run.stdout) / (1e6 if sys.platform == "darwin" else 1e3)
    return Figure(
        "Peak memory of `tally` over 10⁸ shots", f"{megabytes:.0f} MB", "500", megabytes < 500
    )


def ctrl_c() -> Figure:
    waits = []
    for command in _LONG_COMMANDS:
        with tempfile.TemporaryDirectory() as folder:
            process = subprocess.Popen(
                [sys.executable, "-m", "crokistats", *command],
                cwd=folder,
                stderr=subprocess.DEVNULL,
            )
            time.sleep(5)
            process.send_signal(signal.SIGINT)
            waits.append(timeit.timeit(process.wait, number=1))
            if process.returncode != 130:
                raise SystemExit(f"{command} ended with status {process.returncode}.")
    names = dict.fromkeys(f"`{command[0]}`" for command in _LONG_COMMANDS)
    what = f"Ctrl-C: the slowest of {', '.join(names)}"
    return Figure(what, f"{max(waits):.1f} s", "2", max(waits) < 2)


def read_only() -> Figure:
    """A file in the place of each `__pycache__` stops even the superuser from writing there."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "crokistats")
        shutil.copytree(ROOT / "crokistats", package, ignore=shutil.ignore_patterns("__pycache__"))
        for part in package.rglob("__init__.py"):
            part.with_name("__pycache__").touch()
        environment = {
            name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"
        }
        environment |= {"HOME": folder, "XDG_CACHE_HOME": str(Path(folder, "cache"))}
        command = [sys.executable, "-m", "crokistats", "heatmap", "--goal", "twenty"]
        runs = [
            subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
            for _ in range(2)
        ]
    compiles = sum(b"Compiling" in run.stderr for run in runs)
    return Figure("Compiles in two runs of a read-only install", str(compiles), "1", compiles == 1)


if __name__ == "__main__":
    figures = [memory(), *threads(), *growth(), ctrl_c(), read_only()]
    publish("scale", table(["", "Found"], [(figure.what, figure.found) for figure in figures]))
    sys.exit(not all(figure.met for figure in figures))
