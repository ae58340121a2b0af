"""How long a user waits, on all cores. Exits 1 if a wait is over its limit."""

import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import crokistats as cs

POSITION = "opp 15 @ 2:00"
SIX_DISCS = "opp 15 @ 2:00; opp 10 @ 10:00; opp 5 @ 4:00; me 15 @ 8:00; me 10 @ 6:30; me 5 @ 12:30"


def within(what: str, limit: float, work: Callable[..., object], *arguments: object) -> bool:
    """A short wait is the median of three."""
    seconds = statistics.median(timeit.repeat(lambda: work(*arguments), number=1, repeat=3 if limit <= 10 else 1))
    print(f"{what:<48}{seconds:6.1f} s  (limit {limit:g}){'' if seconds < limit else '  MISSED'}", flush=True)
    return seconds < limit


def heatmap_command(folder: str) -> None:
    command = [sys.executable, "-m", "crokistats", "heatmap", POSITION, "--player", "75.6%"]
    environment = os.environ | {"NUMBA_CACHE_DIR": folder}
    subprocess.run([*command, "--out", Path(folder, "maps.png")], env=environment, check=True, capture_output=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        met = [
            within("heatmap, three maps, first run", 90, heatmap_command, cache),
            within("heatmap, three maps, compiled", 10, heatmap_command, cache),
        ]
    me = cs.Player.level("competitive")
    cs.sweep("open", me, "hide", [0])
    for name, position in (("open board", "open"), ("one disc", POSITION), ("six discs", SIX_DISCS)):
        for goal in ("twenty", "hide") if position == "open" else ("twenty", "takeout", "hide"):
            met.append(within(f"sweep, {name}, {goal}", 2, cs.sweep, position, me, goal))
    met.append(within("board_map, ricochet_twenty", 60, cs.board_map, me, "ricochet_twenty"))
    met.append(within("board_map, takeout and hide", 60, cs.board_map, me, "takeout and hide"))
    met.append(within("hide_map", 60, cs.hide_map, me))
    cs.advise("open", me)
    for name, position in (("open board", "open"), ("one disc", POSITION), ("six discs", SIX_DISCS)):
        met.append(within(f"advise, {name}", 3, cs.advise, position, me))
    cs.play_rounds(me, me, 1)
    met.append(within("play_rounds, 1,000 rounds", 10, cs.play_rounds, me, me, 1000))
    sys.exit(int(not all(met)))
