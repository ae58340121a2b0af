"""The time of a shot through `simulate` and through its peers, and each one's accuracy.

All run on one thread. It writes its table into docs/speed.md, and exits 1 on a miss.
"""

import json
import math
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numba
import numpy as np

import crokistats as cs
from benchmarks import manual
from benchmarks.peers import Points, with_numpy, with_pymunk
from crokistats.engine.layout import Floats
from crokistats.game.board import open_twenty_speed
from crokistats.game.primitives import Point

Simulator = Callable[[cs.Board, Sequence[Point], Floats], Points]

CROWD = "20,-60 -45,30 60,45 -70,-25 5,70 130,-90 -140,-60 -60,150 150,110 -220,40 90,-210 10,240"
WORKLOADS = {
    "Open board": (cs.Position(), cs.Shot(0, 0, 0.85)),
    "One disc": (cs.Position.parse("opp 20,-60"), cs.Shot(0, 4, 1.5)),
    "Twelve discs": (
        cs.Position.parse(";".join(f"opp {disc}" for disc in CROWD.split())),
        cs.Shot(0, 2, 2.5),
    ),
}
TARGETS = (7500, 2500, 1300)  # times as fast as pymunk
PLAYER = cs.Player(aim_sd=1.1, speed_sd=0.08)
BOARDS = ("slow", "tournament")  # the workloads' speeds and the targets are for the first
SHOTS = 500_000
TURNS = 3
PEERS: dict[str, tuple[Simulator, int]] = {
    "pymunk": (with_pymunk, 200),
    "NumPy": (with_numpy, 3000),
}
SLIDES = Path(__file__).parents[1] / "tests" / "engine" / "reference" / "slides.jsonl"


def time_shots(position: cs.Position, shot: cs.Shot, board: cs.Board) -> dict[str, float]:
    """Return each simulator's seconds a shot: the median of several turns, taken alternately.

    A peer plays the first few of the same shots.
    """
    first_board = cs.Board.named(BOARDS[0])
    speed = shot.speed * open_twenty_speed(board) / open_twenty_speed(first_board)
    shot = replace(shot, speed=speed)
    turns: dict[str, list[float]] = {name: [] for name in ("simulate", *PEERS)}
    # This first run compiles, and has the system map the memory.
    cs.simulate(position, shot, PLAYER, n=SHOTS, board=board)
    for _ in range(TURNS):
        start = time.perf_counter()
        outcomes = cs.simulate(position, shot, PLAYER, n=SHOTS, board=board)
        turns["simulate"].append((time.perf_counter() - start) / SHOTS)
        for name, (simulator, count) in PEERS.items():
            same = outcomes[["place", "aim", "speed"]].head(count).to_numpy()
            start = time.perf_counter()
            simulator(board, position.discs, same)
            turns[name].append((time.perf_counter() - start) / count)
    return {name: statistics.median(seconds) for name, seconds in turns.items()}


def as_points(rests: Sequence[Sequence[float] | None]) -> Points:
    return np.array([complex(*rest) if rest else np.nan for rest in rests], complex)


def with_engine(board: cs.Board, discs: Sequence[Point], shots: Floats) -> Points:
    return np.array(
        [
            as_points(cs.play(cs.Position(theirs=discs), cs.Shot(*row), board=board).rest)
            for row in shots
        ]
    )


def slide_errors(simulator: Simulator) -> Floats:
    """Return how many mm off its worst disc ends, for each reference slide.

    It is infinite if the wrong discs are ditched.
    """
    errors = []
    for case in map(json.loads, SLIDES.read_text(encoding="utf-8").splitlines()):
        shot = [case["shot"][name] for name in ("place", "aim", "speed")]
        discs = list(map(tuple, case["discs"]))
        (ends,) = simulator(cs.Board(**case["physics"]), discs, np.array([shot]))
        true = as_points(case["rest"])
        is_ditching_right = all(np.isnan(ends) == np.isnan(true))
        errors.append(np.nan_to_num(np.abs(ends - true)).max() if is_ditching_right else math.inf)
    return np.array(errors)


def figure(value: float) -> str:
    """Return a number to two significant figures, or to three from 100 up."""
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:#.2g}".rstrip(".")


def main() -> bool:
    numba.set_num_threads(1)
    times = [
        [time_shots(*workload, cs.Board.named(board)) for board in BOARDS]
        for workload in WORKLOADS.values()
    ]

    def cells(measure: Callable[[dict[str, float], str], float], name: str) -> list[str]:
        """Return each workload's figure on the slow board, and in brackets on the default."""
        return [
            f"{figure(measure(slow, name))} ({figure(measure(slick, name))})"
            for slow, slick in times
        ]

    def ratio(seconds: dict[str, float], name: str) -> float:
        return seconds[name] / seconds["simulate"]

    rows = []
    peers = {name: simulator for name, (simulator, _) in PEERS.items()}
    for name, simulator in {"simulate": with_engine, **peers}.items():
        errors = slide_errors(simulator)
        accuracy = (
            f"{figure(float(np.median(errors)))} mm",
            f"{np.sum(errors < 1)} of {len(errors)}",
        )
        rows.append(
            [
                f"{name}, µs a shot",
                *cells(lambda seconds, name: 1e6 * seconds[name], name),
                *accuracy,
            ]
        )
    for name in PEERS:
        print(f"Times as fast as {name}: {', '.join(cells(ratio, name))}")
    header = ["", *WORKLOADS, "Median error of a slide", "Slides within 1 mm"]
    manual.publish("speed", manual.table(header, rows))
    print(manual.machine("pymunk"))
    return all(
        ratio(slow, "pymunk") >= target for (slow, _), target in zip(times, TARGETS, strict=True)
    )


if __name__ == "__main__":
    sys.exit(int(not main()))
