"""Practice sheets as a known player would fill them in, for the tests and benchmarks of the fit."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import crokistats as cs
from crokistats.fitting.player.drills import WAYS, miss_ways
from crokistats.game.board import open_twenty_speed

BOARD = cs.Board()
OPEN_TWENTY = cs.Shot(0, 0, open_twenty_speed(BOARD))
STOP = cs.Shot(0, 0, (2 * BOARD.deceleration * (BOARD.shooting_radius - BOARD.fifteen_radius)) ** 0.5 / 1000)

Caller = Callable[[pd.DataFrame], Any]  # the number in WAYS of each missed open 20


def as_the_manual_says(missed: pd.DataFrame) -> Any:
    return miss_ways(missed["aim"].to_numpy(), np.log(missed["speed"].to_numpy() / OPEN_TWENTY.speed), BOARD)


def by_the_line_first(missed: pd.DataFrame) -> Any:
    """A player with a habit of their own: left or right if the disc ran 12 mm wide, and else short or long."""
    wide = np.abs(np.radians(missed["aim"])) * BOARD.shooting_radius > BOARD.disc_radius * 0.75
    return np.where(wide, 2 + (missed["aim"] > 0), missed["speed"] > OPEN_TWENTY.speed)


def open_twenties(player: cs.Player, n: int, seed: int, caller: Caller | None = as_the_manual_says) -> dict[str, Any]:
    """One row. Without a `caller`, the misses are not tallied."""
    shots = cs.simulate("open", OPEN_TWENTY, player, n, seed=seed)
    row = {"drill": "open 20", "attempts": n, "made": int(shots["open_twenty"].sum())}
    if caller is None:
        return row
    ways = np.bincount(np.asarray(caller(shots[~shots["open_twenty"]]), int), minlength=len(WAYS))
    return row | dict(zip(WAYS, ways.tolist(), strict=True))


def stops(player: cs.Player, n: int, seed: int) -> dict[str, Any]:
    free = cs.Rules.named("classic", no_hiding=False)  # so that a short disc stays where it stops
    shots = cs.simulate("open", STOP, player, n, rules=free, seed=seed + 1_000_000)
    made = (np.abs(np.hypot(shots["x"], shots["y"]) - BOARD.fifteen_radius) <= BOARD.line_reach) & (shots["y"] < 0)
    short = int((~made & (shots["speed"] < STOP.speed)).sum())
    return {"drill": "stop", "attempts": n, "made": int(made.sum()), "short": short, "long": int((~made).sum()) - short}
