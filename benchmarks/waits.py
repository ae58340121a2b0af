"""Some waits in seconds, on all cores.

Exits 1 if a wait is over its limit.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import crokistats as cs
from benchmarks.manual import table

POSITION = "opp 15 @ 2:00"
SIX_DISCS = "opp 15 @ 2:00; opp 10 @ 10:00; opp 5 @ 4:00; me 15 @ 8:00; me 10 @ 6:30; me 5 @ 12:30"
ROUND = Path(__file__).parents[1] / "data" / "round.csv"
_POSITIONS = {"open board": "open", "one disc": POSITION, "six discs": SIX_DISCS}


class Wait(NamedTuple):
    what: str
    seconds: float
    limit: float


def timed(what: str, limit: float, work: Callable[..., object], *arguments: object) -> Wait:
    """A short wait is the median of five."""
    seconds = statistics.median(
        timeit.repeat(lambda: work(*arguments), number=1, repeat=5 if limit <= 10 else 1)
    )
    return Wait(what, seconds, limit)


def commands(folder: str) -> Iterator[Wait]:
    def run(*arguments: str) -> None:
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        subprocess.run(
            [sys.executable, "-m", "crokistats", *arguments],
            env=environment,
            check=True,
            capture_output=True,
        )

    heatmap = ("heatmap", POSITION, "--player", "75.6%", "--out", str(Path(folder, "maps.png")))
    yield timed("`--help`", 0.5, run, "--help")
    yield timed("`heatmap`, first run", 60, run, *heatmap)
    yield timed("`heatmap`, one map", 4, run, *heatmap, "--goal", "takeout")
    yield timed("`advise`, first run after that", 60, run, "advise", POSITION)
    yield timed("`match`, first run after that", 60, run, "match", "--games", "2")


def crowded_round() -> pd.DataFrame:
    """The one of 50 rounds between novices with the most discs on the board."""
    records = (cs.replay("novice", "novice", number).record for number in range(50))
    return max(records, key=lambda record: record["position"].str.count(";").sum())


def functions() -> Iterator[Wait]:
    me = cs.Player.level("competitive")
    cs.advise("open", me)
    cs.play_rounds(me, me, 1)
    yield timed("`advise`, open board", 2, cs.advise, "open", me)
    for name, position in _POSITIONS.items():
        yield timed(f"`evaluate`, {name}", 0.5, cs.evaluate, position, me)
    yield timed("`review`, the sample round", 15, cs.review, ROUND, me, me)
    yield timed("`review`, a crowded round", 15, cs.review, crowded_round(), "novice", "novice")
    yield timed("`play_rounds`, 900 rounds", 6, cs.play_rounds, me, me, 900)
    yield timed("`board_map`, ricochet_twenty", 60, cs.board_map, me, "ricochet_twenty")
    yield timed("`hide_map`", 60, cs.hide_map, me)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        waits = [*commands(cache), *functions()]
    print(table(["", "Seconds"], [[wait.what, f"{wait.seconds:.2f}"] for wait in waits]))
    sys.exit(any(wait.seconds >= wait.limit for wait in waits))
