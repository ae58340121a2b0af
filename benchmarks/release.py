"""The waits of today's code as shares of the last release's. It exits 1 on a miss.

Both are installed into temporary folders, the release from this clone's history, and they use the
same libraries. The two take turns, so that a busy spell of the machine slows both. Only today's
times go into the manual.
"""

import os
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path
from typing import NamedTuple

from benchmarks import manual, speed
from benchmarks.waits import POSITION, ROUND, SIX_DISCS, crowded_round

ROOT = Path(__file__).parents[1]
RELEASE = "d140101"
TURNS = 2
SPREAD = ";".join(f"opp {disc}" for disc in speed.CROWD.split()[:8])
PACKED = ";".join(
    [*(f"opp {x},-230" for x in (-48, -16, 16, 48)), *(f"opp {x},-202.2" for x in (-32, 0, 32, 64))]
)
_IN_PYTHON = """
import timeit, pandas, crokistats as cs
me = cs.Player.level("competitive")
cs.advise("open", me)
print(min(timeit.repeat(lambda: {call}, number=1, repeat={repeats})))
"""


class Wait(NamedTuple):
    """A call in Python, which is timed warm, or a whole command.

    `most` is its limit, as a share of the release's.
    """

    what: str
    work: str | list[str]
    most: float
    is_long: bool = False  # Then it is timed once a turn, and not thrice.


_HEATMAP = ["heatmap", POSITION, "--player", "75.6%", "--out", "maps.png"]
_SEASON = str(ROOT / "data" / "season.csv")
FIRST_RUNS = [_HEATMAP, ["advise", POSITION]]
MOST_FOR_FIRST_RUNS = 0.4
WAITS = [
    Wait("`sweep`, one disc, a takeout", f"cs.sweep({POSITION!r}, me, 'takeout')", 1),
    Wait("`sweep`, six discs, a 20", f"cs.sweep({SIX_DISCS!r}, me, 'twenty')", 1),
    Wait("`sweep`, eight discs spread out", f"cs.sweep({SPREAD!r}, me, 'takeout')", 1),
    Wait("`sweep`, eight discs packed together", f"cs.sweep({PACKED!r}, me, 'takeout')", 1, True),
    Wait("`advise`, one disc", f"cs.advise({POSITION!r}, me)", 1),
    Wait("`advise`, six discs", f"cs.advise({SIX_DISCS!r}, me)", 1),
    Wait("`play_rounds`, 900 rounds", "cs.play_rounds(me, me, 900)", 0.5, True),
    Wait("`review`, the sample round", f"cs.review({str(ROUND)!r}, me, me)", 0.5, True),
    Wait("`review`, a crowded round", "cs.review('crowded.csv', 'novice', 'novice')", 0.5, True),
    Wait("`board_map`, ricochet 20s", "cs.board_map(me, 'ricochet_twenty')", 0.5, True),
    Wait("`hide_map`", "cs.hide_map(me)", 0.5, True),
    Wait("The `heatmap` command, three maps", _HEATMAP, 1),
    Wait("The `report` command", ["report", "--player", _SEASON, "--out", "page.html"], 0.5),
]


def installed(source: Path, target: Path) -> Path:
    """Install crokistats alone into a folder, and return that.

    As for any user, pip compiles its Python files.
    """
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--target",
        str(target),
        str(source),
    ]
    subprocess.run(install, check=True)
    return target


def archived_release(folder: Path) -> Path:
    archive = folder / "release.tar"
    subprocess.run(
        ["git", "archive", "--prefix=release/", f"--output={archive}", RELEASE],
        cwd=ROOT,
        check=True,
    )
    return archive


def seconds(work: str | list[str], package: Path, folder: Path, repeats: int = 1) -> float:
    """Return how long some work takes in a new process, with crokistats from `package`."""

    def run(*arguments: str) -> bytes:
        environment = os.environ | {"PYTHONPATH": str(package)}
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=folder, env=environment, check=True, capture_output=True
        ).stdout

    if isinstance(work, str):
        return float(run("-c", _IN_PYTHON.format(call=work, repeats=repeats)))
    return timeit.timeit(lambda: run("-m", "crokistats", *work), number=1)


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        crowded_round().to_csv(folder / "crowded.csv", index=False)
        packages = (
            installed(archived_release(folder), folder / "then"),
            installed(ROOT, folder / "now"),
        )
        first = [sum(seconds(work, each, folder) for work in FIRST_RUNS) for each in packages]
        rows = [(Wait("A first heatmap and a first advice", "", MOST_FOR_FIRST_RUNS), first)]
        for wait in WAITS:
            repeats = 1 if wait.is_long else 3
            turns = [
                [seconds(wait.work, each, folder, repeats) for each in packages]
                for _ in range(TURNS)
            ]
            rows.append((wait, [min(column) for column in zip(*turns, strict=True)]))

    for wait, (then, now) in rows:
        print(f"{wait.what}: {now:.2f} s over {then:.2f} is {now / then:.2f}, of {wait.most}")
    cells = [[wait.what, f"{now:.1f}"] for wait, (_, now) in rows]
    manual.publish("waits", f"{manual.table(['', 'Seconds'], cells)}\n\n{manual.machine()}")
    return all(now <= wait.most * then for wait, (then, now) in rows)


if __name__ == "__main__":
    sys.exit(not main())
