"""Practice sheets as a known player would fill them in, for tests and benchmarks of the fit."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import crokistats as cs
from crokistats.coaching.exercises import EXERCISES
from crokistats.fitting.player.calls import open_twenty_tolerances
from crokistats.fitting.player.drills import WAYS
from crokistats.game.board import open_twenty_speed
from crokistats.players.scaling import with_spreads_scaled

BOARD = cs.Board()
OPEN_TWENTY = cs.Shot(0, 0, open_twenty_speed(BOARD))
_TO_THE_LINE = BOARD.shooting_radius - BOARD.fifteen_radius
STOP = cs.Shot(0, 0, (2 * BOARD.deceleration * _TO_THE_LINE) ** 0.5 / 1000)
FREE = cs.Rules.named("classic", no_hiding=False)  # so that a short disc stays where it stops
SHORT, LONG, LEFT, RIGHT = map(WAYS.index, ("short", "long", "left", "right"))
WORSE = 2.0  # times the errors, in a planted weakness

# A habit of calling misses. It gives the index in `WAYS` of each missed open 20.
Caller = Callable[[pd.DataFrame], Any]


def _side(offsets: Any) -> Any:
    return np.where(offsets > 0, RIGHT, LEFT)


def _length(excess_weights: Any) -> Any:
    return np.where(excess_weights > 0, LONG, SHORT)


def by_the_larger_fault(missed: pd.DataFrame, blame_on_aim: float = 1.0) -> Any:
    """Call misses as the manual says: each error is taken as a share of the room for it."""
    aim_room, speed_room = open_twenty_tolerances(BOARD)
    weight = np.log(missed["speed"] / OPEN_TWENTY.speed)
    is_wide = blame_on_aim * np.abs(missed["aim"]) / aim_room > np.abs(weight) / speed_room
    return np.where(is_wide, _side(missed["aim"]), _length(weight))


def by_the_line_first(missed: pd.DataFrame, wide: float = 12.0) -> Any:
    """Call a miss left or right if the disc ran so many mm wide, and else short or long."""
    is_wide = np.abs(np.radians(missed["aim"])) * BOARD.shooting_radius > wide
    return np.where(is_wide, _side(missed["aim"]), _length(missed["speed"] - OPEN_TWENTY.speed))


def by_the_weight_first(missed: pd.DataFrame, off: float = 0.15) -> Any:
    """Call a miss short or long if the weight was off by this share, and else left or right."""
    weight = np.log(missed["speed"] / OPEN_TWENTY.speed)
    return np.where(np.abs(weight) > off, _length(weight), _side(missed["aim"]))


def by_where_it_stopped(missed: pd.DataFrame, reach: float = BOARD.hole_radius) -> Any:
    """Call a miss short or long if it stopped so many mm from the hole, and else left or right."""
    is_gone = missed["y"].isna()
    is_long = is_gone | (missed["y"] > reach)
    is_short = missed["y"] < -reach
    return np.select([is_long, is_short], [LONG, SHORT], _side(missed["x"]))


def open_twenties(
    player: cs.Player, n: int, seed: int, caller: Caller | None = by_the_larger_fault
) -> dict[str, Any]:
    """Return a sheet's row of open 20s. Without a `caller`, the misses are not tallied."""
    shots = cs.simulate("open", OPEN_TWENTY, player, n, rules=FREE, seed=seed)
    row = {"drill": "open 20", "attempts": n, "made": int(shots["open_twenty"].sum())}
    if caller is None:
        return row
    calls = caller(shots[~shots["open_twenty"]])
    ways = np.bincount(calls, minlength=len(WAYS))
    return row | dict(zip(WAYS, ways.tolist(), strict=True))


def stops(player: cs.Player, n: int, seed: int) -> dict[str, Any]:
    """Return a sheet's row of stops on the line, with its misses tallied."""
    shots = cs.simulate("open", STOP, player, n, rules=FREE, seed=seed + 1_000_000)
    off_the_line = np.abs(np.hypot(shots["x"], shots["y"]) - BOARD.fifteen_radius)
    is_made = (off_the_line <= BOARD.line_reach) & (shots["y"] < 0)
    made = int(is_made.sum())
    short = int((~is_made & (shots["speed"] < STOP.speed)).sum())
    return {"drill": "stop", "attempts": n, "made": made, "short": short, "long": n - made - short}


def drills_at_a_disc(player: cs.Player, n: int, seed: int, weak: str) -> list[dict[str, Any]]:
    """Return a sheet's row for each of three drills. If one is named `weak`, it is played worse."""
    rows = []
    for number, key in enumerate(("far", "ricochet", "stick"), start=2):
        kind = EXERCISES[key].kind(BOARD)
        hand = with_spreads_scaled(player, WORSE if key == weak else 1)
        own_seed = seed + number * 1_000_000
        shots = cs.simulate(kind.label, kind.model(BOARD).meant, hand, n, seed=own_seed)
        rows.append({**EXERCISES[key].row, "attempts": n, "made": int(shots[str(kind.goal)].sum())})
    return rows
