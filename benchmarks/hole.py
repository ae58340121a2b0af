"""The engine's hole beside fresh runs of the 3D model, from a slick board to a slow one.

It needs the extra `hole`.

Exits 1 if a friction is served much worse than one that has a table of its own.

The engine has a `hole_forgiveness` of 1 here. Two runs agree if the disc drops in both, hangs in
both or clears the hole in both. The model is chaotic, so it is also set beside a second run of its
own.
"""

import math
import multiprocessing
import sys

import numpy as np

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import wilson
from crokistats.words.numbers import percent_range
from scripts.hole_model import Contact, rest

# These include the frictions that are furthest from any that has a table.
FRICTIONS = (0.015, cs.Board().friction, 0.05, 0.055, 0.1, 0.12, 0.15)
PASSES = 400
FASTEST = 1.3  # m/s


def in_3d(friction: float, offset: float, speed: float, turn: float) -> complex | None:
    """Return where a disc stops that enters the tipping circle at this speed, or None if it drops.

    The real part runs along its path, and the imaginary part across it.
    """
    return rest(Contact(friction), turn, -_half_chord(offset), offset, speed)


def in_engine(friction: float, offset: float, speed: float) -> complex | None:
    """Return the same from the engine, on a board so large that the disc meets nothing else."""
    sizes = {
        "fifteen_radius": 900,
        "ten_radius": 940,
        "shooting_radius": 980,
        "surface_radius": 1000,
    }
    board = cs.Board(friction=friction, hole_forgiveness=1.0, **sizes)
    aim = math.asin(offset / board.shooting_radius)
    run_up = board.shooting_radius * math.cos(aim) - _half_chord(offset)
    launch_speed = math.sqrt(speed**2 + 2 * board.deceleration * run_up / 1e6)
    played = cs.play("open", cs.Shot(0, math.degrees(aim), launch_speed), board=board)
    last = played.events[-1]
    return None if last.kind == "drop" else complex(last.y, last.x) * np.exp(-1j * aim)


def _half_chord(offset: float) -> float:
    return math.sqrt(cs.Board().tipping_radius ** 2 - offset**2)


def outcome(end: complex | None) -> str:
    board = cs.Board()
    if end is None:
        return "drops"
    return "hangs" if abs(end) < board.hole_radius + board.disc_radius else "clears"


def agreement(ones: list[complex | None], others: list[complex | None]) -> int:
    return sum(outcome(one) == outcome(other) for one, other in zip(ones, others, strict=True))


def share_words(count: int) -> str:
    return f"{count / PASSES:.0%} ({percent_range(*map(float, wilson(count, PASSES)))})"


def main() -> bool:
    random = np.random.default_rng(0)
    rows = []
    met = True
    offsets = random.uniform(0, cs.Board().tipping_radius, PASSES)
    speeds = FASTEST * random.random(PASSES) ** 2
    for friction in FRICTIONS:
        passes = [(friction, offset, speed) for offset, speed in zip(offsets, speeds, strict=True)]
        with multiprocessing.Pool() as pool:
            model, again = (
                pool.starmap(in_3d, [(*each, random.random()) for each in passes]) for _ in range(2)
            )
        engine = [in_engine(*each) for each in passes]
        ours = agreement(engine, model)
        own = agreement(again, model)
        kinds = [[outcome(end) for end in ends] for ends in (engine, model)]
        shares = [
            " and ".join(f"{each.count(kind) / PASSES:.0%}" for each in kinds)
            for kind in ("drops", "hangs")
        ]
        rows.append([f"{friction:g}", share_words(ours), share_words(own), *shares])
        print(rows[-1], flush=True)
        met &= ours >= own - 0.05 * PASSES
    header = [
        "Friction",
        "Engine agrees with the model",
        "The model agrees with itself",
        "Drop",
        "Hang",
    ]
    print(manual.table(header, rows))
    _, usual, usual_own, *_ = rows[FRICTIONS.index(cs.Board().friction)]
    slowest, slow, slow_own, *_ = rows[-1]
    manual.summarise(
        "hole",
        f"At the default friction they agree on {usual} of {PASSES} discs, and the 3D model with"
        f" itself on {usual_own}. At a friction of {slowest} those are {slow} and {slow_own}.",
    )
    return met


if __name__ == "__main__":
    sys.exit(int(not main()))
